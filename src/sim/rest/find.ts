// Which contacts rest: those that are near and inelastic, and so slow that what presses them together would soon end their
// bounces. An elastic one rests only if it touches and is still.
import { length } from "../../math/rect.ts";
import { isSoft, RESTING_TICKS } from "../gravity.ts";
import { ballPairs, ballsNearWalls, indexCircles, indexWalls } from "../grid/broadPhase.ts";
import type { Pairs } from "../grid/results.ts";
import { mayCollide } from "../mayCollide.ts";
import { ballsOf } from "../queries.ts";
import { OVERLAPPING, surfacesNear, TOUCHING, type Touch } from "../surfaces.ts";
import type { World } from "../world.ts";
import { LARGE_PILE, type Piles, readPiles } from "./piles.ts";

/** Resting bodies stay up to this share of a radius apart, so that the solver's errors stay within the gap. */
export const SKIN = 0.02;

/** The errors are larger inside a huge pile: around a ball that has this many loaded contacts with others. */
const PILE_SKIN = 0.06;
const INSIDE_PILE = 3;
const HUGE_PILE = 100;

/** In a large pile, a ball with this many is held fast, and takes a blow without a bounce. */
const HELD_FAST = 2;

/** A contact is near if this many ticks of gravity could close it. */
const NEAR_TICKS = 3;

/** In ticks of gravity: an elastic contact is still below the first speed, and an inelastic one below the second. */
const STILL = 1e-9;
const AS_GOOD_AS_STILL = 0.001;

export interface Support extends Touch {
  /** The gap at which it is held. 0 if it is elastic. */
  skin: number;
  /** Its impulse in half a tick. */
  load: number;
  /** Its place in the last tick's loads, or -1. */
  loadAt: number;
  /** Its ball's next one. */
  next: Support | undefined;
}

const hasOwnSurfaces = ({ tick }: World): boolean => tick.hasFriction || tick.hasOwnRestitution;

const marginOf = (world: World, r: number): number => SKIN * r + Math.min(NEAR_TICKS * world.tick.gravity, r);

/** It yields between slices of the work. The contacts come in no order, and one may come twice. */
export function* findSupports(world: World): Generator<void, Support[]> {
  indexCircles(world, 1 + SKIN, NEAR_TICKS * world.tick.gravity);
  indexWalls(world);
  const piles = readPiles(world);
  const found = ballsNearWalls(world, ballsOf(world)).flatMap((ball) => obstacleSupports(world, piles, ball));
  // Elastic balls that nothing holds up all fall alike.
  if (found.length === 0 && !isSoft(world) && !hasOwnSurfaces(world)) return found;
  for (const pairs of ballPairs(world)) {
    addBallSupports(world, piles, pairs, found);
    yield;
  }
  return found;
}

function addBallSupports(world: World, piles: Piles, { firsts, ids, count }: Pairs, found: Support[]): void {
  const { leaning, isSoft: isSoftBall } = piles;
  const { Position, Velocity, Radius } = world.components;
  const { pileSize } = world.tick;
  for (let i = 0; i < count; i++) {
    const isFirstEarlier = world.serial.value[firsts[i]] < world.serial.value[ids[i]];
    const ball = isFirstEarlier ? firsts[i] : ids[i];
    const other = isFirstEarlier ? ids[i] : firsts[i];
    if (!mayCollide(world, ball, other)) continue;
    const dx = Position.x[ball] - Position.x[other];
    const dy = Position.y[ball] - Position.y[other];
    const distance = length(dx, dy);
    const gap = distance - Radius.value[ball] - Radius.value[other];
    const r = Math.min(Radius.value[ball], Radius.value[other]);
    if (gap > marginOf(world, r)) continue;
    if (gap < -OVERLAPPING * r) world.tick.overlapping.add(ball);
    if (distance === 0) continue;
    const nx = dx / distance;
    const ny = dy / distance;
    const approach = nx * (Velocity.x[other] - Velocity.x[ball]) + ny * (Velocity.y[other] - Velocity.y[ball]);
    const neighbours = Math.max(leaning[ball], leaning[other]);
    const size = Math.max(pileSize[ball], pileSize[other]);
    const skin =
      isSoftBall[ball] | isSoftBall[other] || (hasOwnSurfaces(world) && isSoft(world, ball, other))
        ? r * (neighbours >= INSIDE_PILE && size >= HUGE_PILE ? PILE_SKIN : SKIN)
        : 0;
    const isHeldFast = skin > 0 && neighbours >= HELD_FAST && size >= LARGE_PILE;
    if (!isHeldFast && approach >= RESTING_TICKS * world.tick.gravity) continue;
    const support = {
      ball,
      other,
      isBall: true,
      nx,
      ny,
      gap,
      wallSpeed: 0,
      skin,
      load: 0,
      loadAt: -1,
      next: undefined,
    };
    if (isHeldFast || rests(world, piles, support, approach, r)) found.push(support);
  }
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

function obstacleSupports(world: World, piles: Piles, ball: number): Support[] {
  const { Position, Velocity, Radius } = world.components;
  const { pull, motions } = world.tick;
  const r = Radius.value[ball];
  return surfacesNear(
    world,
    ball,
    Position.x[ball],
    Position.y[ball],
    marginOf(world, r),
    0,
    world.tick.overlapping,
  ).flatMap((touch) => {
    const { other, nx, ny, gap } = touch;
    const wallSpeed = touch.wallSpeed * Math.min(motions.get(other)?.until ?? 0, 1);
    const skin = isSoft(world, ball, other) ? SKIN * r : 0;
    const support = { ball, other, isBall: false, nx, ny, gap, wallSpeed, skin, load: 0, loadAt: -1, next: undefined };
    // The velocity has half of gravity in it already.
    const approach = wallSpeed - nx * (Velocity.x[ball] - pull.x / 2) - ny * (Velocity.y[ball] - pull.y / 2);
    return rests(world, piles, support, approach, r) ? support : [];
  });
}
