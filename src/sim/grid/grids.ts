import { type BoxGrid, createBoxGrid } from "./boxGrid.ts";
import { createResults, type Results } from "./results.ts";
import { createSortedGrid, type SortedGrid } from "./sortedGrid.ts";

/** A world's broad phase. It is filled anew each tick, and kept only to save allocating. */
export interface Grids {
  balls: SortedGrid;
  walls: BoxGrid;
  /** Each search overwrites the last one's. */
  results: Results;
  /** By entity id, and all 0 between uses: marks that keep an entity from being listed twice. */
  marks: Int32Array;
}

export const createGrids = (): Grids => ({
  balls: createSortedGrid(),
  walls: createBoxGrid(),
  results: createResults(),
  marks: new Int32Array(0),
});
