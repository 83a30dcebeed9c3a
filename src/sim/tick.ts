// Scratch state that the systems of one tick share, apart from the components. None of it carries over to the next
// tick. Within a tick, time runs from 0 to 1.
import type { Capsule } from "../math/capsule.ts";
import type { Point, Rect } from "../math/rect.ts";

/** A moving obstacle's velocity. `until` is when it stops: after the tick's end, unless it would squeeze a ball. */
export interface Motion extends Point {
  spin: number;
  until: number;
  /** Where a rail was as the tick began. Undefined for a wall. */
  from: Capsule | undefined;
}

/** An axis of a ball's motion, the unit vector (nx, ny). `speed` is the speed of the surface along that axis. */
export interface Direction {
  ball: number;
  nx: number;
  ny: number;
  speed: number;
}

/** The arrays are indexed by entity id. */
export interface Tick {
  /** The time at which each Position is valid. Exact rules advance only the balls involved in a contact. */
  clock: Float64Array;
  /** For interpolated drawing: each Position as the tick began, and the old place of obstacles that a system moved. */
  startX: Float64Array;
  startY: Float64Array;
  movedFrom: Map<number, Rect | Capsule>;
  /** Where each ball was before something shoved it. */
  shovedFrom: Map<number, Point>;
  /** A correction to each ball's Angle, for the part of the tick before a bounce changed its Spin. */
  turned: Float64Array;
  /** `pull` is the table's gravity as a vector, and `gravity` is its magnitude. */
  pull: Point;
  gravity: number;
  drag: number;
  /** Most tables have no friction, no spin and no per-ball restitution. These flags let systems skip that work. */
  hasFriction: boolean;
  hasSpin: boolean;
  hasOwnRestitution: boolean;
  /** Whether sleeping balls are being left out: see rest/sleepers.ts. */
  hasSleepers: boolean;
  hasIndexedWalls: boolean;
  motions: Map<number, Motion>;
  /** Under gravity, the balls that were found overlapping something. `easeOverlaps` moves them out. */
  overlapping: Set<number>;
  /** Energy that `leaveWith` in gravity.ts has added to balls. `repayEnergy` takes it back at the end of the tick. */
  debts: (Direction & { energy: number })[];
  /** For each elastic ball that lies on a single surface, that surface's normal and speed. */
  lying: Map<number, Direction>;
  /** The size of each ball's pile in the last tick. 0 if the ball pressed on no other ball and at most one obstacle. */
  pileSize: Int32Array;
  /** The contacts at which an inelastic collapse was solved, each as [ball, other entity, impulse]. */
  collapsed: [number, number, number][];
  sunk: Set<number>;
  /** Counts every change of a velocity by a contact. */
  bounces: number;
  /** The count of collision checks at which the tick should next give control back to the page. */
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

/** About a millisecond's worth of collision checks. */
export const CHECKS_PER_SLICE = 50_000;

interface Working {
  tick: Tick;
  grids: { results: { checks: number } };
  whileSlow?: () => void;
}

/** Whether it is time to give control back to the page. Each call counts as 40 checks, so other work adds up too. */
export function isSliceOver({ tick, grids: { results } }: Working): boolean {
  tick.nextPause -= 40;
  if (results.checks < tick.nextPause) return false;
  tick.nextPause = results.checks + CHECKS_PER_SLICE;
  return true;
}

/** A lab tick cannot pause, so it calls `whileSlow` now and then. The page can throw from there to abandon it. */
export function noteWork(world: Working): void {
  if (isSliceOver(world)) world.whileSlow?.();
}
