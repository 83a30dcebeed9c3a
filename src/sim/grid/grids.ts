import { type BoxGrid, createBoxGrid } from "./boxGrid.ts";
import { type Clearing, createClearing } from "./clearing.ts";
import { createResults, type Results } from "./results.ts";
import type { SlantedRails } from "./slantedRails.ts";
import { createSortedGrid, type SortedGrid } from "./sortedGrid.ts";

/** A world's broad phase. It only saves time: no result depends on what earlier ticks have left in it. */
export interface Grids {
  balls: SortedGrid;
  /** The world's own arrays, and the views of `paths` that replace them: see loan.ts. `source` is `paths.x`. */
  loan: { own: Float64Array[]; standIns: Float64Array[]; source?: Float64Array };
  /** The walls and rails that are indexed anew each tick: all of them if they are few, else those not in `fixed`. */
  walls: BoxGrid;
  fixed?: FixedWalls;
  zones: BoxGrid;
  clearing: Clearing;
  /** Shared by the searches, so each search overwrites the last one's results. */
  results: Results;
  /** By entity id: marks that keep an entity from being listed twice. */
  marks: Int32Array;
  /** By entity id, under the lab's rules: whether a ball may meet another ball, or a wall. See lab/sieve.ts. */
  nearTo: Uint8Array;
}

export interface FixedWalls {
  /** All the table's walls and rails, and those seen to move, which are left out of `grid`. */
  all: readonly number[];
  moving: number[];
  /** The unmoved walls and rails, and their coordinates when indexed: four numbers per wall, and five per rail. */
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
