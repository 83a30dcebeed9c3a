import { quantile } from "../math/quantile.ts";
import { longSide, type Rect } from "../math/rect.ts";
import { addBox, clearBoxGrid, createBoxGrid, findBoxes } from "../sim/grid/boxGrid.ts";
import { createFound } from "../sim/grid/found.ts";

/** Keeps track of which parts of a table are taken. */
export interface Space {
  /** The index of each taken box that this one intersects. Valid until the next call. */
  hits(box: Rect): Int32Array;
  isFree(box: Rect): boolean;
  take(box: Rect): void;
}

/** `more` boxes of about `moreSize` are expected to be added. That only tunes the grid. */
export function createSpace(taken: readonly Rect[], more = 0, moreSize = 0): Space {
  const count = taken.length + more;
  const typicalSize = quantile(count, 0.5, (i) => (i < taken.length ? longSide(taken[i]) : moreSize));
  const grid = clearBoxGrid(createBoxGrid(), 2 * typicalSize || 1, count);
  const found = createFound();
  const search = (box: Rect, enough?: number): number => {
    found.count = 0;
    findBoxes(grid, box, found, enough);
    return found.count;
  };
  const take = (box: Rect): void => void addBox(grid, grid.items.length, box);
  taken.forEach(take);
  return {
    hits: (box) => {
      const count = search(box);
      return found.ids.subarray(0, count);
    },
    isFree: (box) => search(box, 1) === 0,
    take,
  };
}
