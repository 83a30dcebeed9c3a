import { clearEvents } from "./eventBuffer.ts";
import { releaseGrid, resumeGrid } from "./grid/broadPhase.ts";
import { freeRemovedIds } from "./recycling.ts";
import { noteStandstill, standsStill } from "./rest/standstill.ts";
import { applyDrag } from "./systems/applyDrag.ts";
import { applyGravity, repaySurplus } from "./systems/applyGravity.ts";
import { beginTick } from "./systems/beginTick.ts";
import { brakeWalls } from "./systems/brakeWalls.ts";
import { collideBalls } from "./systems/collideBalls.ts";
import { collideWalls } from "./systems/collideWalls.ts";
import { findContacts } from "./systems/findContacts.ts";
import { moveBalls } from "./systems/moveBalls.ts";
import { moveWalls } from "./systems/moveWalls.ts";
import { shoveBalls } from "./systems/shoveBalls.ts";
import { sinkBalls } from "./systems/sinkBalls.ts";
import { settleBalls, supportBalls } from "./systems/supportBalls.ts";
import { isDue, take } from "./tick.ts";
import type { Input, System, World } from "./world.ts";

/** A system of the schedule that may take long returns its work as a generator, which yields for each breather. */
type Work = Generator<void, void> | undefined;

/** What comes before and after the rounds. On a table with no gravity and no moving wall, most return at once. */
export const SCHEDULE = {
  first: [shoveBalls, beginTick, brakeWalls, applyGravity, supportBalls, findContacts],
  last: [moveWalls, applyGravity, repaySurplus, settleBalls, applyDrag],
};

/**
 * The heart of a tick. Lab rules need one round; exact rules take one for each contact, until the tick is used up.
 * The render system follows once a frame, after the ticks that were due: view/loop.ts.
 */
function round(world: World, run: Runner): void {
  run(collideBalls, world);
  run(collideWalls, world);
  run(moveBalls, world);
  run(sinkBalls, world);
}

/** Runs one system. The page passes its own, to time them. */
export type Runner = (system: System, world: World) => unknown;

const call: Runner = (system, world) => system(world);

/** One tick. It yields now and then if the tick is slow, so that the page can go on answering. */
export function* runTick(world: World, input: Input, run: Runner = call): Generator<void, void> {
  for (const _ of runSystems(world, input, run)) {
    yield;
    resumeGrid(world);
  }
}

function* runSystems(world: World, input: Input, run: Runner): Generator<void, void> {
  world.input = input;
  clearEvents(world.events);
  freeRemovedIds(world);
  world.grids.results.checks = 0;
  for (const { before = [] } of world.plugins) for (const system of before) run(system, world);
  if (!standsStill(world)) {
    for (const system of SCHEDULE.first) {
      const work = run(system, world) as Work;
      if (work) yield* work;
    }
    while (runRounds(world, run)) yield;
    releaseGrid(world);
    for (const system of SCHEDULE.last) {
      const work = run(system, world) as Work;
      if (work) yield* work;
    }
    noteStandstill(world);
  }
  world.stats.ticks++;
  for (const { after = [] } of world.plugins) for (const system of after) run(system, world);
  run(shoveBalls, world);
}

/** Returns true if it stops for a breather, and false at the end of the tick. */
function runRounds(world: World, run: Runner): boolean {
  do round(world, run);
  while (world.tick.next && !isDue(world, "breather"));
  return take(world) !== undefined;
}

/** Advances the world by one tick. A number in place of the input is ignored, so `worlds.forEach(step)` works. */
export function step(world: World, input?: Input | number): void {
  for (const _ of runSystems(world, typeof input === "object" && input ? input : {}, call));
}
