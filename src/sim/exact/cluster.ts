// Most contacts involve only two bodies. This file finds clusters, where more bodies touch at once, and solves their
// contacts together.

import { length, type Point, square } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { type Contact, setContact } from "../contact.ts";
import { ballsNear } from "../grid/broadPhase.ts";
import { paths } from "../grid/paths.ts";
import { mayCollide } from "../mayCollide.ts";
import { massOf } from "../measures.ts";
import { partingSpeed } from "../obstacles.ts";
import { inTableOrder } from "../queries.ts";
import { solveTouches } from "../rest/touches.ts";
import { surfacesNear, type Touch } from "../surfaces.ts";
import type { Cluster, Prediction, Sweep } from "./sweep.ts";

/** Solves the due cluster, changing only velocities. Returns false if the contact must bounce by itself instead. */
export function collideCluster(sweep: Sweep): boolean {
  const cluster = sweep.cluster as Cluster;
  // Every ball of the cluster has been moved, so its predictions are stale even if the solve fails.
  for (const ball of cluster.balls) sweep.spent[ball]++;
  return cluster.resolve(sweep, sweep.due as Prediction, cluster);
}

/** Where a ball is at this time. */
export const placeAt = (ball: number, time: number): Point => ({
  x: paths.x[ball] + paths.vx[ball] * (time - paths.clock[ball]),
  y: paths.y[ball] + paths.vy[ball] * (time - paths.clock[ball]),
});

/** How fast the gap is closing. */
export const approachOf = ({ ball, other, isBall, nx, ny, wallSpeed }: Touch): number =>
  (isBall ? nx * paths.vx[other] + ny * paths.vy[other] : wallSpeed) - nx * paths.vx[ball] - ny * paths.vy[ball];

export const topSpeed = (balls: number[]): number =>
  balls.reduce((most, ball) => Math.max(most, length(paths.vx[ball], paths.vy[ball])), 0);

export interface Search {
  /** The widest gap, and the deepest overlap, that count as touching, as a fraction of the radius. */
  tolerance: number;
  mostBalls: number;
  isWanted?(touch: Touch): boolean;
  resolve: Cluster["resolve"];
}

/** The balls linked to the contact by a chain of touches at its time. Undefined if the contact stands alone. */
export function findCluster(sweep: Sweep, contact: Prediction, search: Search): Cluster | undefined {
  const { world, jams } = sweep;
  const { tolerance, mostBalls, isWanted = () => true, resolve } = search;
  const [balls, done, touches] = [new Set([contact.ball]), new Set<number>(), [] as Touch[]];
  for (const ball of balls) {
    done.add(ball);
    const { x, y } = placeAt(ball, contact.time);
    const margin = tolerance * paths.r[ball];
    const surfaces = surfacesNear(world, ball, x, y, margin, contact.time);
    for (const touch of surfaces) touch.wallSpeed += partingSpeed(world, ball, touch.other, x, y, contact.time);
    touches.push(...surfaces.filter((touch) => touch.gap >= -margin && isWanted(touch)));

    const { ids, count } = ballsNear(world, square(x, y, paths.r[ball] + margin));
    const found = new Map<number, Touch>();
    for (let i = 0; i < count; i++) {
      const other = ids[i];
      if (done.has(other) || jams.has(other) || !mayCollide(world, ball, other)) continue;
      const its = placeAt(other, contact.time);
      const distance = length(x - its.x, y - its.y);
      const gap = distance - paths.r[ball] - paths.r[other];
      if (Math.abs(gap) > tolerance * Math.min(paths.r[ball], paths.r[other])) continue;
      const touch = {
        ball,
        other,
        isBall: true,
        nx: (x - its.x) / distance,
        ny: (y - its.y) / distance,
        gap,
        wallSpeed: 0,
      };
      if (isWanted(touch)) found.set(other, touch);
    }
    for (const other of inTableOrder(world, found.keys())) {
      if (balls.size < mostBalls) balls.add(other);
      if (balls.has(other)) touches.push(found.get(other) as Touch);
    }
  }
  const hasContact = touches.some(({ ball, other }) => ball === contact.ball && other === contact.other);
  return hasContact && touches.length > 1 ? { balls: [...balls], touches, resolve } : undefined;
}

/** A limit on passes × contacts, and the base number of passes. Long rows and unequal masses get more passes. */
const MOST_CORRECTIONS = 400_000;
const PASSES = 60;

/** The least impulses that cut each touch's approach speed by `changes[i]` or more. Kicks are velocity changes. */
export function solveCluster(
  { world }: Sweep,
  { balls, touches }: Pick<Cluster, "balls" | "touches">,
  changes: number[],
): { impulses: number[]; kicks: Point[] } {
  const masses = balls.map((ball) => massOf(world, ball));
  const ratio = Math.max(...masses) / Math.min(...masses);
  const passes = Math.min((PASSES + 4 * touches.length) * Math.sqrt(ratio), MOST_CORRECTIONS / touches.length);
  return solveTouches(balls, touches, changes, (ball) => massOf(world, ball), passes);
}

export const contactOf = ({ contact }: Sweep, { ball, other, isBall, nx, ny }: Touch): Contact =>
  setContact(contact, isBall ? "ball" : "wall", ball, other, nx, ny);

/** The velocity that an impulse along the touch's normal would give its ball. */
export function kicked({ world }: Sweep, { ball, nx, ny }: Touch, impulse: number): Point {
  const change = impulse / massOf(world, ball);
  return { x: paths.vx[ball] + change * nx, y: paths.vy[ball] + change * ny };
}

/** Applies the impulse to the touch's ball, and its opposite to the other body if that is a ball. Records both. */
export function applyImpulse(sweep: Sweep, touch: Touch, impulse: number, isResting: boolean): void {
  const reverse = { ...touch, ball: touch.other, other: touch.ball, nx: -touch.nx, ny: -touch.ny };
  for (const side of touch.isBall ? [touch, reverse] : [touch]) {
    const contact = Object.assign(contactOf(sweep, side), { isResting });
    bounce(sweep.world, contact, kicked(sweep, side, impulse), side === touch ? contact.kind : "recoil");
  }
}

/** Zeroes velocity components below `crumb`, or rounding error would leave stopped balls nudging their neighbours. */
export function dropCrumbs(balls: number[], crumb: number): void {
  for (const velocity of [paths.vx, paths.vy])
    for (const ball of balls) if (Math.abs(velocity[ball]) < crumb) velocity[ball] = 0;
}
