// The exact rules' bookkeeping for one tick. Nothing outside this folder sees it.
import { type Contact, createContact } from "../contact.ts";
import type { Stretch } from "../grid/paths.ts";
import { restitutionOf } from "../measures.ts";
import { rankOf } from "../obstacles.ts";
import { ballsOf, pocketsOf } from "../queries.ts";
import type { Touch } from "../surfaces.ts";
import type { World } from "../world.ts";
import { createQueue, push, type Queue, type Queued } from "./queue.ts";

/** The kinds of contact, in the order in which they win a tie. */
export const BALL = 0;
export const WALL = 1;
export const POCKET = 2;
/** Not a contact: a moving wall stops. The prediction's `ball` and `other` are both that wall. */
export const HALT = 3;

/** A contact that will happen unless one of its balls changes course first. */
export interface Prediction extends Queued<Prediction> {
  kind: number;
  /** The ball for which this was predicted, as its earliest contact of this kind. */
  ball: number;
  other: number;
  /** Each body's `spent` when the prediction was made. If either has risen since, the prediction is stale. */
  ballSpent: number;
  otherSpent: number;
  /** For a wall, the face or corner that is hit: -1 for left or top, 1 for right or bottom, and otherwise 0. */
  sideX: number;
  sideY: number;
  /** Whether the ball has another contact of this kind at the same instant. */
  isTied: boolean;
}

/** Times that are closer than this differ only by rounding. */
export const INSTANT = 1e-9;

/** Balls that touch at the time of a contact, and so are dealt with together. */
export interface Cluster {
  balls: number[];
  touches: Touch[];
  /** Changes the balls' velocities. Returns false if it cannot, and the contact then bounces as an ordinary one. */
  resolve(sweep: Sweep, contact: Prediction, cluster: Cluster): boolean;
}

/** The saved velocity of a jammed ball, and the time at which it was saved. See jams.ts. */
export interface Jam {
  vx: number;
  vy: number;
  since: number;
  /** The bodies that the ball slides along, and all the balls that slide with it. Both are empty if it waits. */
  touching: number[];
  group: number[];
}

/** The arrays are indexed by entity id. */
export interface Sweep {
  world: World;
  stretch: Stretch;
  balls: readonly number[];
  pockets: readonly number[];
  /** The table's restitution, for two balls that have none of their own. */
  restitution: number;
  /** The length of a stretch, as a fraction of the tick: see lookAhead.ts. 0 until it is worked out. */
  lookAhead: number;
  /** The slices of the queue before this one have been read ahead. See preload.ts. */
  preloadedUntil: number;

  /** The contact being handled, and whether its balls reached it without travelling: see budget.ts. */
  due: Prediction | undefined;
  isStall: boolean;
  cluster: Cluster | undefined;
  /** Filled anew for each bounce. */
  contact: Contact;

  queue: Queue<Prediction>;
  /** What each ball's bounces have cost so far: see budget.ts. It rises whenever the ball's path changes. */
  spent: Int32Array;
  /** The fraction of each ball's speed lost to inelastic bounces, and the solver work spent on it: see collapse.ts. */
  lost: Float64Array;
  solved: Int32Array;
  hasSoftBounces: boolean;
  /** The wall or rail that each ball last bounced off. */
  lastWall: Int32Array;
  jams: Map<number, Jam>;
  /** The record of stalls, for the few balls that have stalled in this tick: see budget.ts. */
  bursts: Map<number, Burst>;
}

interface Burst {
  /** The time of the ball's latest stall, and how many stalls it has had since it last flew. */
  time: number;
  stalls: number;
  /** The part of `spent` that does not count against the budget: harmless stalls, and renewals. */
  refund: number;
}

/** Each world's last sweep, kept only to save allocating. */
const sweeps = new WeakMap<World, Sweep>();

/** A cleared sweep, for a tick that is beginning. */
export function sweepFor(world: World): Sweep {
  const old = sweeps.get(world);
  const sweep = old?.spent.length === world.registry.capacity ? old : createSweep(world);
  if (sweep !== old) sweeps.set(world, sweep);
  sweep.balls = ballsOf(world);
  sweep.pockets = pocketsOf(world);
  sweep.restitution = restitutionOf(world);
  sweep.lookAhead = 0;
  sweep.due = sweep.cluster = undefined;
  sweep.spent.fill(0);
  sweep.lastWall.fill(0);
  if (sweep.hasSoftBounces) for (const each of [sweep.lost, sweep.solved]) each.fill(0);
  sweep.hasSoftBounces = false;
  if (sweep.jams.size > 0) sweep.jams.clear();
  // A tick that was abandoned part way leaves predictions behind.
  if (sweep.queue.current < sweep.queue.slices.length) sweep.queue.slices.fill(undefined);
  if (sweep.bursts.size > 0) sweep.bursts.clear();
  return sweep;
}

const createSweep = (world: World): Sweep => ({
  world,
  stretch: world.grids.balls,
  balls: [],
  pockets: [],
  restitution: 0.5,
  lookAhead: 0.5,
  preloadedUntil: Infinity,
  due: undefined,
  isStall: false,
  cluster: undefined,
  contact: createContact(),
  queue: createQueue(world.registry.capacity >> 3, (a, b) => winsTie(world, a, b)),
  spent: new Int32Array(world.registry.capacity),
  lastWall: new Int32Array(world.registry.capacity),
  lost: new Float64Array(world.registry.capacity),
  solved: new Int32Array(world.registry.capacity),
  hasSoftBounces: false,
  jams: new Map(),
  bursts: new Map(),
});

/** At equal times, the balls that have bounced least go first, so that a jam cannot starve a passing ball. */
function winsTie(world: World, a: Prediction, b: Prediction): boolean {
  const spent = a.ballSpent + a.otherSpent - b.ballSpent - b.otherSpent;
  if (spent !== 0 || a.kind !== b.kind) return (spent || a.kind - b.kind) < 0;
  // Then table order, which lists balls last.
  const ballA = rankOf(world, a.ball);
  const otherA = rankOf(world, a.other);
  const ballB = rankOf(world, b.ball);
  const otherB = rankOf(world, b.other);
  if (a.kind !== BALL) return (otherA - otherB || ballA - ballB) < 0;
  return (Math.min(ballA, otherA) - Math.min(ballB, otherB) || ballA + otherA - ballB - otherB) < 0;
}

/** The earlier of `best` and the contact described. A contact outside the current stretch is ignored. */
export function earlier(
  { stretch: { from, to }, spent, world }: Sweep,
  best: Prediction | undefined,
  time: number,
  kind: number,
  ball: number,
  other: number,
): Prediction | undefined {
  if (time > to || (time <= from && from > 0)) return best;
  const isTied = best !== undefined && Math.abs(best.time - time) < INSTANT;
  if (isTied) best.isTied = true;
  if (best !== undefined && best.time < time) return best;
  const prediction: Prediction = {
    time,
    kind,
    ball,
    other,
    ballSpent: spent[ball],
    otherSpent: spent[other],
    sideX: 0,
    sideY: 0,
    isTied,
    child: undefined,
    sibling: undefined,
  };
  return best !== undefined && best.time === time && winsTie(world, best, prediction) ? best : prediction;
}

export function enqueue({ queue }: Sweep, prediction: Prediction | undefined): void {
  if (prediction !== undefined) push(queue, prediction);
}
