// Taking a shot, and looking ahead at one.
import type { Input, World } from "../../sim/world.ts";
import { makeMove } from "../../timeline/edit.ts";
import { type PathPoint, tracePaths } from "../../timeline/preview.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { cloneWorld } from "../../timeline/state.ts";
import { settle, type Timeline, worldsOf } from "../../timeline/timeline.ts";
import { type Aim, cueBallsOf, isAtRest, objectBalls, shotInput } from "./cue.ts";

const inputFor = (world: World, aim: Aim): Input =>
  shotInput(world, aim, world.components.Radius.value[cueBallsOf(world)[0]] ?? world.settings.cue?.r);

export function shoot(timeline: Timeline, aim: Aim): string {
  settle(timeline);
  const { world } = timeline.main;
  if (!worldsOf(timeline).every(isReady)) throw new Refusal("Wait for the balls to stop.");
  if (objectBalls(world) === 0) throw new Refusal("The table is clear. Restart for a new rack.");
  return makeMove(timeline, `Shot ${(world.settings.cue?.shots ?? 0) + 1}.`, inputFor(world, aim));
}

/** Whether a shot has been taken, which the next tick will play. */
const hasShot = ({ input, settings }: World): boolean =>
  (input.shot as { number: number } | undefined)?.number === (settings.cue?.shots ?? 0) + 1;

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
    .map(([ball, path]) => [ball, untilSunk(path)]);
}
