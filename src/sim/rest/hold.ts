// The two halves of a tick for resting contacts, and the rule by which a pile falls asleep.
import { length } from "../../math/rect.ts";
import { isSwinging, obstacleVelocity, velocityAt, wayOut } from "../obstacles.ts";
import { limited } from "../settings.ts";
import { takeEnergy } from "../systems/repayEnergy.ts";
import type { Direction } from "../tick.ts";
import type { World } from "../world.ts";
import type { Pile } from "./arrange.ts";
import { isDragged, readSpins, readSurface, writeSpins } from "./friction.ts";
import { IMPULSE, INVERSE_MASS, type Island, LEAST_IMPULSE, MASS, NX, NY, TARGET, VX, VY } from "./layout.ts";
import { LARGE_PILE } from "./piles.ts";
import { GRIP, RADIUS, SPIN, TORQUE } from "./rough.ts";
import { applyGuess, solve } from "./solver.ts";

/** A loaded contact that has lost over half its skin wins back this share of the rest in a tick. More makes piles shake. */
const RECOVERY = 0.1;

/** Passes of the solver: at the least, and more by the share of contacts that have worn through their skin. */
const PASSES = 14;
const PASSES_IF_WORN = 200;
const WORN = 0.2;

/** A small island gets more, and unequal masses need more still, up to this many corrections in all. */
const PASSES_IF_SMALL = 30;
const CHEAP = 20_000;

/** In ticks of gravity: the speed under which a ball sleeps, for each ball of its island and at most. */
const SLEEP_PER_BALL = 0.001;
const SLEEP_AT_MOST = 0.25;

/** An island that moves as a whole at this much is sliding, however large it is. */
const SLIDING = 0.01;

/** Before the flight: takes from each velocity what would carry its ball through the skin of a resting contact. */
export function* holdApart(world: World, pile: Pile): Generator<void, void> {
  const { contacts, supports } = pile;
  for (const island of pile.islands) {
    let worn = 0;
    for (let i = island.from; i < island.to; i++) {
      const { gap, skin, wallSpeed, load } = supports[i];
      // It is no more than the load could take back, so it cannot set a ball sliding.
      const recovery = Math.min(RECOVERY * Math.max(skin / 2 - Math.max(gap, 0), 0), load / contacts[8 * i + MASS]);
      contacts[8 * i + TARGET] = wallSpeed + (skin > 0 ? recovery - Math.max(gap - skin, 0) : 0);
      contacts[8 * i + IMPULSE] = load;
      contacts[8 * i + LEAST_IMPULSE] = 0;
      worn += +(gap < WORN * skin);
    }
    const fastest = readVelocities(world, pile, island);
    applyGuess(pile, island);
    const isPushed =
      supports.slice(island.from, island.to).some(({ wallSpeed }) => wallSpeed > 0) || isDragged(pile, island);
    // One that slept, and that the old loads still hold, needs no solving.
    island.isAsleep = fastest === 0 && !isPushed && isStill(world, pile, island, 0);
    if (!island.isAsleep) {
      yield* improve(world, pile, island, PASSES + (PASSES_IF_WORN * worn) / (island.to - island.from));
      island.isAsleep = !isPushed && isStill(world, pile, island, fastest);
    }
    const isElastic = supports.slice(island.from, island.to).every(({ skin }) => skin === 0);
    const lifted = isElastic ? noteLying(world, pile, island) : undefined;
    const gain = writeVelocities(world, pile, island, 0.5);
    island.lent = lifted && { energy: gain, to: lifted };
  }
}

