import { applyDrag } from "./systems/applyDrag.ts";
import { collideBalls } from "./systems/collideBalls.ts";
import { collideWalls } from "./systems/collideWalls.ts";
import { findContacts } from "./systems/findContacts.ts";
import { moveBalls } from "./systems/moveBalls.ts";
import { sinkBalls } from "./systems/sinkBalls.ts";
import { isDue, take } from "./tick.ts";
import type { Input, System, World } from "./world.ts";

/** The order of the systems. The render system follows once a frame, after the ticks that were due: view/loop.ts. */
export const SCHEDULE = {
  first: [findContacts],
  /** Lab rules need one round of these. Exact rules take one for each contact, until the tick is used up. */
  rounds: [collideBalls, collideWalls, moveBalls, sinkBalls],
  last: [applyDrag],
};

/** Runs one system. The page passes its own, to time them. */
export type Runner = (system: System, world: World) => void;

const call: Runner = (system, world) => system(world);

/** One tick. It yields now and then if the tick is slow, so that the page can go on answering. */
export function* runTick(world: World, input: Input, run: Runner = call): Generator<void, void> {
  world.input = input;
  world.events.count = world.events.energyLostToDrag = 0;
  for (const { before = [] } of world.plugins) for (const system of before) run(system, world);
  for (const system of SCHEDULE.first) run(system, world);
  while (runRounds(world, run)) yield;
  world.stats.ticks++;
  for (const system of SCHEDULE.last) run(system, world);
  for (const { after = [] } of world.plugins) for (const system of after) run(system, world);
}

/** Returns true if it stops for a breather, and false at the end of the tick. */
function runRounds(world: World, run: Runner): boolean {
  const { rounds } = SCHEDULE;
  do {
    for (let i = 0; i < rounds.length; i++) run(rounds[i], world);
  } while (world.tick.next && !isDue(world, "breather"));
  return take(world) !== undefined;
}

/** Advances the world by one tick. A number in place of the input is ignored, so `worlds.forEach(step)` works. */
export function step(world: World, input?: Input | number): void {
  for (const _ of runTick(world, typeof input === "object" && input ? input : {}));
}
