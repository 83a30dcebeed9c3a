// Plays a puzzle with given walls, over and over, in one world.
import type { Point } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { eventsOf, isBounce } from "../../sim/events.ts";
import { ballsOf } from "../../sim/queries.ts";
import { stepInSlices } from "../../sim/step.ts";
import { buildWorld } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { capture, restore } from "../../timeline/state.ts";
import type { Leg } from "./placements.ts";
import { isStuck, PUZZLE_PLUGINS } from "./rules.ts";
import type { Puzzle } from "./section.ts";
import { addPlayerWall } from "./stock.ts";

export interface Trial {
  won: boolean;
  /** The balls' paths until the shot is lost, if `withLegs` asked for them. */
  legs: Leg[];
}

/** Yields the work done, in ball-ticks, so that the caller can give up or pause. */
export type Player = (walls: Wall[], withLegs?: boolean) => Generator<number, Trial>;

/** Each slice of a slow tick counts as this many ball-ticks. */
const SLICE_WORK = 200;

/** `table` must have none of the player's walls. */
export function createPlayer(table: Table): Player {
  const world = buildWorld(table, PUZZLE_PLUGINS);
  const start = capture(world);
  const { bounces } = table.puzzle as Puzzle;
  const cost = table.balls.length + (table.walls.length + (table.rails?.length ?? 0)) / 16;
  return function* (walls, withLegs = false) {
    restore(world, start);
    const last = walls.map((wall) => addPlayerWall(world, wall)).at(-1);
    const { Position, Radius } = world.components;
    const placeOf = (ball: number): Point => ({ x: Position.x[ball], y: Position.y[ball] });
    const places = new Map(ballsOf(world).map((ball) => [ball, placeOf(ball)]));
    const legs: Leg[] = [];
    let [isSettled, isOver, bounced] = [last !== undefined, !withLegs, 0];
    const flyTo = (ball: number, to: Point): void => {
      legs.push({ from: places.get(ball) as Point, to, r: Radius.value[ball], isSettled });
      places.set(ball, to);
    };

    while (world.stats.outcome === "playing" && !isStuck(world)) {
      for (const _ of stepInSlices(world, {})) yield SLICE_WORK;
      yield cost;
      for (const event of isOver ? [] : eventsOf(world)) {
        if (!isOver) flyTo(event.ball, event);
        isSettled &&= event.other !== last;
        bounced += +(isBounce(event) && event.kind !== "recoil");
        // Once a lone ball has lost, no wall further on can help. With several balls, paths go on to the tick's end.
        isOver ||= places.size === 1 && (bounced > bounces || event.kind === "refusal");
      }
      for (const ball of isOver ? [] : ballsOf(world)) flyTo(ball, placeOf(ball));
    }
    return { won: world.stats.outcome === "won", legs };
  };
}

/**
 * The same puzzle with many ticks rolled into one. Under exact rules the paths are the same but for rounding, and under
 * gravity nearly so. This is only a filter: a win here is played again on the true table.
 */
export function hastened(table: Table): Table {
  const isHastened = table.rules === "exact" && table.drag === 0;
  const times = isHastened ? (table.gravity ? 4 : 64) : 1;
  const scale = <T extends object>(body: T): T => {
    const speeds = Object.entries(body).filter(([key, value]) => value && ["vx", "vy", "spin"].includes(key));
    return { ...body, ...Object.fromEntries(speeds.map(([key, value]) => [key, value * times])) };
  };
  const { x = 0, y = 0 } = table.gravity ?? {};
  return {
    ...table,
    maxSpeed: table.maxSpeed * times,
    gravity: { x: x * times * times, y: y * times * times },
    walls: table.walls.map(scale),
    rails: table.rails?.map(scale),
    balls: table.balls.map(scale),
    pockets: table.pockets.map(({ speed, ...rest }) => ({
      ...rest,
      speed: speed && [speed[0] * times, speed[1] * times],
    })),
    puzzle: table.puzzle && { ...table.puzzle, ticks: Math.ceil(table.puzzle.ticks / times) },
  };
}
