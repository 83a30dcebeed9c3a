// Where the balls will go, found by running the real simulation on a copy of the table.
import { centre, distanceTo, length, type Point } from "../math/rect.ts";
import type { Wall } from "../sim/entities.ts";
import { type BallEvent, eventsOf, isBounce } from "../sim/events.ts";
import type { LossReason, Rules } from "../sim/settings.ts";
import { step } from "../sim/step.ts";
import { ballsOf, type World, wallsOf } from "../sim/world.ts";
import type { Table } from "../table/schema.ts";
import { buildWorld } from "../table/simulation.ts";
import { startTable } from "./edit.ts";
import type { Game } from "./game.ts";
import { centredOn, moved, overlap } from "./ghost.ts";
import { playerWalls, whyIllegal } from "./puzzle.ts";
import { Refusal } from "./refusal.ts";

interface PathPoint extends Point {
  /** In ticks from the start. */
  time: number;
  /** What happens here. Without one, a tick ends here. */
  event?: BallEvent;
}

/** One path a ball, in table order. */
export type Path = PathPoint[];

/** A preview may cost this many ball-ticks, so that a huge table cannot stall the ghost. */
const MAX_WORK = 60_000;

/** Steps the world until `isOver`, and returns the paths. */
export function tracePaths(world: World, isOver: (paths: Path[]) => boolean): Path[] {
  const { x, y } = world.components.Position;
  const byBall = new Map(ballsOf(world).map((ball): [number, Path] => [ball, [{ x: x[ball], y: y[ball], time: 0 }]]));
  const paths = [...byBall.values()];
  const bodies = paths.length + wallsOf(world).length / 4;
  for (let tick = 0; tick * bodies < MAX_WORK && !isOver(paths); tick++) {
    step(world);
    for (const event of eventsOf(world)) {
      byBall.get(event.ball)?.push({ x: event.x, y: event.y, time: tick + event.time, event });
    }
    for (const ball of ballsOf(world)) byBall.get(ball)?.push({ x: x[ball], y: y[ball], time: tick + 1 });
  }
  return paths;
}

export interface Plan {
  paths: Path[];
  /** Whether the ghost may be placed where it is. */
  legal: boolean;
  /** Why the shot fails, where the whole path is shown. */
  reason?: LossReason;
}

const untilJudged = (world: World): Path[] => tracePaths(world, () => world.stats.outcome !== "playing");

/** The paths with the ghost in place. A short preview stops one bounce after the ghost, or the last wall placed. */
export function planPuzzle(game: Game, rules: Rules): Plan {
  const table = { ...startTable(game), rules };
  const legal = !whyIllegal(table, game.ghost, game.area);
  if (legal) table.walls.push(game.ghost);
  return { ...visiblePlan(table), legal };
}

function visiblePlan(table: Table): Omit<Plan, "legal"> {
  const world = buildWorld(table);
  const paths = untilJudged(world);
  if (table.puzzle?.preview === "whole") return { paths, reason: world.stats.reason };
  const own = new Set(wallsOf(world).slice(table.walls.length - playerWalls(table).length));
  const shorten = (path: Path): Path => {
    // The first touch of each wall counts, so a wall that is hit twice gives nothing more away.
    const touched = Math.max(...[...own].map((wall) => path.findIndex(({ event }) => event?.other === wall)));
    const end = path.findIndex(({ event }, i) => i > touched && event && isBounce(event));
    return touched < 0 || end < 0 ? path : path.slice(0, end + 1);
  };
  return { paths: paths.map(shorten) };
}

/** Grid steps each way in which the ghost looks for its first place. */
const PARKING_STEPS = 6;

/** Puts the ghost on a legal place nearby and off the paths, so that a puzzle opens showing its problem. */
export function parkGhost(game: Game): void {
  const table = startTable(game);
  const { area, ghost } = game;
  const clearance = table.balls.reduce((most, { r }) => Math.max(most, r), 0) + area.grid / 2;
  const points = visiblePlan(table).paths.flat();
  const steps = Array.from({ length: 2 * PARKING_STEPS + 1 }, (_, i) => (i - PARKING_STEPS) * area.grid);
  const isClear = (wall: Wall): boolean => points.every(({ x, y }) => distanceTo(wall, x, y) > clearance);
  const places = steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .sort((a, b) => length(a.x, a.y) - length(b.x, b.y))
    .map(({ x, y }) => moved(ghost, x, y, area))
    .filter((wall) => !whyIllegal(table, wall, area));
  game.ghost = places.find(isClear) ?? places[0] ?? ghost;
}

/** Jumps the ghost to its next legal place along the paths, or with -1 to the one before. */
export function jumpGhost(game: Game, direction: 1 | -1): void {
  const table = startTable(game);
  const { area, ghost } = game;
  const apart = (a: Point, b: Point): number => length(a.x - b.x, a.y - b.y);
  const stops: Wall[] = [];
  for (const point of visiblePlan(table).paths.flat()) {
    const wall = centredOn(ghost, point, area);
    const isNew = stops.every((stop) => !overlap(stop, wall) && apart(centre(stop), centre(wall)) >= 2 * area.grid);
    if (isNew && !whyIllegal(table, wall, area)) stops.push(wall);
  }
  if (stops.length === 0) throw new Refusal("There is no free place on the path for this wall.");
  const at = stops.findIndex((stop) => apart(centre(stop), centre(ghost)) <= area.grid);
  game.ghost = stops.at(at < 0 ? Math.min(direction, 0) : (at + direction) % stops.length) as Wall;
}
