import { capsuleBox, capsulePieces } from "../math/capsule.ts";
import { quantile } from "../math/quantile.ts";
import { intersects, longSide, type Rect } from "../math/rect.ts";
import { ballBox, pocketBox, railCapsule, wallRect } from "../sim/bodies.ts";
import { addBox, clearBoxGrid, createBoxGrid, findBoxes } from "../sim/grid/boxGrid.ts";
import { createResults } from "../sim/grid/results.ts";
import { ballsOf, pocketsOf, railsOf, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";

/** Keeps track of which parts of a table are taken. */
export interface Occupancy {
  /** The indexes of the taken boxes that intersect `box`. The array is valid only until the next call. */
  hits(box: Rect): Int32Array;
  isFree(box: Rect): boolean;
  take(box: Rect): void;
}

/** `more` and `moreSize` estimate the count and size of the boxes still to come. They affect only speed. */
export function createOccupancy(taken: readonly Rect[], more = 0, moreSize = 0): Occupancy {
  const count = taken.length + more;
  const typicalSize = quantile(count, 0.5, (i) => (i < taken.length ? longSide(taken[i]) : moreSize));
  const grid = clearBoxGrid(createBoxGrid(), 2 * typicalSize || 1, count);
  const results = createResults();
  const search = (box: Rect, enough?: number): number => {
    findBoxes(grid, box, results, enough);
    return results.count;
  };
  const take = (box: Rect): void => void addBox(grid, grid.count, box);
  taken.forEach(take);
  return {
    hits: (box) => {
      const count = search(box);
      return results.ids.subarray(0, count);
    },
    isFree: (box) => search(box, 1) === 0,
    take,
  };
}

/** The boxes that cover a rail. Under lab rules its whole bounding box is solid. */
function railBoxes(world: World, rail: number): Rect[] {
  const capsule = railCapsule(world, rail);
  return world.settings.rules === "lab" ? [capsuleBox(capsule)] : capsulePieces(capsule);
}

/** The boxes of the walls, the rails, the pockets and these balls that reach into a region. */
export function boxesIn(world: World, region: Rect, balls: readonly number[] = ballsOf(world)): Rect[] {
  const box = ballBox(world, 0);
  return [
    ...wallsOf(world).map((wall) => wallRect(world, wall)),
    ...railsOf(world).flatMap((rail) => railBoxes(world, rail)),
    ...pocketsOf(world).map((pocket) => pocketBox(world, pocket)),
    ...balls.filter((ball) => intersects(ballBox(world, ball, box), region)).map((ball) => ballBox(world, ball)),
  ].filter((each) => intersects(each, region));
}
