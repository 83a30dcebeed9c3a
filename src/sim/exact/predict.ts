// When a ball will next meet a ball, a wall or a pocket, if all fly straight on.

import { timeToCapsule } from "../../math/capsule.ts";
import { createBody, SLOWEST_APPROACH, timeToReach, timeToRect } from "../../math/impact.ts";
import { emptyRect, length } from "../../math/rect.ts";
import { railCapsule, wallRect } from "../bodies.ts";
import { pairsOf, sweptBox, wallsNear } from "../grid/broadPhase.ts";
import { closingPairs } from "../grid/lines.ts";
import type { Results } from "../grid/results.ts";
import { isRail, obstacleBox, obstacleVelocity } from "../obstacles.ts";
import { isCovered } from "../seam.ts";
import { HELD_X, HELD_Y } from "../tick.ts";
import type { World } from "../world.ts";
import { BALL, earlier, enqueue, POCKET, type Prediction, type Sweep, WALL } from "./sweep.ts";

// Reused, so that the inner loops allocate nothing.
const body = createBody();
const rect = emptyRect();
const side = { sideX: 0, sideY: 0 };

/** For pairs from the broad phase. */
export function predictPairs(sweep: Sweep, { ids, count }: Results): void {
  for (let from = 0, to = 0; from < count; from = to) {
    while (to < count && ids[to] === ids[from]) to += 2;
    predictAmong(sweep, ids[from], ids, from + 1, to);
  }
}

export const predictBalls = (sweep: Sweep, ball: number): void =>
  predictPairs(sweep, pairsOf(sweep.world, ball, closingPairs));

/** Queues the earliest contact of ball `a` with every other one in a slice of `ids`. */
function predictAmong(sweep: Sweep, a: number, ids: Int32Array, from: number, to: number): void {
  const { x, y, vx, vy, r, clock, held, sunk } = sweep;
  const vxA = held[a] & HELD_X ? 0 : vx[a];
  const vyA = held[a] & HELD_Y ? 0 : vy[a];
  let best: Prediction | undefined;
  for (let i = from; i < to; i += 2) {
    const b = ids[i];
    const vxB = held[b] & HELD_X ? 0 : vx[b];
    const vyB = held[b] & HELD_Y ? 0 : vy[b];
    // Worked out from the later of the two clocks, so the answer does not depend on when it is asked.
    const now = Math.max(clock[a], clock[b]);
    const dx = x[a] + vxA * (now - clock[a]) - (x[b] + vxB * (now - clock[b]));
    const dy = y[a] + vyA * (now - clock[a]) - (y[b] + vyB * (now - clock[b]));
    const speeds = Math.abs(dx) * (Math.abs(vxA) + Math.abs(vxB)) + Math.abs(dy) * (Math.abs(vyA) + Math.abs(vyB));
    if (dx * (vxB - vxA) + dy * (vyB - vyA) <= speeds * SLOWEST_APPROACH) continue;
    const time = now + timeToReach(dx, dy, vxA - vxB, vyA - vyB, r[a] + r[b]);
    if (time <= 1 && !(sunk.size > 0 && (sunk.has(a) || sunk.has(b)))) best = earlier(sweep, best, time, BALL, a, b);
  }
  enqueue(sweep, best);
}

export function predictWalls(sweep: Sweep, ball: number): void {
  const { world } = sweep;
  const near = wallsNear(world, sweptBox(world, ball));
  if (near.count === 0) return;
  let best: Prediction | undefined;
  for (let i = 0; i < near.count; i++) {
    const wall = near.ids[i];
    const isPlain = !isRail(world, wall) && !world.tick.movesUntil.has(wall);
    readMotion(world, ball);
    const start = isPlain ? world.tick.clock[ball] : enterFrameOf(world, ball, wall);
    const flight = isRail(world, wall)
      ? timeToCapsule(body, railCapsule(world, wall))
      : timeToRect(body, isPlain ? wallRect(world, wall, rect) : obstacleBox(world, wall, start, rect), side);
    const next = earlier(sweep, best, start + flight, WALL, ball, wall);
    if (!next || next === best || !(isRail(world, wall) || isRealHit(world, flight, isPlain ? near : undefined)))
      continue;
    best = next;
    best.sideX = side.sideX | 0;
    best.sideY = side.sideY | 0;
  }
  enqueue(sweep, best);
}

/** Makes `body` the ball as seen from a wall that moves or has halted, and returns the time at which that holds. */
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

/** Whether `body` truly hits that `side` of `rect`: a corner may be only grazed, and either may lie in a seam. */
function isRealHit(world: World, flight: number, near?: Results): boolean {
  const x = side.sideX ? (side.sideX < 0 ? rect.left : rect.right) : body.x + body.vx * flight;
  const y = side.sideY ? (side.sideY < 0 ? rect.top : rect.bottom) : body.y + body.vy * flight;
  if (side.sideX && side.sideY) {
    const approachX = (x - body.x) * body.vx;
    const approachY = (y - body.y) * body.vy;
    if (approachX + approachY <= (Math.abs(approachX) + Math.abs(approachY)) * SLOWEST_APPROACH) return false;
  }
  return !near || !isCovered(world, { x, y }, side, near);
}

export function predictPocket(sweep: Sweep, ball: number, pocket: number): void {
  const { world } = sweep;
  const { Position, Pocket } = world.components;
  readMotion(world, ball);
  const x = body.x - Position.x[pocket];
  const y = body.y - Position.y[pocket];
  const radius = Pocket.radius[pocket];
  const flight = length(x, y) <= radius ? 0 : timeToReach(x, y, body.vx, body.vy, radius);
  enqueue(sweep, earlier(sweep, undefined, world.tick.clock[ball] + flight, POCKET, ball, pocket));
}

function readMotion({ components: { Position, Velocity, Radius }, tick: { held } }: World, ball: number): void {
  body.x = Position.x[ball];
  body.y = Position.y[ball];
  body.vx = held[ball] & HELD_X ? 0 : Velocity.x[ball];
  body.vy = held[ball] & HELD_Y ? 0 : Velocity.y[ball];
  body.r = Radius.value[ball];
}
