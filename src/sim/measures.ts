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

/** For a bounce on this wall or rail. With no entity, for one between balls. */
export function restitutionOf({ components: { Restitution }, table }: World, entity: number = table): number {
  const restitution = Restitution.value[Restitution.value[entity] === INHERITED ? table : entity];
  return restitution === INHERITED ? 1 : restitution;
}

export const kineticEnergy = (mass: number, vx: number, vy: number): number => (mass * (vx * vx + vy * vy)) / 2;

export function totalKineticEnergy(world: World): number {
  const { x, y } = world.components.Velocity;
  let energy = 0;
  for (const ball of ballsOf(world)) energy += kineticEnergy(massOf(world, ball), x[ball], y[ball]);
  return energy;
}

/** The mean kinetic energy of a ball. */
export const temperatureOf = (world: World): number => totalKineticEnergy(world) / ballsOf(world).length || 0;

export function momentumOf(world: World): Point {
  const { Velocity } = world.components;
  const total = (v: Float64Array): number =>
    ballsOf(world).reduce((sum, ball) => sum + massOf(world, ball) * v[ball], 0);
  return { x: total(Velocity.x), y: total(Velocity.y) };
}
