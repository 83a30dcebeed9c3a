import { ballPairs, indexTable, releaseGrid } from "../grid/broadPhase.ts";
import { ballsNearWalls } from "../grid/walls.ts";
import { markNearBalls, NEAR_WALL } from "../lab/sieve.ts";
import { ballsOf } from "../queries.ts";
import { noteWork } from "../tick.ts";
import type { World } from "../world.ts";

/** The lab's broad phase. It changes no component and no result, but lets the collision systems skip most pairs. */
export function fillGrid(world: World): void {
  // Index each path from time -1 to 1, so that it covers the ball's next box whichever way the ball is reflected.
  indexTable(world, -1, 1);
  for (const ball of ballsNearWalls(world, ballsOf(world))) world.grids.nearTo[ball] = NEAR_WALL;
  for (const pairs of ballPairs(world)) {
    markNearBalls(world, pairs);
    noteWork(world);
  }
  // No other world can run in the middle of a lab tick, so the grid's shared memory need not be kept reserved.
  releaseGrid(world);
}
