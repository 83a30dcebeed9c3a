// Inelastic collapse: balls that are driven together bounce ever faster and more gently, infinitely often in a finite
// time. In the end they stop approaching each other, so once a collapse is detected, the tick skips to that outcome.

import { LARGE_PILE } from "../rest/piles.ts";
import { applyImpulse, approachOf, dropCrumbs, findCluster, solveCluster, topSpeed } from "./cluster.ts";
import { BALL, type Cluster, type Prediction, type Sweep } from "./sweep.ts";

/** A ball is collapsing once the restitutions of its bounces in this tick multiply to less than this. */
const KEPT = 2e-4;

/** A lower restitution counts as this much, so that even at 0 it takes several bounces to detect a collapse. */
const LEAST_RESTITUTION = 0.1;

/** Gaps of less than this fraction of a radius count as touching, because the collapse would close them. */
const GAP = 1e-4;
const MOST_BALLS = 1000;

/** A ball's limit of solver work per tick. Each collapse costs it the size of the cluster, and at least 100. */
const MOST_SOLVED = 20_000;

/** Whether the ball's collapses go unsolved: it is over the limit, or in a large pile, which rest/ will settle. */
const isGivenUp = ({ solved, world }: Sweep, ball: number): boolean =>
  solved[ball] >= MOST_SOLVED || world.tick.pileSize[ball] >= LARGE_PILE;

const isCollapsing = ({ lost }: Sweep, ball: number, other: number): boolean =>
  Math.max(lost[ball], lost[other]) > 1 - KEPT;

/** Records an inelastic bounce and returns the restitution to use: 1 in an unsolved collapse, so that it ends. */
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
  // The balls get a tiny separating speed, so that the solver's rounding error leaves no pair approaching.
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
