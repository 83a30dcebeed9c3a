// Quantities that follow from the components.
import { hasComponent } from "bitecs";
import { length, type Point } from "../math/rect.ts";
import { INHERITED } from "./components.ts";
import { ballsOf } from "./queries.ts";
import type { World } from "./world.ts";

export const massOf = ({ components: { Mass, Radius } }: World, ball: number): number =>
  Mass.value[ball] || Radius.value[ball] * Radius.value[ball];

export const speedOf = ({ components: { Velocity } }: World, ball: number): number =>
  length(Velocity.x[ball], Velocity.y[ball]);

export const dragOf = (world: World): number =>
  hasComponent(world, world.table, world.components.Drag) ? world.components.Drag.value[world.table] : 0;

export function gravityOf(world: World): Point {
  const { Gravity } = world.components;
  const { table } = world;
  return hasComponent(world, table, Gravity) ? { x: Gravity.x[table], y: Gravity.y[table] } : { x: 0, y: 0 };
}

export function hasGravity(world: World): boolean {
  const { x, y } = gravityOf(world);
  return x !== 0 || y !== 0;
}

/** A body's own value overrides the table's. If both bodies have their own, the mean is used. */
function valueBetween(values: Float64Array, table: number, unset: number, ball?: number, other?: number): number {
  const mine = ball === undefined ? INHERITED : values[ball];
  const its = other === undefined ? INHERITED : values[other];
  if (mine !== INHERITED) return its === INHERITED ? mine : (mine + its) / 2;
  return its !== INHERITED ? its : values[table] === INHERITED ? unset : values[table];
}

export const restitutionOf = ({ components, table }: World, ball?: number, other?: number): number =>
  valueBetween(components.Restitution.value, table, 1, ball, other);

export const frictionOf = ({ components, table }: World, ball?: number, other?: number): number =>
  valueBetween(components.Friction.value, table, 0, ball, other);

/** A ball is a solid sphere: its moment of inertia is this times m·r². */
export const INERTIA = 2 / 5;

export const inertiaOf = (world: World, ball: number): number =>
  INERTIA * massOf(world, ball) * world.components.Radius.value[ball] * world.components.Radius.value[ball];

export function spinEnergyOf(world: World, ball: number): number {
  const spin = world.components.Spin.value[ball];
  return spin && (inertiaOf(world, ball) * spin * spin) / 2;
}

export const kineticEnergy = (mass: number, vx: number, vy: number): number => (mass * (vx * vx + vy * vy)) / 2;

/** The kinetic energy of all the balls, both linear and rotational. */
export function totalKineticEnergy(world: World): number {
  const { Velocity, Mass, Radius, Spin } = world.components;
  const balls = ballsOf(world);
  const { x, y } = Velocity;
  const masses = Mass.value;
  const radii = Radius.value;
  const spins = Spin.value;
  let twice = 0;
  // The page calls this several times a tick, so `massOf` and `spinEnergyOf` are inlined.
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    const area = radii[ball] * radii[ball];
    const mass = masses[ball] > 0 ? masses[ball] : area;
    twice += mass * (x[ball] * x[ball] + y[ball] * y[ball] + INERTIA * area * spins[ball] * spins[ball]);
  }
  return twice / 2;
}

/** The mean kinetic energy of a ball. */
export const temperatureOf = (world: World): number => totalKineticEnergy(world) / ballsOf(world).length || 0;

export function momentumOf(world: World): Point {
  const { Velocity } = world.components;
  const total = (v: Float64Array): number =>
    ballsOf(world).reduce((sum, ball) => sum + massOf(world, ball) * v[ball], 0);
  return { x: total(Velocity.x), y: total(Velocity.y) };
}
