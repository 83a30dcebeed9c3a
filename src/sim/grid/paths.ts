// The balls' straight paths through a stretch of the tick, and the box around each.
import type { Rect } from "../../math/rect.ts";

/** A box is padded by this share of its ball's size, place and speed, so that rounding never hides a contact. */
export const PADDING = 1e-11;

export interface Paths {
  /** The world's own arrays, one step nearer for the inner loops. */
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  r: Float64Array;
  clock: Float64Array;
  /** The stretch of time. */
  from: number;
  to: number;
}

/** The box around a ball's path. The part before a bounce is left out, unless the stretch begins before the tick. */
export function pathBox({ x, y, vx, vy, r, clock, from, to }: Paths, ball: number, box: Rect): Rect {
  const now = clock[ball];
  const halfTime = (to - (from < 0 || from >= now ? from : now)) * 0.5;
  const speedX = vx[ball];
  const speedY = vy[ball];
  const nowX = x[ball];
  const nowY = y[ball];
  const midX = nowX + speedX * (to - halfTime - now);
  const midY = nowY + speedY * (to - halfTime - now);
  const padded = r[ball] * (1 + PADDING) + (Math.abs(nowX) + Math.abs(nowY)) * PADDING;
  const halfWidth = padded + Math.abs(speedX) * (halfTime + PADDING);
  const halfHeight = padded + Math.abs(speedY) * (halfTime + PADDING);
  box.left = midX - halfWidth;
  box.top = midY - halfHeight;
  box.right = midX + halfWidth;
  box.bottom = midY + halfHeight;
  return box;
}
