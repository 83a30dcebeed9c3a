// Solves the resting contacts before and after the balls' flight, and decides when an island falls asleep.

import { length } from "../../math/rect.ts";
import { paths } from "../grid/paths.ts";
import { isSwinging, obstacleVelocity, velocityAt, wayOut } from "../obstacles.ts";
import { limited } from "../settings.ts";
import { takeEnergy } from "../systems/repayEnergy.ts";
import type { Direction } from "../tick.ts";
import type { World } from "../world.ts";
import { isDragged, readSpins, readSurface, writeSpins } from "./friction.ts";
import {
  IMPULSE,
  INVERSE_MASS,
  type Island,
  LEAST_IMPULSE,
  MASS,
  NX,
  NY,
  type Pile,
  TARGET,
  VX,
  VY,
} from "./layout.ts";
import { LARGE_PILE } from "./piles.ts";
import { GRIP, RADIUS, SPIN, TORQUE } from "./rough.ts";
import { applyGuess, solve } from "./solver.ts";
import { GAP, LOAD, otherOf, SKIN_WIDTH, WALL_SPEED } from "./supports.ts";

/** Per tick, a loaded gap under half its skin regains this fraction of the shortfall. More makes piles shake. */
const RECOVERY = 0.1;

/**
 * Solver passes before the flight: PASSES, plus PASSES_IF_WORN times the fraction of contacts whose gap is under WORN
 * of their skin. After the flight, fewer are enough.
 */
const PASSES = 14;
const PASSES_IF_WORN = 100;
const WORN = 0.2;
const PASSES_AFTER = 10;

/** Small islands get more passes, and more again for unequal masses, while passes × contacts stays within CHEAP. */
const PASSES_IF_SMALL = 30;
const CHEAP = 20_000;

/** The speed limit for sleep, in multiples of `gravity`: so much for each ball of the island, up to a maximum. */
const SLEEP_PER_BALL = 0.001;
const SLEEP_AT_MOST = 0.25;

/** An island whose mean velocity is this multiple of `gravity` or more is sliding, and stays awake at any size. */
const SLIDING = 0.01;

/** Before the flight: removes the part of each velocity that would carry a ball into a resting contact's skin. */
export function* holdApart(world: World, pile: Pile): Generator<void, void> {
  for (const island of pile.islands) {
    const { worn, isElastic, isOnMovingSurface } = aimAtSkins(pile, island);
    const fastest = readVelocities(world, pile, island);
    applyGuess(pile, island);
    const isPushed = isOnMovingSurface || isDragged(pile, island);
    // An island that was asleep, and that the warm start alone keeps still, needs no solving.
    island.isAsleep = fastest === 0 && !isPushed && isStill(world, pile, island, 0);
    if (!island.isAsleep) {
      yield* improve(world, pile, island, PASSES + (PASSES_IF_WORN * worn) / (island.to - island.from));
      island.isAsleep = !isPushed && isStill(world, pile, island, fastest);
    }
    const lifted = isElastic ? noteLying(world, pile, island) : undefined;
    const gain = writeVelocities(world, pile, island, 0.5);
    island.lent = lifted && { energy: gain, to: lifted };
  }
}

/** Sets the target speeds, so that each gap may close down to its skin. `worn` counts gaps far inside their skin. */
function aimAtSkins(
  { contacts, supports }: Pile,
  { from, to }: Island,
): { worn: number; isElastic: boolean; isOnMovingSurface: boolean } {
  let [worn, isElastic, isOnMovingSurface] = [0, true, false];
  for (let i = from; i < to; i++) {
    const gap = supports[8 * i + GAP];
    const skin = supports[8 * i + SKIN_WIDTH];
    const wallSpeed = supports[8 * i + WALL_SPEED];
    const load = supports[8 * i + LOAD];
    // It is no more than the load could take back, so it cannot set a ball sliding.
    const recovery = Math.min(RECOVERY * Math.max(skin / 2 - Math.max(gap, 0), 0), load / contacts[8 * i + MASS]);
    contacts[8 * i + TARGET] = wallSpeed + (skin > 0 ? recovery - Math.max(gap - skin, 0) : 0);
    contacts[8 * i + IMPULSE] = load;
    contacts[8 * i + LEAST_IMPULSE] = 0;
    worn += +(gap < WORN * skin);
    isElastic &&= skin === 0;
    isOnMovingSurface ||= wallSpeed > 0;
  }
  return { worn, isElastic, isOnMovingSurface };
}

/** Flags for what happened to a ball during the flight. */
const [HIT, SUNK] = [1, 2];

