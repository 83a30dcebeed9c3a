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
/** No contact, but a moving wall that stops. It stands in the place of both the ball and the other. */
export const HALT = 3;

/** A contact that will happen unless one of its balls changes course first. */
export interface Prediction extends Queued<Prediction> {
  kind: number;
  /** The ball whose earliest contact of this kind it is. */
  ball: number;
  other: number;
  /** The two's `spent` at the prediction. If either has risen since, the prediction is stale. */
  ballSpent: number;
  otherSpent: number;
  /** For a wall, the face or corner. */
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
  /** Changes their velocities. If it finds that it cannot, it returns false, and the contact is an ordinary one. */
  resolve(sweep: Sweep, contact: Prediction, cluster: Cluster): boolean;
}

/** A ball that has no room for its own velocity, which it gets back later. */
export interface Jam {
  vx: number;
  vy: number;
  since: number;
  /** What it slides along, and all the balls that slide with it. None, if it waits in place. */
  touching: number[];
  group: number[];
}

/** The arrays are indexed by entity id. */
export interface Sweep {
  world: World;
  stretch: Stretch;
  balls: readonly number[];
  pockets: readonly number[];
  /** That between two balls. */
  restitution: number;
  /** How far ahead contacts are predicted at once, as a share of the tick. 0 until it is worked out. */
  lookAhead: number;
  /** The slices of the queue before this one have been read ahead. See preload.ts. */
  preloadedUntil: number;

  /** The contact that its balls have flown to, and whether they got nowhere on the way. */
  due: Prediction | undefined;
  isStall: boolean;
  cluster: Cluster | undefined;
  /** Filled anew for each bounce. */
  contact: Contact;

  queue: Queue<Prediction>;
  /** What each ball's bounces have cost so far: see budget.ts. It rises whenever the ball's path changes. */
  spent: Int32Array;
  /** See collapse.ts: how much of its speed each ball's inelastic bounces have taken, and the work spent on it. */
  lost: Float64Array;
  solved: Int32Array;
  hasSoftBounces: boolean;
  /** The wall or rail that each ball last bounced off. */
  lastWall: Int32Array;
  jams: Map<number, Jam>;
  /** For the few balls that have had two bounces at one instant. */
  bursts: Map<number, Burst>;
}

export interface Burst {
  /** When its latest bounces without moving were, and how many. */
  time: number;
  stalls: number;
  /** The part of `spent` that earlier, harmless bursts account for. */
  refund: number;
}

/** Each world's last one, kept only to save allocating. */
const sweeps = new WeakMap<World, Sweep>();

/** A clean one, for a tick that is beginning. */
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
  // A tick that was given up half way leaves predictions behind.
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

/** At one instant, balls that have bounced least go first, so that a jam cannot keep a passer-by waiting for good. */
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

/** The earlier of `best` and the contact described. Contacts beyond the time that the grid covers are left out. */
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
