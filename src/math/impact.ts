import { clamp, type Rect } from "./rect.ts";

export const NEVER = Infinity;

/** Relative tolerance on squared distances. A smaller gap counts as touching, and a shallower graze as a miss. */
const ROUNDING = 1e-12;

/** An approach below this fraction of the speeds is rounding error. Bouncing on it would repeat for ever. */
export const SLOWEST_APPROACH = 2e-15;

/** A circle in uniform motion. */
export interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
  r: number;
}

/** A class, so that V8 gives it its own hidden class. See `Box` in rect.ts. */
class Circle implements Body {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  r = 0.5;
}

/** A scratch Body, for a hot loop to reuse instead of allocating. */
export const createBody = (): Body => new Circle();

/** Where a rectangle is hit: -1 is left or top, and 1 is right or bottom. A face sets one field, a corner both. */
export interface Side {
  sideX: number;
  sideY: number;
}

/** The time at which a point comes within `reach` of the origin, or NEVER. 0 if it is in reach and approaching. */
export function timeToReach(x: number, y: number, vx: number, vy: number, reach: number): number {
  const approach = -(x * vx + y * vy);
  const reachSquared = reach * reach;
  const miss = x * vy - y * vx;
  const speedSquared = vx * vx + vy * vy;
  // This form of the discriminant keeps its precision when the distance is far larger than the reach.
  const discriminant = speedSquared * reachSquared - miss * miss;
  if (approach <= 0 || discriminant <= speedSquared * reachSquared * ROUNDING) return NEVER;
  const gap = x * x + y * y - reachSquared;
  return gap <= reachSquared * ROUNDING ? 0 : gap / (approach + Math.sqrt(discriminant));
}

/** Returns 0 if `timeToReach` is sure to exceed `time`, else 1. Branch-free, as branches here would mispredict. */
export function mayReach(x: number, y: number, vx: number, vy: number, reach: number, time: number): number {
  const reachSquared = 1.000001 * reach * reach;
  const miss = x * vy - y * vx;
  // Within `time`, the squared distance can shrink by at most 2 · time · -(position · velocity).
  const isCloseEnough = x * x + y * y - reachSquared <= -2.01 * (x * vx + y * vy) * (time + ROUNDING);
  return +isCloseEnough & +(miss * miss <= reachSquared * (vx * vx + vy * vy));
}

/** When a point moving along one axis enters [min, max]. Negative if that lies in the past. */
export function timeToEnter(position: number, velocity: number, min: number, max: number): number {
  if (velocity === 0) return position >= min && position <= max ? -NEVER : NEVER;
  return ((velocity > 0 ? min : max) - position) / velocity;
}

/** When a point moving along one axis leaves [min, max]. */
export const timeToLeave = (position: number, velocity: number, min: number, max: number): number =>
  -timeToEnter(position, -velocity, min, max);

/** The time at which a circle hits a rectangle, or NEVER. The face or corner that it hits is written to `hit`. */
export function timeToRect({ x, y, vx, vy, r }: Body, rect: Rect, hit: Side): number {
  const { left, top, right, bottom } = rect;
  const enterX = timeToEnter(x, vx, left - r, right + r);
  const enterY = timeToEnter(y, vy, top - r, bottom + r);
  const time = Math.max(enterX, enterY, 0);
  if (time > Math.min(timeToLeave(x, vx, left - r, right + r), timeToLeave(y, vy, top - r, bottom + r))) return NEVER;

  hit.sideX = time === enterX ? -Math.sign(vx) : sideOf(x + vx * time, left, right);
  hit.sideY = time === enterY ? -Math.sign(vy) : sideOf(y + vy * time, top, bottom);
  if (hit.sideX && hit.sideY) {
    return timeToReach(x - (hit.sideX < 0 ? left : right), y - (hit.sideY < 0 ? top : bottom), vx, vy, r);
  }
  if (!hit.sideX && !hit.sideY) nearestFace(x, y, rect, hit);
  return hit.sideX * vx + hit.sideY * vy < 0 ? time : NEVER;
}

const sideOf = (position: number, min: number, max: number): number => Math.sign(position - clamp(position, min, max));

/** Writes the nearest face to `hit`. A circle whose centre is inside the rectangle leaves by that face. */
function nearestFace(x: number, y: number, rect: Rect, hit: Side): void {
  const [toLeft, toRight, toTop, toBottom] = [x - rect.left, rect.right - x, y - rect.top, rect.bottom - y];
  if (Math.min(toLeft, toRight) <= Math.min(toTop, toBottom)) hit.sideX = Math.sign(toLeft - toRight);
  else hit.sideY = Math.sign(toTop - toBottom);
}
