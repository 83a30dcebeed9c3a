// What the balls' straight lines tell: the box around a stretch of each, and which pairs are worth a closer look.
// The sieves have no branch, for a processor could not guess it.
import type { Rect } from "../../math/rect.ts";
import { ARENA } from "./arena.ts";
import { makeRoom, type Results } from "./results.ts";

/** An import is no constant to V8; this is. */
const arena = ARENA;

/** A radius is padded by this share of the ball's size, place and speed, so that rounding never hides a contact. */
const PADDING = 1e-11;

/** A box whose sides are this many of its units long could wrap all the way around a 32-bit number. */
export const VAST = 1 << 28;

/** The stretch of the tick that is asked about. */
export interface Span {
  since: number;
  to: number;
  /** Whole numbers per table unit. */
  fine: number;
}

/** Call it for a line that has just been written, with its ball's radius. */
export function padRadius(ball: number): void {
  const { lineX, lineY, lineVx, lineVy, radii } = arena;
  const sizes =
    radii[ball] + Math.abs(lineX[ball]) + Math.abs(lineY[ball]) + Math.abs(lineVx[ball]) + Math.abs(lineVy[ball]);
  radii[ball] += sizes * PADDING;
}

/** Writes the box around a line, in units of 1 / `fine`. A vast one gets its right edge before its left. */
export function stageLine(ball: number, span: Span): void {
  const { lineX, lineY, lineVx, lineVy, radii, staged } = arena;
  const halfTime = (span.to - span.since) * 0.5;
  const x = (lineX[ball] + lineVx[ball] * (span.to - halfTime)) * span.fine;
  const y = (lineY[ball] + lineVy[ball] * (span.to - halfTime)) * span.fine;
  const halfWidth = (radii[ball] + Math.abs(lineVx[ball]) * halfTime) * span.fine;
  const halfHeight = (radii[ball] + Math.abs(lineVy[ball]) * halfTime) * span.fine;
  staged[ball << 2] = x - halfWidth;
  staged[(ball << 2) | 1] = y - halfHeight;
  staged[(ball << 2) | 2] = x + halfWidth;
  staged[(ball << 2) | 3] = y + halfHeight;
  if (!(2 * (halfWidth + halfHeight) < VAST)) staged[(ball << 2) | 2] = staged[ball << 2] - 1;
}

/** The same box in table units. */
export function lineBox(ball: number, span: Span, box: Rect): Rect {
  const from = span.since;
  const to = span.to;
  const { lineX, lineY, lineVx, lineVy, radii } = arena;
  const x = lineX[ball] + (lineVx[ball] * (from + to)) / 2;
  const y = lineY[ball] + (lineVy[ball] * (from + to)) / 2;
  const halfWidth = radii[ball] + (Math.abs(lineVx[ball]) * (to - from)) / 2;
  const halfHeight = radii[ball] + (Math.abs(lineVy[ball]) * (to - from)) / 2;
  box.left = x - halfWidth;
  box.top = y - halfHeight;
  box.right = x + halfWidth;
  box.bottom = y + halfHeight;
  return box;
}

/** Takes the first `count` numbers that were found, as pairs, and adds some to the results. */
export type Sieve = (count: number, span: Span, results: Results) => void;

function keep(count: number, results: Results): void {
  const { found } = arena;
  makeRoom(results, count);
  for (let i = 0; i < count; i++) results.ids[results.count++] = found[i];
}

export const allPairs: Sieve = (count, _, results) => keep(count, results);

/** The pairs that close in fast enough, and straight enough, to meet between the two times: one in eight of a gas's. */
export const closingPairs: Sieve = (count, span, results) => {
  const from = span.since;
  const duration = span.to - from;
  const { lineX, lineY, lineVx, lineVy, radii, found } = arena;
  let kept = 0;
  for (let i = 0; i < count; i += 2) {
    const a = found[i];
    const b = found[i + 1];
    const vx = lineVx[b] - lineVx[a];
    const vy = lineVy[b] - lineVy[a];
    const dx = lineX[a] - lineX[b] - vx * from;
    const dy = lineY[a] - lineY[b] - vy * from;
    const reachSquared = 1.000001 * (radii[a] + radii[b]) * (radii[a] + radii[b]);
    const miss = dx * vy - dy * vx;
    found[kept] = a;
    found[kept + 1] = b;
    // The squared distance falls by at most twice the approach, times the time.
    const isCloseEnough = dx * dx + dy * dy - reachSquared <= 2.01 * (dx * vx + dy * vy) * duration;
    kept += (+isCloseEnough & +(miss * miss <= reachSquared * (vx * vx + vy * vy)) & +(a !== b)) << 1;
  }
  keep(kept, results);
};

/** For the lab's rules: not pairs, but each ball whose next box meets its partner's present one. */
export const collidingBalls: Sieve = (count, _, results) => {
  const { lineX, lineY, lineVx, lineVy, radii, found } = arena;
  let kept = 0;
  for (let i = 0; i < count; i += 2) {
    const a = found[i];
    const b = found[i + 1];
    const dx = lineX[a] - lineX[b];
    const dy = lineY[a] - lineY[b];
    const reach = radii[a] + radii[b];
    found[kept] = a;
    kept += +(Math.abs(dx + lineVx[a]) <= reach) & +(Math.abs(dy + lineVy[a]) <= reach) & +(a !== b);
    found[kept] = b;
    kept += +(Math.abs(dx - lineVx[b]) <= reach) & +(Math.abs(dy - lineVy[b]) <= reach) & +(a !== b);
  }
  results.checks += count;
  keep(kept, results);
};