/** After the flight: stops the balls that have landed, and removes the speed that only served to restore skins. */
export function* holdStill(world: World, pile: Pile): Generator<void, void> {
  const { fates } = pile.scratch;
  for (const island of pile.islands) {
    const fate = noteFates(world, pile, island, fates);
    island.isAsleep &&= fate === 0;
    if (!island.isAsleep) aimAtRest(world, pile, island, fates);
    if (fate & SUNK) island.balls = island.balls.filter((ball) => !(fates[ball] & SUNK));
    readVelocities(world, pile, island);
    if (!island.isAsleep) {
      applyGuess(pile, island);
      yield* improve(world, pile, island, PASSES_AFTER);
    }
    const gain = writeVelocities(world, pile, island, 0);
    // Holding an elastic ball up adds energy, which this second solve normally removes. After a hit it may not, so the
    // remainder is taken here.
    const { lent } = island;
    if (lent && fate & HIT)
      takeEnergy(
        world,
        lent.energy + gain,
        lent.to.filter(({ ball }) => !(fates[ball] & SUNK)),
      );
  }
}

/** Fills in each ball's flags in `fates`, and returns the union of the island's flags. */
function noteFates(
  { components: { Velocity }, tick: { pull, clock } }: World,
  { bodies }: Pile,
  { balls }: Island,
  fates: Int32Array,
): number {
  let all = 0;
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    const wasHit =
      Velocity.x[ball] !== bodies[8 * ball + VX] + pull.x / 2 ||
      Velocity.y[ball] !== bodies[8 * ball + VY] + pull.y / 2;
    fates[ball] = (wasHit ? HIT : 0) | (clock[ball] < 1 ? SUNK : 0);
    all |= fates[ball];
  }
  return all;
}

function aimAtRest(world: World, pile: Pile, island: Island, fates: Int32Array): void {
  const { contacts, pairs, supports } = pile;
  const { x, y, vx, vy } = paths;
  const { startX, startY, pull, gravity, motions } = world.tick;
  // Outside a large pile, a contact that nothing presses is left to bounce.
  const isSmall = island.balls.length < LARGE_PILE;
  for (let i = island.from; i < island.to; i++) {
    const nx = contacts[8 * i + NX];
    const ny = contacts[8 * i + NY];
    const skin = supports[8 * i + SKIN_WIDTH];
    const wallSpeed = supports[8 * i + WALL_SPEED];
    const a = pairs[2 * i];
    const b = pairs[2 * i + 1];
    const parted =
      nx * (x[a] - startX[a] - (x[b] - startX[b])) + ny * (y[a] - startY[a] - (y[b] - startY[b])) - wallSpeed;
    const fate = fates[a] | fates[b];
    const isHit = (fate & HIT) > 0;
    const impulse = contacts[8 * i + IMPULSE];
    contacts[8 * i + TARGET] = wallSpeed - (skin > 0 ? 2 * Math.max(supports[8 * i + GAP] + parted - skin, 0) : 0);
    contacts[8 * i + LEAST_IMPULSE] = isHit ? 0 : -impulse;
    let hasEnded = (fate & SUNK) > 0 || (impulse === 0 && (skin === 0 || (isHit && isSmall)));
    if (skin === 0 && isHit) {
      // An elastic contact survives a hit only if the hit acted along the surface.
      const parting = nx * (vx[a] - (b ? vx[b] : pull.x / 2)) + ny * (vy[a] - (b ? vy[b] : pull.y / 2));
      hasEnded ||= Math.abs(parting - wallSpeed) + Math.abs(parted) > 1e-6 * gravity;
    }
    if (hasEnded) end(pile, i);
    else if (b === 0 && motions.size > 0) followRail(world, pile, i);
    supports[8 * i + LOAD] = impulse;
  }
}

function end({ contacts, rough }: Pile, i: number): void {
  contacts[8 * i + MASS] = contacts[8 * i + IMPULSE] = contacts[8 * i + LEAST_IMPULSE] = 0;
  if (rough) rough.rows[16 * i + GRIP] = rough.rows[16 * i + TORQUE] = 0;
}

/** Updates the contact's normal and surface speed, for a rail that has turned during the flight. */
function followRail(world: World, pile: Pile, i: number): void {
  const { contacts, supports, pairs, rough } = pile;
  const { Position, Radius } = world.components;
  const [ball, other, skin] = [pairs[2 * i], otherOf(supports, i), supports[8 * i + SKIN_WIDTH]];
  if (!isSwinging(obstacleVelocity(world, other))) return;
  const [x, y] = [Position.x[ball], Position.y[ball]];
  const [way, its] = [wayOut(world, other, x, y, 1), velocityAt(world, other, x, y, 1)];
  if (Number.isNaN(way.x)) return;
  contacts[8 * i + NX] = way.x;
  contacts[8 * i + NY] = way.y;
  supports[8 * i + WALL_SPEED] = way.x * its.x + way.y * its.y;
  contacts[8 * i + TARGET] = supports[8 * i + WALL_SPEED] - 2 * Math.max(way.distance - Radius.value[ball] - skin, 0);
  contacts[8 * i + LEAST_IMPULSE] = 0;
  if (rough) readSurface(world, pile, rough.rows, i, 1);
}

