import { type Body, NEVER, timeToReach } from "./impact.ts";
import { clamp, emptyRect, length, type Point, type Rect } from "./rect.ts";

/** All points within `r` of a segment. If the two ends coincide, the capsule is a disc. */
export interface Capsule {
  x: number;
  y: number;
  x2: number;
  y2: number;
  r: number;
}

/** An approach speed below this fraction of the whole speed is rounding error: the circle is only sliding. */
export const SLIDING = 1e-12;

export function capsuleBox({ x, y, x2, y2, r }: Capsule, out: Rect = emptyRect()): Rect {
  out.left = Math.min(x, x2) - r;
  out.top = Math.min(y, y2) - r;
  out.right = Math.max(x, x2) + r;
  out.bottom = Math.max(y, y2) + r;
  return out;
}

export function capsuleBetween(from: Capsule, to: Capsule, share: number): Capsule {
  const mix = (key: keyof Capsule): number => to[key] + (from[key] - to[key]) * (1 - share);
  return { x: mix("x"), y: mix("y"), x2: mix("x2"), y2: mix("y2"), r: to.r };
}

/** The vector from the nearest point of the segment to (px, py). */
export function offsetFrom({ x, y, x2, y2 }: Capsule, px: number, py: number): Point {
  const [dx, dy] = [x2 - x, y2 - y];
  const lengthSquared = dx * dx + dy * dy;
  const along = (px - x) * dx + (py - y) * dy;
  if (along <= 0) return { x: px - x, y: py - y };
  if (along >= lengthSquared) return { x: px - x2, y: py - y2 };
  // Built from the segment's perpendicular, so that rounding cannot tilt the normal from one point to the next.
  const across = ((py - y) * dx - (px - x) * dy) / lengthSquared;
  return { x: -dy * across, y: dx * across };
}

export function distanceToCapsule(capsule: Capsule, x: number, y: number): number {
  const offset = offsetFrom(capsule, x, y);
  return length(offset.x, offset.y) - capsule.r;
}

/** The time at which a circle hits a capsule, or NEVER. It is 0 if they already touch and are approaching. */
export function timeToCapsule({ x, y, vx, vy, r }: Body, capsule: Capsule): number {
  const reach = r + capsule.r;
  const offset = offsetFrom(capsule, x, y);
  const distance = length(offset.x, offset.y);
  // A capsule is convex, so a circle that is not approaching it now never will.
  if (-(offset.x * vx + offset.y * vy) <= SLIDING * distance * length(vx, vy)) return NEVER;
  if (distance <= reach) return 0;

  const [dx, dy] = [capsule.x2 - capsule.x, capsule.y2 - capsule.y];
  const [px, py] = [x - capsule.x, y - capsule.y];
  const across = py * dx - px * dy;
  const closing = (vx * dy - vy * dx) * Math.sign(across);
  const time = clamp((Math.abs(across) - reach * length(dx, dy)) / closing, 0, NEVER);
  const along = (px + vx * time) * dx + (py + vy * time) * dy;
  if (closing > 0 && along >= 0 && along <= dx * dx + dy * dy) return time;
  return Math.min(timeToReach(px, py, vx, vy, reach), timeToReach(x - capsule.x2, y - capsule.y2, vx, vy, reach));
}

const MAX_PIECES = 64;

/** Covers the capsule with a chain of small boxes, which fit a slanted one more tightly than its bounding box. */
export function capsulePieces({ x, y, x2, y2, r }: Capsule): Rect[] {
  const [dx, dy] = [x2 - x, y2 - y];
  const count = clamp(Math.ceil(Math.min(Math.abs(dx), Math.abs(dy)) / r), 1, MAX_PIECES);
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [i / count, (i + 1) / count];
    return capsuleBox({ x: x + dx * from, y: y + dy * from, x2: x + dx * to, y2: y + dy * to, r });
  });
}
