import { beginTick } from "./beginTick.ts";
import { applyDrag } from "./systems/applyDrag.ts";
import { collideBalls } from "./systems/collideBalls.ts";
import { collideWalls } from "./systems/collideWalls.ts";
import { judgePuzzle } from "./systems/judgePuzzle.ts";
import { moveBalls } from "./systems/moveBalls.ts";
import { sinkBalls } from "./systems/sinkBalls.ts";
import type { System, World } from "./world.ts";

/** Runs one system. The page passes its own, to time them. */
export type Runner = (system: System, world: World) => void;

const call: Runner = (system, world) => system(world);

/** The schedule. Lab rules pass through the loop once; exact rules repeat it, contact by contact. */
function runSystems(world: World, run: Runner): void {
  run(beginTick, world);
  do {
    run(collideBalls, world);
    run(collideWalls, world);
    run(moveBalls, world);
    run(sinkBalls, world);
  } while (!world.tick.over);
  world.stats.ticks++;
  run(applyDrag, world);
  run(judgePuzzle, world);
}

/** One frame of the page: a tick of each world that is due, then the render system. */
export function runFrame(dueWorlds: Iterable<World>, render: () => void, run: Runner = call): void {
  for (const world of dueWorlds) runSystems(world, run);
  render();
}

/** Advances the world by one tick. */
export function step(world: World): void {
  runSystems(world, call);
}
