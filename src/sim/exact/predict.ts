// Predicts when a ball will next meet a ball, a wall or a pocket, if everything keeps its velocity.

import { timeToCapsule } from "../../math/capsule.ts";
import { createBody, mayReach, SLOWEST_APPROACH, timeToReach, timeToRect } from "../../math/impact.ts";
import { emptyRect, length, type Rect } from "../../math/rect.ts";
import { timeToTurningCapsule } from "../../math/turning.ts";
import { wallRect } from "../bodies.ts";
import { neighboursOf, pathOf } from "../grid/broadPhase.ts";
import { paths } from "../grid/paths.ts";
import type { Place } from "../grid/place.ts";
import type { Found, Pairs } from "../grid/results.ts";
import { wallsNear } from "../grid/walls.ts";
import { mayCollide } from "../mayCollide.ts";
import { capsuleAt, isRail, isSwinging, obstacleBox, obstacleVelocity } from "../obstacles.ts";
import { isCovered } from "../seam.ts";
import type { World } from "../world.ts";
import { BALL, earlier, enqueue, POCKET, type Prediction, type Sweep, WALL } from "./sweep.ts";

// Reused, so that the inner loops allocate nothing.
const body = createBody();
const rect = emptyRect();
const side = { sideX: 0, sideY: 0 };

/** Excludes the bodies that a jammed ball slides along, because only rounding error could make it hit them. */
const mayMeet = ({ world, jams }: Sweep, ball: number, other: number): boolean =>
  mayCollide(world, ball, other) && !(jams.size > 0 && jams.get(ball)?.touching.includes(other));

/** Queues the earliest contact of each pair's first ball. */
export function predictPairs(sweep: Sweep, pairs: Pairs): void {
  if (sweep.stretch.from === 0) keepClosing(pairs, sweep.stretch.to);
  const { firsts, ids, count } = pairs;
  for (let i = 0; i < count; ) {
    const ball = firsts[i];
    let best: Prediction | undefined;
    for (; i < count && firsts[i] === ball; i++) best = earlierMeeting(sweep, best, ball, ids[i]);
    enqueue(sweep, best);
  }
}

/** Cheaply drops pairs that cannot meet by `to`: seven in eight, in a gas. Valid only while all clocks are at 0. */
function keepClosing(pairs: Pairs, to: number): void {
  const { x, y, vx, vy, r } = paths;
  const { firsts, ids, count } = pairs;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const a = firsts[i];
    const b = ids[i];
    firsts[kept] = a;
    ids[kept] = b;
    kept += mayReach(x[a] - x[b], y[a] - y[b], vx[a] - vx[b], vy[a] - vy[b], r[a] + r[b], to);
  }
  pairs.count = kept;
}

export function predictBalls(sweep: Sweep, ball: number, path: Place): void {
  const { ids, count } = neighboursOf(sweep.world, ball, path);
  let best: Prediction | undefined;
  for (let i = 0; i < count; i++) best = earlierMeeting(sweep, best, ball, ids[i]);
  enqueue(sweep, best);
}

function earlierMeeting(sweep: Sweep, best: Prediction | undefined, a: number, b: number): Prediction | undefined {
  const { x, y, vx, vy, r, clock } = paths;
  const { to } = sweep.stretch;
  const vxA = vx[a];
  const vyA = vy[a];
  const vxB = vx[b];
  const vyB = vy[b];
  const clockA = clock[a];
  const clockB = clock[b];
  // Worked out from the later of the two clocks, so the answer does not depend on when it is asked.
  const now = Math.max(clockA, clockB);
  const dx = x[a] + vxA * (now - clockA) - (x[b] + vxB * (now - clockB));
  const dy = y[a] + vyA * (now - clockA) - (y[b] + vyB * (now - clockB));
  const reach = r[a] + r[b];
  if (!mayReach(dx, dy, vxA - vxB, vyA - vyB, reach, to - now)) return best;
  const speeds = Math.abs(dx) * (Math.abs(vxA) + Math.abs(vxB)) + Math.abs(dy) * (Math.abs(vyA) + Math.abs(vyB));
  if (dx * (vxB - vxA) + dy * (vyB - vyA) <= speeds * SLOWEST_APPROACH) return best;
  const time = now + timeToReach(dx, dy, vxA - vxB, vyA - vyB, reach);
  if (time > to || !mayMeet(sweep, a, b)) return best;
  return earlier(sweep, best, time, BALL, a, b);
}

