// What the systems of one tick share beside the components. Nothing in it carries over to the next tick.
// Within a tick, time runs from 0 to 1.
import type { Point } from "../math/rect.ts";

/** The bits of `jammed`. */
export const JAMMED_X = 1;
export const JAMMED_Y = 2;

/** Energy to take from a ball's motion along a normal, relative to a surface that has this speed. */
export interface Borrowed {
  energy: number;
  nx: number;
  ny: number;
  speed: number;
}

/** The arrays are indexed by entity id. */
export interface Tick {
  /** The time at which each Position holds. Under exact rules only the balls of a contact are moved to it. */
  clock: Float64Array;
  /** The axes along which a ball has no room to move. It stays where it is on those, whatever its velocity. */
  jammed: Uint8Array;
  /** Each Position as the tick began, for drawing between two ticks. */
  startX: Float64Array;
  startY: Float64Array;
  /** The table's gravity, its size, and the table's drag. */
  pull: Point;
  gravity: number;
  drag: number;
  /** The walls that move, each with the time at which it stops: past 1, unless it would squeeze a ball. */
  movesUntil: Map<number, number>;
  /** By ball: the energy that it must give back at the end of the tick. See gravity.ts. */
  borrowed: Map<number, Borrowed>;
  sunk: Set<number>;
  /** Counts every change of a velocity by a contact. */
  bounces: number;
  /** The count of checks at which the page should next get a word in. */
  nextPause: number;
}

export const createTick = (capacity = 0): Tick => ({
  clock: new Float64Array(capacity),
  jammed: new Uint8Array(capacity),
  startX: new Float64Array(capacity),
  startY: new Float64Array(capacity),
  pull: { x: 0, y: 0 },
  gravity: 0,
  drag: 0,
  movesUntil: new Map(),
  borrowed: new Map(),
  sunk: new Set(),
  bounces: 0,
  nextPause: 0,
});

/** About a millisecond's worth. */
export const CHECKS_PER_SLICE = 50_000;

interface Working {
  tick: Tick;
  grids: { results: { checks: number } };
  whileSlow?: () => void;
}

/** Whether another slice of work has been done. Each call counts as a few checks itself. */
export function isSliceOver({ tick, grids: { results } }: Working): boolean {
  tick.nextPause -= 40;
  if (results.checks < tick.nextPause) return false;
  tick.nextPause = results.checks + CHECKS_PER_SLICE;
  return true;
}

/** A lab tick is not cut into slices. But the page can watch a slow one, and give it up by throwing. */
export function noteWork(world: Working): void {
  if (isSliceOver(world)) world.whileSlow?.();
}
