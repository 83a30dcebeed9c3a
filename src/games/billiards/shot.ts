// Taking a shot, and looking ahead at one.
import type { Input, World } from "../../sim/world.ts";
import { makeMove } from "../../timeline/edit.ts";
import { type PathPoint, tracePaths } from "../../timeline/preview.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { cloneWorld } from "../../timeline/state.ts";
import { settle, type Timeline, worldsOf } from "../../timeline/timeline.ts";
import { cueBallsOf, isAtRest, objectBalls, type Shot, shotsOf } from "./rules.ts";
import { cueOf } from "./section.ts";

export interface Aim {
  /** Radians, clockwise from the right. */
  angle: number;
  /** From 0 to 1. */
  power: number;
}

/** The hardest shot, in ball radii a tick. */
const TOP_SPEED = 4;

/** The input for the next shot. The angle is turned into a velocity here, outside the tick. */
function shotInput(world: World, { angle, power }: Aim, radius: number): Input {
  const speed = power * TOP_SPEED * radius;
  const shot: Shot = { number: shotsOf(world) + 1, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
  return { shot };
}

const inputFor = (world: World, aim: Aim): Input =>
  shotInput(world, aim, world.components.Radius.value[cueBallsOf(world)[0]] ?? cueOf(world)?.r);

export function shoot(timeline: Timeline, aim: Aim): string {
  settle(timeline);
  const { world } = timeline.main;
  if (!worldsOf(timeline).every(isReady)) throw new Refusal("Wait for the balls to stop.");
  if (objectBalls(world) === 0) throw new Refusal("The table is clear. Restart for a new rack.");
  return makeMove(timeline, `Shot ${shotsOf(world) + 1}.`, inputFor(world, aim));
}

/** Whether a shot has been taken, which the next tick will play. */
const hasShot = (world: World): boolean => (world.input.shot as Shot | undefined)?.number === shotsOf(world) + 1;

export const isReady = (world: World): boolean => isAtRest(world) && !hasShot(world);

/** Ticks that the guide line goes on after the first contact. */
const FOLLOW_THROUGH = 7;

/** The cue ball's way to its first contact, and the first moments after it. */
export function guideLine(now: World, aim: Aim): [ball: number, points: PathPoint[]][] {
  const world = cloneWorld(now);
  world.input = inputFor(world, aim);
  const contacts = (): number => world.stats.ballBounces + world.stats.wallBounces + world.stats.sunk;
  const [before, [cueBall]] = [contacts(), cueBallsOf(world)];
  let ticksAfter = 0;
  const isOver = (): boolean => isReady(world) || (contacts() > before && ticksAfter++ >= FOLLOW_THROUGH);
  const paths = tracePaths(world, isOver);
  // A sunk cue ball is back on its spot at once, and its path must not lead there.
  const untilSunk = (path: PathPoint[]): PathPoint[] =>
    path.slice(0, path.findIndex(({ event }) => event?.kind === "pocket") + 1 || undefined);
  // Only the cue ball and the ball that it meets: the rest of a break would be a thicket.
  const firstContact = (path: PathPoint[] = []): number => path.find(({ event }) => event)?.time ?? Infinity;
  const time = firstContact(paths.get(cueBall));
  return [...paths]
    .filter(([ball, path]) => ball === cueBall || (time < Infinity && firstContact(path) === time))
    .map(([ball, path]) => [ball, ball === cueBall ? untilSunk(path) : lineOfCentres(path)]);
}

/** The way in which a ball is sent off. What it then meets, such as the rest of the rack, is not shown. */
function lineOfCentres([start, ...rest]: PathPoint[]): PathPoint[] {
  const { vx = 0, vy = 0 } = rest.find(({ event }) => event)?.event ?? {};
  return [start, { x: start.x + vx * FOLLOW_THROUGH, y: start.y + vy * FOLLOW_THROUGH, time: FOLLOW_THROUGH }];
}
