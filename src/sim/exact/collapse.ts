// Inelastic balls that are driven together bounce ever faster and ever more gently: infinitely often, in a finite time.
// Where that leads is known. They stop closing on each other, so once it has begun they are taken straight there.

import { LARGE_PILE } from "../rest/piles.ts";
import { applyImpulse, approachOf, dropCrumbs, findCluster, solveCluster, topSpeed } from "./cluster.ts";
import { BALL, type Cluster, type Prediction, type Sweep } from "./sweep.ts";

/** A ball is collapsing once its bounces in this tick have left it less than this share of its speed. */
const KEPT = 2e-4;

/** A dead bounce counts as leaving this share, so that it takes a few in a row. */
const LEAST_RESTITUTION = 0.1;

/** Gaps of less than this share of a radius would close in the collapse. */
const GAP = 1e-4;
const MOST_BALLS = 1000;

/** The sizes of the clusters that a ball is solved in may add up to this in a tick. */
const MOST_SOLVED = 20_000;

/** A large pile is left to the solver of resting contacts, at the end of the tick. */
const isGivenUp = ({ solved, world }: Sweep, ball: number): boolean =>
  solved[ball] >= MOST_SOLVED || world.tick.pileSize[ball] >= LARGE_PILE;

const isCollapsing = ({ lost }: Sweep, ball: number, other: number): boolean =>
  Math.max(lost[ball], lost[other]) > 1 - KEPT;

/** Notes an inelastic bounce, and returns its restitution: 1 for a collapse that is not solved, or it would never end. */
export function softened(sweep: Sweep, restitution: number, ball: number, other: number): number {
  const { lost } = sweep;
  const isLeft = isGivenUp(sweep, ball) || isGivenUp(sweep, other);
  if (isLeft && isCollapsing(sweep, ball, other)) return 1;
  const kept = isLeft ? 0.5 : Math.max(restitution, LEAST_RESTITUTION);
  lost[ball] = 1 - (1 - lost[ball]) * kept;
  if (other !== ball) lost[other] = 1 - (1 - lost[other]) * kept;
  sweep.hasSoftBounces = true;
  return restitution;
}

export function collapsingCluster(sweep: Sweep, contact: Prediction): Cluster | undefined {
  const { ball } = contact;
  const other = contact.kind === BALL ? contact.other : ball;
  if (!isCollapsing(sweep, ball, other) || isGivenUp(sweep, ball) || isGivenUp(sweep, other)) return undefined;
  return findCluster(sweep, contact, { tolerance: GAP, mostBalls: MOST_BALLS, resolve: stopClosing });
}

function stopClosing(sweep: Sweep, _: Prediction, cluster: Cluster): boolean {
  const { balls, touches } = cluster;
  const approaches = touches.map((touch) => approachOf(touch));
  const fastest = Math.max(...approaches);
  // They part by a hair, so that the solver's rounding error leaves none closing.
  const parting = 1e-11 * fastest + 1e-14 * topSpeed(balls);
  const { impulses } = solveCluster(
    sweep,
    cluster,
    approaches.map((approach) => approach + parting),
  );
  const { gravity, collapsed } = sweep.world.tick;
  for (const [i, touch] of touches.entries()) {
    if (!(impulses[i] > 0)) continue;
    applyImpulse(sweep, touch, impulses[i], true);
    if (gravity > 0) collapsed.push([touch.ball, touch.other, impulses[i]]);
  }
  dropCrumbs(balls, 2 * balls.length * parting);
  for (const ball of balls) sweep.solved[ball] += Math.max(balls.length, MOST_SOLVED / 200);
  return true;
}