/** After the flight: stops the balls that have landed, and takes back the speed that only served to win back skin. */
export function* holdStill(world: World, pile: Pile): Generator<void, void> {
  const { contacts, bodies, pairs, supports } = pile;
  const { Position, Velocity } = world.components;
  const { startX, startY, clock } = world.tick;
  const pull = world.tick.pull;
  const wasHit = (ball: number): boolean =>
    ball > 0 &&
    (Velocity.x[ball] !== bodies[8 * ball + VX] + pull.x / 2 ||
      Velocity.y[ball] !== bodies[8 * ball + VY] + pull.y / 2);
  const wasSunk = (ball: number): boolean => ball > 0 && clock[ball] < 1;

  for (const island of pile.islands) {
    island.isAsleep &&= !island.balls.some((ball) => wasHit(ball) || wasSunk(ball));
    // Outside a large pile, a contact that nothing presses is left to bounce.
    const isSmall = island.balls.length < LARGE_PILE;
    const isDisturbed = island.balls.some(wasHit);
    for (let i = island.from; i < island.to && !island.isAsleep; i++) {
      const { nx, ny, gap, skin, wallSpeed } = supports[i];
      const [a, b] = [pairs[2 * i], pairs[2 * i + 1]];
      const dx = Position.x[a] - startX[a] - (Position.x[b] - startX[b]);
      const dy = Position.y[a] - startY[a] - (Position.y[b] - startY[b]);
      const isHit = wasHit(a) || wasHit(b);
      const impulse = contacts[8 * i + IMPULSE];
      contacts[8 * i + TARGET] =
        wallSpeed - (skin > 0 ? 2 * Math.max(gap - wallSpeed + nx * dx + ny * dy - skin, 0) : 0);
      contacts[8 * i + LEAST_IMPULSE] = isHit ? 0 : -impulse;
      // An elastic contact outlasts a hit only if that was along its surface.
      const parting =
        nx * (Velocity.x[a] - (b ? Velocity.x[b] : pull.x / 2)) +
        ny * (Velocity.y[a] - (b ? Velocity.y[b] : pull.y / 2));
      const isParted =
        Math.abs(parting - wallSpeed) + Math.abs(nx * dx + ny * dy - wallSpeed) > 1e-6 * world.tick.gravity;
      const hasEnded =
        wasSunk(a) ||
        wasSunk(b) ||
        (skin === 0 ? (isHit && isParted) || impulse === 0 : isHit && impulse === 0 && isSmall);
      if (hasEnded) end(pile, i);
      else if (b === 0 && world.tick.motions.size > 0) followRail(world, pile, i);
      supports[i].load = impulse;
    }
    island.balls = island.balls.filter((ball) => !wasSunk(ball));
    readVelocities(world, pile, island);
    if (!island.isAsleep) {
      applyGuess(pile, island);
      yield* improve(world, pile, island, PASSES);
    }
    const gain = writeVelocities(world, pile, island, 0);
    // Holding an elastic ball up lends it energy, which the second half takes back, unless a hit has ended the contact.
    const { lent } = island;
    if (lent && isDisturbed)
      takeEnergy(
        world,
        lent.energy + gain,
        lent.to.filter(({ ball }) => !wasSunk(ball)),
      );
  }
}

function end({ contacts, rough }: Pile, i: number): void {
  contacts[8 * i + MASS] = contacts[8 * i + IMPULSE] = contacts[8 * i + LEAST_IMPULSE] = 0;
  if (rough) rough.rows[16 * i + GRIP] = rough.rows[16 * i + TORQUE] = 0;
}

/** A rail that has turned during the flight now faces the ball another way, and at another speed. */
function followRail(world: World, { contacts, supports, rough }: Pile, i: number): void {
  const { Position, Radius } = world.components;
  const support = supports[i];
  const { ball, other, skin } = support;
  if (!isSwinging(obstacleVelocity(world, other))) return;
  const [x, y] = [Position.x[ball], Position.y[ball]];
  const [way, its] = [wayOut(world, other, x, y, 1), velocityAt(world, other, x, y, 1)];
  if (Number.isNaN(way.x)) return;
  support.nx = contacts[8 * i + NX] = way.x;
  support.ny = contacts[8 * i + NY] = way.y;
  support.wallSpeed = way.x * its.x + way.y * its.y;
  contacts[8 * i + TARGET] = support.wallSpeed - 2 * Math.max(way.distance - Radius.value[ball] - skin, 0);
  contacts[8 * i + LEAST_IMPULSE] = 0;
  if (rough) readSurface(world, rough.rows, i, support, 1);
}

/** Notes the elastic balls that lie on one obstacle. Returns the direction in which each of the island's is held up. */
function noteLying(world: World, { supports, contacts, bodies }: Pile, { from, to, balls }: Island): Direction[] {
  const { x: vx, y: vy } = world.components.Velocity;
  const loaded = supports.slice(from, to).filter((_, i) => contacts[8 * (from + i) + IMPULSE] > 0);
  if (loaded.length === balls.length && loaded.every(({ isBall }) => !isBall)) {
    for (const { ball, nx, ny, wallSpeed: speed } of loaded) world.tick.lying.set(ball, { ball, nx, ny, speed });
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

/** Returns the greatest speed, as it was before the last half tick of gravity. */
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

/** Velocity is `ahead` ticks of gravity ahead of the true velocity, by which the energy is counted. Returns the gain. */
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
  for (let i = island.from; i < island.to; i++) work += contacts[8 * i + IMPULSE] * supports[i].wallSpeed;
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
