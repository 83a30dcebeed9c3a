// A capsule that turns about its first end.
import { type Capsule, offsetFrom } from "./capsule.ts";
import { type Body, NEVER, timeToReach } from "./impact.ts";
import { length } from "./rect.ts";
import { cos, sin } from "./trig.ts";

export function turnedBy({ x, y, x2, y2, r }: Capsule, angle: number): Capsule {
  const [c, s] = [cos(angle), sin(angle)];
  return { x, y, x2: x + (c * (x2 - x) - s * (y2 - y)), y2: y + (s * (x2 - x) + c * (y2 - y)), r };
}

/** The most that the circle's path can bend, as seen from the capsule, within a tick or a radian of turning. */
const bendOf = (distance: number, speed: number, spin: number): number =>
  Math.abs(spin) * (3 * speed + Math.abs(spin) * distance);

/** A circle that is being swept along meets the capsule about once in this share of a tick, or of a radian. */
const HOP = 0.01;

/**
 * A turning surface may catch up with a circle that has left it at its own speed, and so hit it infinitely often. This is
 * the small speed at which the two part at least. `distance` is the circle's from the pivot.
 */
export const leastParting = (distance: number, speed: number, spin: number): number =>
  (bendOf(distance, speed, spin) * HOP) / Math.max(1, Math.abs(spin)) / 2;

/** A gap of less than this share of the two radii is a touch. */
const TOUCH = 1e-10;

/**
 * When a circle meets the capsule, if that is by `limit`. There is no formula for it. So this steps ahead, each time by as
 * long as the gap is sure to last: conservative advancement.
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
    // A centre on the very axis has no side to be pushed to.
    if (distance === 0) return NEVER;
    const parting = (offset.x * (vx + spin * py) + offset.y * (vy - spin * px)) / distance;
    const gap = Math.max(distance - reach, 0);
    if (gap <= TOUCH * reach && parting < leastParting(fromPivot, speed, spin) / 2) return time;

    // The gap is at least gap + parting·t - bend·t²/2, since the distance to a convex shape is convex.
    const bend = bendOf(fromPivot, speed, spin);
    const root = Math.sqrt(parting * parting + 2 * bend * gap);
    const safe = parting < 0 ? (2 * gap) / (root - parting) : (parting + root) / bend;
    const next = time + Math.min(safe, 1 / Math.abs(spin));
    // A step too small to count means that the two touch, as nearly as a time can tell.
    if (next === time && parting < 0) return time;
    time = Math.max(next, time * (1 + 1e-15));
  }
  return NEVER;
}
