import { emptyRect, type Rect } from "../../math/rect.ts";
import { type BoxGrid, createBoxGrid } from "./boxGrid.ts";
import { createResults, type Results } from "./results.ts";
import type { SlantedRails } from "./slantedRails.ts";
import { createSortedGrid, type SortedGrid } from "./sortedGrid.ts";

/** A world's broad phase. It is filled anew each tick, and kept only to save allocating. */
export interface Grids {
  balls: SortedGrid;
  /** By entity id: the radius that a ball counts as having, where that is more than its own. */
  swollen: Float64Array;
  /** All the walls and rails but those in `slanted`. */
  walls: BoxGrid;
  slanted: SlantedRails[];
  /** A space with no wall in it, if one has been found. See clearing.ts. */
  clearing: Rect;
  hasClearing: boolean;
  /** Each search overwrites the last one's. */
  results: Results;
  /** By entity id, and all 0 as a tick begins: marks that keep an entity from being listed twice. */
  marks: Int32Array;
  /** By entity id, under the lab's rules: whether a ball may meet another ball, or a wall. See lab/sieve.ts. */
  nearTo: Uint8Array;
}

export const createGrids = (): Grids => ({
  balls: createSortedGrid(),
  swollen: new Float64Array(0),
  walls: createBoxGrid(),
  slanted: [],
  clearing: emptyRect(),
  hasClearing: false,
  results: createResults(),
  marks: new Int32Array(0),
  nearTo: new Uint8Array(0),
});
