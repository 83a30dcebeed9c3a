// Keeps the queue of predicted contacts up to date, and says which is next. It changes no component.
import { ballPairs, ballsNearPocket, indexBallsUntil, indexTable, pathOf, reindexBall } from "../grid/broadPhase.ts";
import { ballsNearWalls, mayMeetWall } from "../grid/walls.ts";
import { isSliceOver } from "../tick.ts";
import { isOverBudget } from "./budget.ts";
import { collapsingCluster } from "./collapse.ts";
import { halt, mustHalt, predictHalts } from "./halt.ts";
import { lookAheadTime } from "./lookAhead.ts";
import { predictBalls, predictPairs, predictPocket, predictWalls } from "./predict.ts";
import { MANY_BALLS, preload } from "./preload.ts";
import { hasAnyBy, pop } from "./queue.ts";
import { simultaneousCluster } from "./simultaneous.ts";
import { jammedCluster, slidingGroups, wedgedBall } from "./slide.ts";
import { BALL, type Cluster, INSTANT, POCKET, type Prediction, type Sweep, WALL } from "./sweep.ts";

/** Fills the grid for the next stretch of time, usually the whole tick. Returns false once the tick is used up. */
export function beginStretch(sweep: Sweep): boolean {
  const { world, balls, stretch } = sweep;
  sweep.preloadedUntil = balls.length < MANY_BALLS ? Infinity : 0;
  if (sweep.lookAhead === 0) {
    sweep.lookAhead = lookAheadTime(world, balls);
    indexTable(world, 0, sweep.lookAhead);
  } else if (stretch.to < 1) indexBallsUntil(world, balls, Math.min(stretch.to + sweep.lookAhead, 1));
  else return false;
  return true;
}

/** Queues every ball's first contacts in the stretch. Yields between slices of the work. */
export function* predictAll(sweep: Sweep): Generator<void, void> {
  const { world, balls, pockets } = sweep;
  for (const pairs of ballPairs(world)) {
    predictPairs(sweep, pairs);
    if (isSliceOver(world)) yield;
  }
  const nearWalls = ballsNearWalls(world, balls);
  for (let i = 0; i < nearWalls.length; i++) {
    predictWalls(sweep, nearWalls[i]);
    if (isSliceOver(world)) yield;
  }
  if (world.tick.motions.size > 0) predictHalts(sweep);
  for (const pocket of pockets) {
    for (const ball of ballsNearPocket(world, pocket)) predictPocket(sweep, ball, pocket);
    if (isSliceOver(world)) yield;
  }
}

/** Predicts anew for the balls that the last contact deflected, and returns the earliest contact still valid. */
export function nextContact(sweep: Sweep): Prediction | undefined {
  const { due, cluster, queue, world } = sweep;
  if (due !== undefined && due.kind !== POCKET) predictAgain(sweep, due.ball);
  if (due?.kind === BALL) predictAgain(sweep, due.other);
  if (due && cluster)
    for (const ball of cluster.balls) if (ball !== due.ball && ball !== due.other) predictAgain(sweep, ball);
  sweep.cluster = undefined;
  for (let next = pop(queue); next !== undefined; next = pop(queue)) {
    if (queue.current >= sweep.preloadedUntil) sweep.preloadedUntil = preload(sweep);
    if (isStale(sweep, next)) continue;
    if (world.tick.motions.size > 0 && mustHalt(sweep, next)) {
      halt(sweep, next);
      continue;
    }
    if (next.kind !== POCKET) sweep.cluster = clusterFor(sweep, next);
    return next;
  }
  return undefined;
}

/** The cluster that must be solved in place of this contact. Nearly always there is none. */
function clusterFor(sweep: Sweep, contact: Prediction): Cluster | undefined {
  const { queue, stretch, jams } = sweep;
  const { time, isTied } = contact;
  const sliding = jams.size > 0 ? slidingGroups(sweep, contact) : undefined;
  if (sliding) return sliding;
  if (isOverBudget(sweep, contact)) return jammedCluster(sweep, contact);
  const wedged = contact.kind === WALL ? wedgedBall(sweep, contact) : undefined;
  const collapsing = sweep.hasSoftBounces ? collapsingCluster(sweep, contact) : undefined;
  // A simultaneous contact just past the end of the stretch would not be in the queue yet.
  const mayBeTied = isTied || hasAnyBy(queue, time + INSTANT) || time + INSTANT > stretch.to;
  return collapsing ?? wedged ?? (mayBeTied ? simultaneousCluster(sweep, contact) : undefined);
}

function isStale(sweep: Sweep, { kind, ball, other, ballSpent, otherSpent }: Prediction): boolean {
  if (ballSpent !== sweep.spent[ball]) return true;
  if (otherSpent === sweep.spent[other]) return false;
  // The other body has changed course. Only the ball's earliest contact was queued, so its next must be found.
  if (kind === BALL) predictBalls(sweep, ball, pathOf(sweep.world, ball));
  if (kind === WALL) predictWalls(sweep, ball);
  return true;
}

function predictAgain(sweep: Sweep, ball: number): void {
  const { world, pockets } = sweep;
  const path = pathOf(world, ball);
  reindexBall(world, ball, path);
  predictBalls(sweep, ball, path);
  if (mayMeetWall(world, path)) predictWalls(sweep, ball, path);
  for (let i = 0; i < pockets.length; i++) predictPocket(sweep, ball, pockets[i]);
}
