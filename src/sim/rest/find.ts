// Which contacts rest: those that are near and inelastic, and so slow that what presses them together would soon end their
// bounces. An elastic one rests only if it touches and is still.

import { timeToReach } from "../../math/impact.ts";
import { emptyRect, intersects, length } from "../../math/rect.ts";
import { isSoft, RESTING_TICKS } from "../gravity.ts";
import { ballPairs, indexTable } from "../grid/broadPhase.ts";
import { paths } from "../grid/paths.ts";
import type { Pairs } from "../grid/results.ts";
import { ballsNearWalls, sweptWall, wallsNear } from "../grid/walls.ts";
import { mayCollide } from "../mayCollide.ts";
import { ballsOf } from "../queries.ts";
import { OVERLAPPING, surfacesNear, TOUCHING } from "../surfaces.ts";
import type { World } from "../world.ts";
import type { Pile } from "./layout.ts";
import { LARGE_PILE, type Piles, readPiles } from "./piles.ts";
import { addSupport, type Support, type Supports } from "./supports.ts";

/** Resting bodies stay up to this share of a radius apart, so that the solver's errors stay within the gap. */
export const SKIN = 0.02;

/**
 * A blow would ring on in a huge pile for thousands of bounces. So a contact with one of its balls rests as soon as it
 * would close within the tick, and the solver takes the blow.
 */
const HUGE_PILE = 100;

/**
 * The solver then turns the balls around the blow, and they would bounce off neighbours that were not in their way before.
 * So a pair counts too if it is within this many radii, and this many ticks of its relative speed.
 */
const NEARBY = 2;

/** The errors are larger inside such a pile: around a ball that has this many loaded contacts with others. */
const PILE_SKIN = 0.1;
const INSIDE_PILE = 2;

/** In a large pile, a ball with this many is held fast, and takes a blow without a bounce. */
const HELD_FAST = 2;

/** A contact is near if this many ticks of gravity could close it. */
const NEAR_TICKS = 3;

/** In ticks of gravity: an elastic contact is still below the first speed, and an inelastic one below the second. */
const STILL = 1e-9;
const AS_GOOD_AS_STILL = 0.001;

const hasOwnSurfaces = ({ tick }: World): boolean => tick.hasFriction || tick.hasOwnRestitution;

export const marginOf = (world: World, r: number): number => SKIN * r + Math.min(NEAR_TICKS * world.tick.gravity, r);

/** Fills `found`, and yields between slices of the work. The contacts come in no order, and one may come twice. */
export function* findSupports(world: World, { found, scratch }: Pile): Generator<void, void> {
  const piles = readPiles(world, scratch);
  indexTable(world, 0, piles.largest >= HUGE_PILE ? 1 : 0, 1 + SKIN, NEAR_TICKS * world.tick.gravity);
  found.count = 0;
  for (const ball of ballsNearWalls(world, ballsOf(world))) addObstacleSupports(world, piles, ball, found);
  // Elastic balls that nothing holds up all fall alike.
  if (found.count === 0 && !isSoft(world) && !hasOwnSurfaces(world) && !world.tick.hasSleepers) return;
  for (const pairs of ballPairs(world)) {
    addBallSupports(world, piles, pairs, found);
    yield;
  }
}

// Reused, so that the inner loops allocate nothing.
const support: Support = { ball: 0, other: 0, isBall: true, nx: 0.5, ny: 0.5, gap: 0.5, wallSpeed: 0.5, skin: 0.5 };
const between = emptyRect();

