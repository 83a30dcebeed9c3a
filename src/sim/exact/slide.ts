// Balls that just fit between two surfaces would bounce to and fro without end. Instead they slide along the surfaces,
// with only the part of their velocity for which there is room, until they meet something else.
import { paths } from "../grid/paths.ts";
import { massOf } from "../measures.ts";
import { wayOut } from "../obstacles.ts";
import type { Touch } from "../surfaces.ts";
import { hasSpent, mayRenew, renew, stalls } from "./budget.ts";
import { approachOf, dropCrumbs, findCluster, placeAt, solveCluster, topSpeed } from "./cluster.ts";
import { isWaiting, jam, release } from "./jams.ts";
import { BALL, type Cluster, type Prediction, type Sweep } from "./sweep.ts";

/** A gap of less than this fraction of a radius counts as touching. */
const GAP = 1e-3;
const MOST_BALLS = 200;

/** A ball that has spent this much of its budget is rattling in a gap. */
const RATTLING = 1000;

/** The solver's answer is accepted if no contact approaches faster than this fraction of the top speed. */
const ROUNDING = 1e-11;

/** The cluster that may slide together, for a contact whose balls have spent their bounce budget. */
export function jammedCluster(sweep: Sweep, contact: Prediction): Cluster | undefined {
  if (isWaiting(sweep, contact.ball) || isWaiting(sweep, contact.other) || !mayRenew(sweep, contact.ball))
    return undefined;
  // A neighbour that touches the jam but is not rattling itself is left out.
  const isWanted = ({ isBall, other }: Touch): boolean => !isBall || hasSpent(sweep, other, RATTLING);
  return findCluster(sweep, contact, { tolerance: GAP, mostBalls: MOST_BALLS, isWanted, resolve: slideAndRenew });
}

/** A ball between two opposite surfaces may slide before its budget is spent, even if it overlaps both deeply. */
export function wedgedBall(sweep: Sweep, contact: Prediction): Cluster | undefined {
  const { ball, other, time } = contact;
  const last = sweep.lastWall[ball];
  if (last === 0 || last === other || !(stalls(contact) || hasSpent(sweep, ball, RATTLING))) return undefined;
  const { x, y } = placeAt(ball, time);
  const touches = [other, last].map((wall): Touch => {
    const { x: nx, y: ny, distance } = wayOut(sweep.world, wall, x, y, time);
    return { ball, other: wall, isBall: false, nx, ny, gap: distance - paths.r[ball], wallSpeed: 0 };
  });
  const [a, b] = touches;
  const isMoving = touches.some(({ other: wall }) => sweep.world.tick.motions.has(wall));
  const isWedged = a.nx * b.nx + a.ny * b.ny < -1 + 1e-14 && b.gap < GAP * paths.r[ball] && !isMoving;
  return isWedged ? { balls: [ball], touches, resolve: slide } : undefined;
}

function slide(sweep: Sweep, _: Prediction, { balls, touches }: Cluster): boolean {
  const { world, lastWall } = sweep;
  const crumb = ROUNDING * topSpeed(balls);
  // A gap that a ball has rattled in must neither close nor open, so it gets a second, reversed constraint.
  const rattling = touches.filter(({ ball, other, isBall }) => isBall || lastWall[ball] === other);
  const all = [
    ...touches,
    ...rattling.map((each) => ({ ...each, nx: -each.nx, ny: -each.ny, wallSpeed: -each.wallSpeed })),
  ];
  const fits = (moving: number[], limits: Touch[]): boolean => {
    const approaches = limits.map((touch) => approachOf(touch));
    const { kicks } = solveCluster(sweep, { balls: moving, touches: limits }, approaches);
    for (const [i, ball] of moving.entries())
      setVelocity(ball, paths.vx[ball] + kicks[i].x, paths.vy[ball] + kicks[i].y);
    dropCrumbs(moving, crumb);
    return limits.every((touch) => approachOf(touch) <= crumb);
  };
  const setVelocity = (ball: number, x: number, y: number): void => {
    [paths.vx[ball], paths.vy[ball]] = [x, y];
  };
  const mass = balls.reduce((sum, ball) => sum + massOf(world, ball), 0);
  const mean = (v: Float64Array): number =>
    balls.reduce((sum, ball) => sum + (v[ball] * massOf(world, ball)) / mass, 0);
  const [first, meanX, meanY] = [balls[0], mean(paths.vx), mean(paths.vy)];

  for (const ball of balls) {
    const touching = touches.flatMap((each) =>
      each.ball === ball ? each.other : each.other === ball ? each.ball : [],
    );
    jam(sweep, ball, touching, balls);
  }
  if (fits(balls, all)) return true;
  // The solver converges too slowly on balls that are nearly in line, so they slide as one body instead.
  setVelocity(first, meanX, meanY);
  const fitsAsOne = fits(
    [first],
    all.flatMap((touch) => (touch.isBall ? [] : { ...touch, ball: first })),
  );
  for (const ball of balls) {
    if (fitsAsOne) setVelocity(ball, paths.vx[first], paths.vy[first]);
    else release(sweep, ball);
  }
  return fitsAsOne;
}

function slideAndRenew(sweep: Sweep, contact: Prediction, cluster: Cluster): boolean {
  const slides = slide(sweep, contact, cluster);
  if (slides) for (const ball of cluster.balls) renew(sweep, ball, contact.time);
  return slides;
}

/** Sliding balls that meet something new get their own velocities back, and the contact is then predicted again. */
export function slidingGroups({ jams }: Sweep, { kind, ball, other }: Prediction): Cluster | undefined {
  const groups = [ball, ...(kind === BALL ? [other] : [])].flatMap((each) => jams.get(each)?.group ?? []);
  const balls = [...new Set(groups)].filter((each) => jams.has(each));
  return balls.length > 0 ? { balls, touches: [], resolve: releaseAll } : undefined;
}

function releaseAll(sweep: Sweep, { kind, ball, other }: Prediction, { balls }: Cluster): boolean {
  for (const each of balls) release(sweep, each);
  sweep.spent[ball]++;
  if (kind === BALL) sweep.spent[other]++;
  return true;
}
