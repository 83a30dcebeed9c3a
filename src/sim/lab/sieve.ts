// Few of the broad phase's pairs collide. These tests drop the rest with no branch, for a processor could not guess one.
import type { Paths } from "../grid/paths.ts";
import type { Pairs } from "../grid/results.ts";
import type { World } from "../world.ts";

/** As a share of a ball's size and place: more than the rule can lose by rounding. */
const ROUNDING = 1e-11;

/** 0 if the rule is sure to say that the ball does not collide with the other, else 1. */
function mayCollide({ x, y, vx, vy, r }: Paths, ball: number, other: number): number {
  const nextX = x[ball] + vx[ball];
  const nextY = y[ball] + vy[ball];
  const reach = (r[ball] + r[other]) * (1 + ROUNDING) + (Math.abs(nextX) + Math.abs(nextY)) * ROUNDING;
  return +(Math.abs(nextX - x[other]) <= reach) & +(Math.abs(nextY - y[other]) <= reach);
}

/** Lists and marks each unmarked ball that may collide with its partner. It overwrites the pairs. */
export function listColliding({ grids: { balls, marks } }: World, pairs: Pairs, colliding: number[]): void {
  const { firsts, ids: seconds, count } = pairs;
  let firstsKept = 0;
  let secondsKept = 0;
  for (let i = 0; i < count; i++) {
    const first = firsts[i];
    const second = seconds[i];
    firsts[firstsKept] = first;
    seconds[secondsKept] = second;
    firstsKept += mayCollide(balls, first, second);
    secondsKept += mayCollide(balls, second, first);
  }
  for (let i = 0; i < firstsKept; i++) if (marks[firsts[i]]++ === 0) colliding.push(firsts[i]);
  for (let i = 0; i < secondsKept; i++) if (marks[seconds[i]]++ === 0) colliding.push(seconds[i]);
}