function addBallSupports(world: World, piles: Piles, { firsts, ids, count }: Pairs, found: Supports): void {
  const { leaning, isSoft: isSoftBall } = piles;
  const { x, y, vx, vy } = paths;
  const radii = world.components.Radius.value;
  const serials = world.serial.value;
  const { pileSize, gravity } = world.tick;
  for (let i = 0; i < count; i++) {
    const isFirstEarlier = serials[firsts[i]] < serials[ids[i]];
    const ball = isFirstEarlier ? firsts[i] : ids[i];
    const other = isFirstEarlier ? ids[i] : firsts[i];
    const dx = x[ball] - x[other];
    const dy = y[ball] - y[other];
    const distance = length(dx, dy);
    const gap = distance - radii[ball] - radii[other];
    const r = Math.min(radii[ball], radii[other]);
    const nx = dx / distance;
    const ny = dy / distance;
    const approach = nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]);
    const size = Math.max(pileSize[ball], pileSize[other]);
    const excess = gap - marginOf(world, r);
    if (excess > 0) {
      if (size < HUGE_PILE) continue;
      const isNearby = excess < NEARBY * Math.min(r, length(vx[other] - vx[ball], vy[other] - vy[ball]));
      if (!(isNearby || (approach > excess && willMeet(world, ball, other))) || isWallBetween(world, ball, other))
        continue;
    }
    if (!mayCollide(world, ball, other)) continue;
    if (gap < -OVERLAPPING * r) world.tick.overlapping.add(ball);
    if (distance === 0) continue;
    const neighbours = Math.max(leaning[ball], leaning[other]);
    const isInelastic =
      (isSoftBall[ball] | isSoftBall[other]) > 0 || (hasOwnSurfaces(world) && isSoft(world, ball, other));
    const isHeldFast = isInelastic && (size >= HUGE_PILE || (neighbours >= HELD_FAST && size >= LARGE_PILE));
    if (!isHeldFast && approach >= RESTING_TICKS * gravity) continue;
    support.ball = ball;
    support.other = other;
    support.isBall = true;
    support.nx = nx;
    support.ny = ny;
    support.gap = gap;
    support.skin = isInelastic ? r * (neighbours >= INSIDE_PILE && size >= HUGE_PILE ? PILE_SKIN : SKIN) : 0;
    support.wallSpeed = 0;
    if (isHeldFast || rests(world, piles, support, approach, r)) addSupport(found, support);
  }
}

/** Whether they are on course to meet within the tick. */
function willMeet(world: World, a: number, b: number): boolean {
  const { x, y, vx, vy } = paths;
  const reach = (1 + SKIN) * (world.components.Radius.value[a] + world.components.Radius.value[b]);
  return timeToReach(x[a] - x[b], y[a] - y[b], vx[a] - vx[b], vy[a] - vy[b], reach) <= 1;
}

/** It errs on the safe side: any wall or rail counts whose box meets the box around the two centres. */
function isWallBetween(world: World, a: number, b: number): boolean {
  const { x, y } = paths;
  between.left = Math.min(x[a], x[b]);
  between.top = Math.min(y[a], y[b]);
  between.right = Math.max(x[a], x[b]);
  between.bottom = Math.max(y[a], y[b]);
  const { ids, count } = wallsNear(world, between);
  for (let i = 0; i < count; i++) if (intersects(sweptWall(world, ids[i]), between)) return true;
  return false;
}

function rests(world: World, piles: Piles, support: Support, approach: number, r: number): boolean {
  const { gravity } = world.tick;
  if (support.skin === 0) return support.gap < TOUCHING * r && Math.abs(approach) < STILL * gravity;
  return approach < Math.max(RESTING_TICKS * pressing(world, piles, support), AS_GOOD_AS_STILL * gravity);
}

const FREE = { by: [] as number[], x: 0, y: 0 };

/** The acceleration with which the two are being driven together, up to that of gravity. */
function pressing({ tick: { gravity, pull, pileSize } }: World, { held }: Piles, support: Support): number {
  const { ball, other, isBall, nx, ny } = support;
  if (Math.max(pileSize[ball], pileSize[other]) >= LARGE_PILE) return gravity;
  const mine = held.get(ball) ?? FREE;
  if (mine.by.includes(other)) return gravity;
  // Gravity pulls two balls alike.
  const its = isBall ? (held.get(other) ?? FREE) : { x: -pull.x, y: -pull.y };
  return Math.min(nx * (its.x - mine.x) + ny * (its.y - mine.y), gravity);
}

function addObstacleSupports(world: World, piles: Piles, ball: number, found: Supports): void {
  const { Position, Velocity, Radius } = world.components;
  const { pull, motions, pileSize, overlapping } = world.tick;
  const r = Radius.value[ball];
  for (const touch of surfacesNear(
    world,
    ball,
    Position.x[ball],
    Position.y[ball],
    marginOf(world, r),
    0,
    overlapping,
  )) {
    const { other, nx, ny } = touch;
    support.ball = ball;
    support.other = other;
    support.isBall = false;
    support.nx = nx;
    support.ny = ny;
    support.gap = touch.gap;
    support.skin = isSoft(world, ball, other) ? SKIN * r : 0;
    support.wallSpeed = touch.wallSpeed * Math.min(motions.get(other)?.until ?? 0, 1);
    // The velocity has half of gravity in it already.
    const approach = support.wallSpeed - nx * (Velocity.x[ball] - pull.x / 2) - ny * (Velocity.y[ball] - pull.y / 2);
    const isHeldFast = support.skin > 0 && touch.wallSpeed === 0 && pileSize[ball] >= HUGE_PILE;
    if (isHeldFast || rests(world, piles, support, approach, r)) addSupport(found, support);
  }
}
