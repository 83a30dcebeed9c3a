// The balls' straight paths through a stretch of the tick, and the box around each.
import type { Rect } from "../../math/rect.ts";
import { arena } from "./arena.ts";

/** A box is padded by this fraction of its ball's radius, position and speed, so rounding never hides a contact. */
export const PADDING = 1e-11;

/**
 * By entity id: each ball's Position, Velocity and Radius, and the time of the tick at which that Position holds.
 * `indexTable` fills them, and may enlarge `r`. During an exact tick, all but `r` are the live data: see loan.ts.
 */
export const paths: Record<"x" | "y" | "vx" | "vy" | "r" | "clock", Float64Array> = arena;

/** The part of the tick that the grid covers. */
export interface Stretch {
  from: number;
  to: number;
}

/** The box around a ball's path. The part before a bounce is left out, unless the stretch begins before the tick. */
export function pathBox({ from, to }: Stretch, ball: number, box: Rect): Rect {
  const { x, y, vx, vy, r, clock } = paths;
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
