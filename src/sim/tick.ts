// What the systems of one tick share beside the components. Nothing in it carries over to the next tick.
// Within a tick, time runs from 0 to 1.
import type { Capsule } from "../math/capsule.ts";
import type { Point, Rect } from "../math/rect.ts";

/** A moving obstacle's velocity, and the time at which it stops: past 1, unless it would squeeze a ball. */
export interface Motion extends Point {
  spin: number;
  until: number;
  /** Where a rail was as the tick began. */
  from: Capsule | undefined;
}

/** A ball's motion along a unit vector, relative to a surface that has this speed along it. */
export interface Direction {
  ball: number;
  nx: number;
  ny: number;
  speed: number;
}

/** The arrays are indexed by entity id. */
export interface Tick {
  /** The time at which each Position holds. Under exact rules only the balls of a contact are moved to it. */
  clock: Float64Array;
  /** Each Position as the tick began, and where each obstacle was that a system has moved, for drawing between two ticks. */
  startX: Float64Array;
  startY: Float64Array;
  movedFrom: Map<number, Rect | Capsule>;
  /** Where each ball was before something shoved it. */
  shovedFrom: Map<number, Point>;
  /** What each ball's Angle gains beyond its present Spin, because a bounce has changed that in mid-tick. */
  turned: Float64Array;
  /** The table's gravity, its size, and the table's drag. */
  pull: Point;
  gravity: number;
  drag: number;
  /** Most tables have none of these, and skip the work: any friction, a spinning ball, a ball's own restitution. */
  hasFriction: boolean;
  hasSpin: boolean;
  hasOwnRestitution: boolean;
  /** Whether sleeping balls are being left out: see rest/sleepers.ts. */
  hasSleepers: boolean;
  hasIndexedWalls: boolean;
  motions: Map<number, Motion>;
  /** Under gravity: the balls that have been found inside something. */
  overlapping: Set<number>;
  /** Energy that balls must give back at the end of the tick. See gravity.ts. */
  debts: (Direction & { energy: number })[];
  /** By ball: the one surface on which an elastic ball lies. */
  lying: Map<number, Direction>;
  /** How many balls rested on each other in each ball's pile, if it bore any load in the last tick but its own weight. */
  pileSize: Int32Array;
  /** The contacts at which inelastic balls have collapsed, each as its ball, the other entity and the impulse. */
  collapsed: [number, number, number][];
  sunk: Set<number>;
  /** Counts every change of a velocity by a contact. */
  bounces: number;
  /** The count of checks at which the page should next get a word in. */
  nextPause: number;
}

export const createTick = (capacity = 0): Tick => ({
  clock: new Float64Array(capacity),
  startX: new Float64Array(capacity),
  startY: new Float64Array(capacity),
  movedFrom: new Map(),
  shovedFrom: new Map(),
  turned: new Float64Array(capacity),
  pull: { x: 0, y: 0 },
  gravity: 0,
  drag: 0,
  hasFriction: false,
  hasSpin: false,
  hasOwnRestitution: false,
  hasSleepers: false,
  hasIndexedWalls: false,
  motions: new Map(),
  overlapping: new Set(),
  debts: [],
  lying: new Map(),
  pileSize: new Int32Array(capacity),
  collapsed: [],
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
