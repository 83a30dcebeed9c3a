// A quick test to drop the many broad-phase pairs that do not collide. Branch-free, as branches here would mispredict.
import { paths } from "../grid/paths.ts";
import type { Pairs } from "../grid/results.ts";
import type { World } from "../world.ts";

/** The bits of `grids.nearTo`. */
export const NEAR_BALL = 1;
export const NEAR_WALL = 2;

/** A margin that exceeds the rule's rounding error, as a fraction of the balls' radii and coordinates. */
const ROUNDING = 1e-11;

/** 0 if the rule is sure to say that the ball does not collide with the other, else 1. */
export function isClose(ball: number, other: number): number {
  const { x, y, vx, vy, r } = paths;
  const nextX = x[ball] + vx[ball];
  const nextY = y[ball] + vy[ball];
  const reach = (r[ball] + r[other]) * (1 + ROUNDING) + (Math.abs(nextX) + Math.abs(nextY)) * ROUNDING;
  return +(Math.abs(nextX - x[other]) <= reach) & +(Math.abs(nextY - y[other]) <= reach);
}

/** Sets NEAR_BALL on each ball whose box, at its next position, comes close to the other ball of its pair. */
export function markNearBalls({ grids: { nearTo } }: World, { firsts, ids: seconds, count }: Pairs): void {
  for (let i = 0; i < count; i++) {
    nearTo[firsts[i]] |= isClose(firsts[i], seconds[i]);
    nearTo[seconds[i]] |= isClose(seconds[i], firsts[i]);
  }
}
