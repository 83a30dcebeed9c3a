import { ballPairs, indexTable, releaseGrid } from "../grid/broadPhase.ts";
import { ballsNearWalls } from "../grid/walls.ts";
import { markNearBalls, NEAR_WALL } from "../lab/sieve.ts";
import { ballsOf } from "../queries.ts";
import { noteWork } from "../tick.ts";
import type { World } from "../world.ts";

/** The lab's broad phase. It changes no component, and no result: it only spares the collision systems most pairs. */
export function fillGrid(world: World): void {
  // From a tick ago, so that each ball's area holds its next box whichever way it is reflected.
  indexTable(world, -1, 1);
  for (const ball of ballsNearWalls(world, ballsOf(world))) world.grids.nearTo[ball] = NEAR_WALL;
  for (const pairs of ballPairs(world)) {
    markNearBalls(world, pairs);
    noteWork(world);
  }
  // A lab tick is never interrupted by another world's, so its grid needs no safekeeping.
  releaseGrid(world);
}
