import { type BoxGrid, createBoxGrid } from "./boxGrid.ts";
import { createResults, type Results } from "./results.ts";
import { createSortedGrid, type SortedGrid } from "./sortedGrid.ts";

/** A world's broad phase. It is filled anew each tick, and kept only to save allocating. */
export interface Grids {
  balls: SortedGrid;
  walls: BoxGrid;
  /** The grid of balls holds their paths after the time `from`, which is -1 at first, and up to the time `to`. */
  from: number;
  to: number;
  /** Each search overwrites the last one's. */
  results: Results;
  /** By entity id, and all 0 between uses: marks that keep an entity from being listed twice. */
  marks: Int32Array;
}

export const createGrids = (capacity = 0): Grids => ({
  balls: createSortedGrid(capacity),
  walls: createBoxGrid(),
  from: 0,
  to: 1,
  results: createResults(),
  marks: new Int32Array(capacity),
});

/** Makes room for entities that have been added. */
export function fitGrids(world: { grids: Grids; registry: { capacity: number } }): void {
  if (world.grids.marks.length < world.registry.capacity) world.grids = createGrids(world.registry.capacity);
}