/**
 * For an elastic island: fills in `tick.lying` if each ball lies on one obstacle and on nothing else. Returns the
 * direction in which the solver has pushed each ball.
 */
function noteLying(
  world: World,
  { supports, pairs, contacts, bodies }: Pile,
  { from, to, balls }: Island,
): Direction[] {
  const { x: vx, y: vy } = world.components.Velocity;
  const loaded = Array.from({ length: to - from }, (_, i) => from + i).filter((i) => contacts[8 * i + IMPULSE] > 0);
  if (loaded.length === balls.length && loaded.every((i) => pairs[2 * i + 1] === 0)) {
    for (const i of loaded) {
      const ball = pairs[2 * i];
      world.tick.lying.set(ball, {
        ball,
        nx: contacts[8 * i + NX],
        ny: contacts[8 * i + NY],
        speed: supports[8 * i + WALL_SPEED],
      });
    }
  }
  return balls.flatMap((ball) => {
    const [x, y] = [bodies[8 * ball + VX] - vx[ball], bodies[8 * ball + VY] - vy[ball]];
    const size = length(x, y);
    return size > 0 ? { ball, nx: x / size, ny: y / size, speed: world.tick.lying.get(ball)?.speed ?? 0 } : [];
  });
}

function improve(world: World, pile: Pile, island: Island, passes: number): Generator<void, void> {
  const count = island.to - island.from;
  const tolerance = world.tick.gravity * Math.min(1e-3, 1e-8 * count * count);
  let [least, most] = [Infinity, 0];
  for (const ball of island.balls) {
    least = Math.min(least, pile.bodies[8 * ball + INVERSE_MASS]);
    most = Math.max(most, pile.bodies[8 * ball + INVERSE_MASS]);
  }
  return solve(
    pile,
    island,
    tolerance,
    Math.max(passes, Math.min(CHEAP / count, PASSES_IF_SMALL * Math.sqrt(most / least))),
  );
}

/** Copies velocities into the solver. Returns the highest speed, as it was before the last half tick of gravity. */
function readVelocities(world: World, pile: Pile, island: Island): number {
  const [{ bodies }, { balls }] = [pile, island];
  const { x: vx, y: vy } = world.components.Velocity;
  const pull = world.tick.pull;
  let fastest = readSpins(world, pile, island);
  for (const ball of balls) {
    bodies[8 * ball + VX] = vx[ball];
    bodies[8 * ball + VY] = vy[ball];
    fastest = Math.max(fastest, Math.abs(vx[ball] - pull.x / 2) + Math.abs(vy[ball] - pull.y / 2));
  }
  return fastest;
}

/**
 * Writes the velocities back, and returns the energy gained, apart from the work of moving surfaces. Energy is measured
 * by the true velocity, which is Velocity minus `ahead` ticks of gravity.
 */
function writeVelocities(world: World, pile: Pile, island: Island, ahead: number): number {
  const { bodies, contacts, supports } = pile;
  const { x: vx, y: vy } = world.components.Velocity;
  const pull = world.tick.pull;
  let [gain, work] = [writeSpins(world, pile, island, ahead > 0), 0];
  for (const ball of island.balls) {
    const x = island.isAsleep ? 0 : limited(bodies[8 * ball + VX]);
    const y = island.isAsleep ? 0 : limited(bodies[8 * ball + VY]);
    const [meanX, meanY] = [(x + vx[ball]) / 2 - ahead * pull.x, (y + vy[ball]) / 2 - ahead * pull.y];
    gain += ((x - vx[ball]) * meanX + (y - vy[ball]) * meanY) / bodies[8 * ball + INVERSE_MASS];
    vx[ball] = bodies[8 * ball + VX] = x;
    vy[ball] = bodies[8 * ball + VY] = y;
  }
  for (let i = island.from; i < island.to; i++) work += contacts[8 * i + IMPULSE] * supports[8 * i + WALL_SPEED];
  world.events.workAtRest += work;
  world.events.energyLostAtRest += work - gain;
  return gain - work;
}

function isStill(world: World, { bodies, rough }: Pile, { balls }: Island, fastestBefore: number): boolean {
  const { gravity } = world.tick;
  const limit = gravity * Math.min(SLEEP_PER_BALL * balls.length, SLEEP_AT_MOST);
  let [x, y] = [0, 0];
  for (const ball of balls) {
    if (Math.abs(bodies[8 * ball + VX]) + Math.abs(bodies[8 * ball + VY]) >= limit) return false;
    if (rough && Math.abs(rough.spins[8 * ball + SPIN]) * rough.spins[8 * ball + RADIUS] >= limit) return false;
    x += bodies[8 * ball + VX] / balls.length;
    y += bodies[8 * ball + VY] / balls.length;
  }
  return fastestBefore < limit && length(x, y) < SLIDING * gravity;
}
