// Fills the friction rows of rough.ts from the world, and accounts for the energy that friction takes.
import { frictionOf, INERTIA, inertiaOf } from "../measures.ts";
import { obstacleVelocity, velocityAt } from "../obstacles.ts";
import type { World } from "../world.ts";
import { type Island, NX, NY, type Pile, type Solver } from "./layout.ts";
import {
  FRICTION,
  GRIP,
  INVERSE_INERTIA,
  LEVER,
  RADIUS,
  ROLLING,
  SLIP,
  SPIN,
  SURFACE_SPEED,
  SURFACE_SPIN,
  slipAt,
  TORQUE,
} from "./rough.ts";
import { otherOf } from "./supports.ts";

export function addFriction(world: World, pile: Pile): void {
  const { Radius, RollingResistance } = world.components;
  const { supports, count, islands, bodies, pairs, order, loadAt } = pile;
  const fits = pile.rough && pile.rough.rows.length >= 16 * count && pile.rough.spins.length === bodies.length;
  const rough = (fits && pile.rough) || { rows: new Float64Array(24 * count), spins: new Float64Array(bodies.length) };
  pile.rough = rough;
  const { rows, spins } = rough;
  // Scaled so that a rolling ball slows by RollingResistance times gravity.
  const lever = (1 + INERTIA) * RollingResistance.value[world.table];
  for (const { balls } of islands) {
    for (const ball of balls) {
      spins[8 * ball + INVERSE_INERTIA] = 1 / inertiaOf(world, ball);
      spins[8 * ball + RADIUS] = Radius.value[ball];
    }
  }
  for (let i = 0; i < count; i++) {
    const ball = pairs[2 * i];
    const other = otherOf(supports, i);
    const isBall = pairs[2 * i + 1] > 0;
    const at = loadAt[order[i]];
    rows[16 * i + FRICTION] = frictionOf(world, ball, other);
    rows[16 * i + LEVER] = lever * (isBall ? Math.min(Radius.value[ball], Radius.value[other]) : Radius.value[ball]);
    rows[16 * i + GRIP] = at < 0 ? 0 : world.loads[at + 3];
    rows[16 * i + TORQUE] = at < 0 || lever === 0 ? 0 : world.loads[at + 4];
    rows[16 * i + SURFACE_SPEED] = rows[16 * i + SURFACE_SPIN] = rows[16 * i + SLIP] = rows[16 * i + ROLLING] = 0;
    if (!isBall) readSurface(world, pile, rows, i, 0);
  }
}

/** Stores in contact `i`'s row how the obstacle's surface moves under the ball, at this time of the tick. */
export function readSurface(
  world: World,
  { pairs, supports, contacts }: Pile,
  rows: Float64Array,
  i: number,
  time: number,
): void {
  const [ball, other, nx, ny] = [pairs[2 * i], otherOf(supports, i), contacts[8 * i + NX], contacts[8 * i + NY]];
  const { Position, Radius } = world.components;
  const its = velocityAt(world, other, Position.x[ball], Position.y[ball], time);
  const { spin } = obstacleVelocity(world, other, time);
  rows[16 * i + SURFACE_SPEED] = nx * its.y - ny * its.x - spin * Radius.value[ball];
  rows[16 * i + SURFACE_SPIN] = spin;
}

export function isDragged({ rough }: Solver, { from, to }: Island): boolean {
  for (let i = from; rough && i < to; i++) {
    if (rough.rows[16 * i + FRICTION] > 0 && rough.rows[16 * i + SURFACE_SPEED] !== 0) return true;
  }
  return false;
}

/** Copies the island's spins into the solver, and returns the highest surface speed that they give. */
export function readSpins(world: World, { rough }: Solver, { balls }: Island): number {
  if (!rough) return 0;
  const { Spin, Radius } = world.components;
  let fastest = 0;
  for (const ball of balls) {
    rough.spins[8 * ball + SPIN] = Spin.value[ball];
    fastest = Math.max(fastest, Math.abs(Spin.value[ball]) * Radius.value[ball]);
  }
  return fastest;
}

/** Writes the spins back. Returns their gain in energy, minus the work of moving surfaces, plus friction's losses. */
export function writeSpins(world: World, pile: Solver, island: Island, isFirstHalf: boolean): number {
  if (!pile.rough) return 0;
  const { rows, spins } = pile.rough;
  const Spin = world.components.Spin.value;
  let [gain, work, loss] = [0, 0, 0];
  for (const ball of island.balls) {
    const spin = island.isAsleep ? 0 : spins[8 * ball + SPIN];
    gain += (spin * spin - Spin[ball] * Spin[ball]) / 2 / spins[8 * ball + INVERSE_INERTIA];
    Spin[ball] = spins[8 * ball + SPIN] = spin;
  }
  for (let i = island.from; i < island.to && !island.isAsleep; i++) {
    if (isFirstHalf) {
      rows[16 * i + SLIP] = slipAt(pile, pile.rough, i);
      rows[16 * i + ROLLING] =
        spins[8 * pile.pairs[2 * i] + SPIN] - spins[8 * pile.pairs[2 * i + 1] + SPIN] - rows[16 * i + SURFACE_SPIN];
    }
    work += rows[16 * i + GRIP] * rows[16 * i + SURFACE_SPEED] + rows[16 * i + TORQUE] * rows[16 * i + SURFACE_SPIN];
    loss -= rows[16 * i + GRIP] * rows[16 * i + SLIP] + rows[16 * i + TORQUE] * rows[16 * i + ROLLING];
  }
  world.events.workAtRest += work;
  world.events.energyLostToFriction += loss;
  return gain - work + loss;
}
