// Most tables are a few walls around an open space. A ball that stays within that space need not look for walls at all.
import type { Rect } from "../../math/rect.ts";
import type { BoxGrid } from "./boxGrid.ts";
import { PADDING, type Paths } from "./paths.ts";

const MOST_WALLS = 12;

/** Makes `clearing` a rectangle around (x, y) that no box reaches into. Returns false if it gives up, as among many. */
export function findClearing({ sides, count }: BoxGrid, x: number, y: number, clearing: Rect): boolean {
  if (count > MOST_WALLS) return false;
  clearing.left = clearing.top = -Infinity;
  clearing.right = clearing.bottom = Infinity;
  for (let at = 0; at < 4 * count; at += 4) {
    const toLeft = x - sides[at + 2];
    const toTop = y - sides[at + 3];
    const toRight = sides[at] - x;
    const furthest = Math.max(toLeft, toTop, toRight, sides[at + 1] - y);
    if (furthest === toLeft) clearing.left = Math.max(clearing.left, sides[at + 2]);
    else if (furthest === toTop) clearing.top = Math.max(clearing.top, sides[at + 3]);
    else if (furthest === toRight) clearing.right = Math.min(clearing.right, sides[at]);
    else clearing.bottom = Math.min(clearing.bottom, sides[at + 1]);
  }
  return true;
}

/** Those whose paths, from the start of the tick on, may leave it. */
export function ballsLeaving(
  { x, y, vx, vy, r, to }: Paths,
  balls: readonly number[],
  { left, top, right, bottom }: Rect,
): number[] {
  const leaving: number[] = [];
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    const reach =
      1.001 * (r[ball] + to * (Math.abs(vx[ball]) + Math.abs(vy[ball]))) +
      PADDING * (Math.abs(x[ball]) + Math.abs(y[ball]));
    const isInside =
      +(x[ball] - reach > left) & +(x[ball] + reach < right) & +(y[ball] - reach > top) & +(y[ball] + reach < bottom);
    if (isInside === 0) leaving.push(ball);
  }
  return leaving;
}
