import { type BoxGrid, createBoxGrid } from "./boxGrid.ts";
import { type Clearing, createClearing } from "./clearing.ts";
import { createResults, type Results } from "./results.ts";
import type { SlantedRails } from "./slantedRails.ts";
import { createSortedGrid, type SortedGrid } from "./sortedGrid.ts";

/** A world's broad phase. It only saves time: no result depends on what earlier ticks have left in it. */
export interface Grids {
  balls: SortedGrid;
  /** The world's own arrays, and the parts of `paths` that stand in for them, cut from `source`. See loan.ts. */
  loan: { own: Float64Array[]; standIns: Float64Array[]; source?: Float64Array };
  /** The walls and rails that are indexed anew in each tick. Those that stand still are in `fixed`. See walls.ts. */
  walls: BoxGrid;
  fixed?: FixedWalls;
  zones: BoxGrid;
  clearing: Clearing;
  /** Each search overwrites the last one's. */
  results: Results;
  /** By entity id: marks that keep an entity from being listed twice. */
  marks: Int32Array;
  /** By entity id, under the lab's rules: whether a ball may meet another ball, or a wall. See lab/sieve.ts. */
  nearTo: Uint8Array;
}

export interface FixedWalls {
  /** All the table's walls and rails, and those of them that have been seen to move, which are left out. */
  all: readonly number[];
  moving: number[];
  /** The others, and the numbers of their shapes when they were indexed: four for a wall, and five for a rail. */
  walls: number[];
  rails: number[];
  shapes: Float64Array;
  cellSize: number;
  grid: BoxGrid;
  slanted: SlantedRails[];
}

export const createGrids = (): Grids => ({
  balls: createSortedGrid(),
  loan: { own: [], standIns: [], source: undefined },
  walls: createBoxGrid(),
  fixed: undefined,
  zones: createBoxGrid(),
  clearing: createClearing(),
  results: createResults(),
  marks: new Int32Array(0),
  nearTo: new Uint8Array(0),
});