export function predictWalls(sweep: Sweep, ball: number, path: Rect = pathOf(sweep.world, ball)): void {
  const { world } = sweep;
  const near = wallsNear(world, path);
  if (near.count === 0) return;
  let best: Prediction | undefined;
  for (let i = 0; i < near.count; i++) {
    const wall = near.ids[i];
    if (!mayMeet(sweep, ball, wall)) continue;
    const isRound = isRail(world, wall);
    const isPlain = !isRound && !world.tick.motions.has(wall);
    readMotion(ball);
    const start = isPlain ? paths.clock[ball] : enterFrameOf(world, ball, wall);
    const flight = isRound
      ? timeToRail(world, wall, start)
      : timeToRect(body, isPlain ? wallRect(world, wall, rect) : obstacleBox(world, wall, start, rect), side);
    const next = earlier(sweep, best, start + flight, WALL, ball, wall);
    if (!next || next === best || !(isRound || isRealHit(world, ball, flight, isPlain ? near : undefined))) continue;
    best = next;
    best.sideX = side.sideX | 0;
    best.sideY = side.sideY | 0;
  }
  enqueue(sweep, best);
}

function timeToRail(world: World, rail: number, start: number): number {
  const [capsule, motion] = [capsuleAt(world, rail, start), obstacleVelocity(world, rail, start)];
  return isSwinging(motion)
    ? timeToTurningCapsule(body, capsule, motion.spin, 1 - start)
    : timeToCapsule(body, capsule);
}

/** Puts `body` in the frame of a wall that moves or has halted. Returns the time at which its position holds. */
function enterFrameOf(world: World, ball: number, wall: number): number {
  const { clock } = world.tick;
  const now = Math.max(clock[ball], clock[wall]);
  const { x, y } = obstacleVelocity(world, wall, now);
  body.x += body.vx * (now - clock[ball]);
  body.y += body.vy * (now - clock[ball]);
  body.vx -= x;
  body.vy -= y;
  return now;
}

/** Whether the hit on `side` of `rect` counts. A grazed corner does not, nor does a spot hidden in a seam. */
function isRealHit(world: World, ball: number, flight: number, near?: Found): boolean {
  const x = side.sideX ? (side.sideX < 0 ? rect.left : rect.right) : body.x + body.vx * flight;
  const y = side.sideY ? (side.sideY < 0 ? rect.top : rect.bottom) : body.y + body.vy * flight;
  if (side.sideX && side.sideY) {
    const approachX = (x - body.x) * body.vx;
    const approachY = (y - body.y) * body.vy;
    if (approachX + approachY <= (Math.abs(approachX) + Math.abs(approachY)) * SLOWEST_APPROACH) return false;
  }
  return !near || !isCovered(world, ball, { x, y }, side, near);
}

export function predictPocket(sweep: Sweep, ball: number, pocket: number): void {
  const { world } = sweep;
  const { Position, Pocket } = world.components;
  if (!mayCollide(world, ball, pocket)) return;
  readMotion(ball);
  const x = body.x - Position.x[pocket];
  const y = body.y - Position.y[pocket];
  const radius = Pocket.radius[pocket];
  const flight = length(x, y) <= radius ? 0 : timeToReach(x, y, body.vx, body.vy, radius);
  enqueue(sweep, earlier(sweep, undefined, paths.clock[ball] + flight, POCKET, ball, pocket));
}

function readMotion(ball: number): void {
  body.x = paths.x[ball];
  body.y = paths.y[ball];
  body.vx = paths.vx[ball];
  body.vy = paths.vy[ball];
  body.r = paths.r[ball];
}
