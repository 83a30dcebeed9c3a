// Time of impact between a circle and a capsule that rotates about its first end.
import { type Capsule, offsetFrom } from "./capsule.ts";
import { type Body, NEVER, timeToReach } from "./impact.ts";
import { length } from "./rect.ts";
import { cos, sin } from "./trig.ts";

export function turnedBy({ x, y, x2, y2, r }: Capsule, angle: number): Capsule {
  const [c, s] = [cos(angle), sin(angle)];
  return { x, y, x2: x + (c * (x2 - x) - s * (y2 - y)), y2: y + (s * (x2 - x) + c * (y2 - y)), r };
}

/** A bound on the circle's acceleration in the capsule's frame, for the next tick or radian, whichever is sooner. */
const bendOf = (distance: number, speed: number, spin: number): number =>
  Math.abs(spin) * (3 * speed + Math.abs(spin) * distance);

/** A circle that the capsule sweeps along makes tiny hops, each about this fraction of a tick or of a radian. */
const HOP = 0.01;

/**
 * The least speed at which a circle must separate from a turning capsule. If it left at the surface's own speed, the
 * surface could catch up at once and hit it infinitely often. `distance` is from the pivot to the circle.
 */
export const leastParting = (distance: number, speed: number, spin: number): number =>
  (bendOf(distance, speed, spin) * HOP) / Math.max(1, Math.abs(spin)) / 2;

/** A gap below this fraction of the sum of the radii counts as touching. */
const TOUCH = 1e-10;

/**
 * The time at which a circle hits the turning capsule, or NEVER if not by `limit`. There is no closed form, so this
 * uses conservative advancement: it repeatedly steps ahead by a time in which the gap cannot close.
 */
export function timeToTurningCapsule({ x, y, vx, vy, r }: Body, capsule: Capsule, spin: number, limit: number): number {
  const [startX, startY, speed] = [x - capsule.x, y - capsule.y, length(vx, vy)];
  const arm = { x: 0, y: 0, x2: capsule.x2 - capsule.x, y2: capsule.y2 - capsule.y, r: capsule.r };
  const reach = r + capsule.r;
  const swept = 1.001 * (length(arm.x2, arm.y2) + reach);
  let time = length(startX, startY) > swept ? timeToReach(startX, startY, vx, vy, swept) : 0;
  while (time <= limit) {
    const [px, py] = [startX + vx * time, startY + vy * time];
    const fromPivot = length(px, py);
    if (fromPivot > swept && px * vx + py * vy >= 0) return NEVER;
    const offset = offsetFrom(time === 0 ? arm : turnedBy(arm, spin * time), px, py);
    const distance = length(offset.x, offset.y);
    // A centre exactly on the segment has no contact normal.
    if (distance === 0) return NEVER;
    const parting = (offset.x * (vx + spin * py) + offset.y * (vy - spin * px)) / distance;
    const gap = Math.max(distance - reach, 0);
    if (gap <= TOUCH * reach && parting < leastParting(fromPivot, speed, spin) / 2) return time;

    // The gap is at least gap + parting·t - bend·t²/2, since the distance to a convex shape is convex.
    const bend = bendOf(fromPivot, speed, spin);
    const root = Math.sqrt(parting * parting + 2 * bend * gap);
    const safe = parting < 0 ? (2 * gap) / (root - parting) : (parting + root) / bend;
    const next = time + Math.min(safe, 1 / Math.abs(spin));
    // If the step is lost to rounding, the two are as close to touching as a floating-point time can express.
    if (next === time && parting < 0) return time;
    time = Math.max(next, time * (1 + 1e-15));
  }
  return NEVER;
}
