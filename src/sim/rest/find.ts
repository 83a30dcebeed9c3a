// Finds the resting contacts. An inelastic contact rests if the bodies are near, and so slow that the force pressing
// them together would soon end their bounces. An elastic contact rests only if the bodies touch and are still.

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

/** The skin is the gap kept between resting bodies, as a fraction of a radius. It absorbs the solver's errors. */
export const SKIN = 0.02;

/**
 * An impact on a pile of this many balls would set off thousands of bounces. So a contact with one of its balls rests
 * as soon as it would close within the tick, and the solver absorbs the impact.
 */
const HUGE_PILE = 100;

/**
 * Absorbing an impact deflects the balls around it, which could then hit neighbours that were not in their way. So in a
 * huge pile a pair also rests if it is within this many radii, and within this many ticks at its relative speed.
 */
const NEARBY = 2;

/** Errors are larger inside a huge pile, so a ball that presses on INSIDE_PILE or more others gets a thicker skin. */
const PILE_SKIN = 0.1;
const INSIDE_PILE = 2;

/** In a large pile, a ball that presses on this many others absorbs an impact without bouncing. */
const HELD_FAST = 2;

/** A contact is near if this many ticks of gravity could close it. */
const NEAR_TICKS = 3;

/** The speeds below which an elastic and an inelastic contact count as still, in multiples of `gravity`. */
const STILL = 1e-9;
const AS_GOOD_AS_STILL = 0.001;

const hasOwnSurfaces = ({ tick }: World): boolean => tick.hasFriction || tick.hasOwnRestitution;

export const marginOf = (world: World, r: number): number => SKIN * r + Math.min(NEAR_TICKS * world.tick.gravity, r);

/** Fills `found`, in no order and perhaps with duplicates. Yields between slices of the work. */
export function* findSupports(world: World, { found, scratch }: Pile): Generator<void, void> {
  const piles = readPiles(world, scratch);
  indexTable(world, 0, piles.largest >= HUGE_PILE ? 1 : 0, 1 + SKIN, NEAR_TICKS * world.tick.gravity);
  found.count = 0;
  for (const ball of ballsNearWalls(world, ballsOf(world))) addObstacleSupports(world, piles, ball, found);
  // If nothing holds up any ball and all are elastic, they fall alike, so no pair is pressed together.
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

/** Whether the two balls are on course to meet within the tick. */
function willMeet(world: World, a: number, b: number): boolean {
  const { x, y, vx, vy } = paths;
  const reach = (1 + SKIN) * (world.components.Radius.value[a] + world.components.Radius.value[b]);
  return timeToReach(x[a] - x[b], y[a] - y[b], vx[a] - vx[b], vy[a] - vy[b], reach) <= 1;
}

/** Conservative: any wall or rail counts if its box intersects the box around the two centres. */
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

/** The acceleration that presses the two bodies together, capped at that of gravity. */
function pressing({ tick: { gravity, pull, pileSize } }: World, { held }: Piles, support: Support): number {
  const { ball, other, isBall, nx, ny } = support;
  if (Math.max(pileSize[ball], pileSize[other]) >= LARGE_PILE) return gravity;
  const mine = held.get(ball) ?? FREE;
  if (mine.by.includes(other)) return gravity;
  // Gravity cancels out between two balls, so it counts only against an obstacle.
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
    // Velocity already includes half of this tick's gravity, which is taken out again here.
    const approach = support.wallSpeed - nx * (Velocity.x[ball] - pull.x / 2) - ny * (Velocity.y[ball] - pull.y / 2);
    const isHeldFast = support.skin > 0 && touch.wallSpeed === 0 && pileSize[ball] >= HUGE_PILE;
    if (isHeldFast || rests(world, piles, support, approach, r)) addSupport(found, support);
  }
}
