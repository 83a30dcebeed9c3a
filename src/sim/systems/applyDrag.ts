import { kineticEnergy, massOf, speedOf, spinEnergyOf } from "../measures.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";

/** A ball stops once the distance that it has left to roll is below this fraction of its radius. */
const RESTING_DISTANCE = 1e-6;

export function applyDrag(world: World): void {
  const { drag } = world.tick;
  if (drag === 0) return;
  const { Velocity, Radius, Spin } = world.components;
  for (const ball of ballsOf(world)) {
    const kept = speedOf(world, ball) < drag * RESTING_DISTANCE * Radius.value[ball] ? 0 : 1 - drag;
    const spinKept = Math.abs(Spin.value[ball]) < drag * RESTING_DISTANCE ? 0 : 1 - drag;
    const energy = kineticEnergy(massOf(world, ball), Velocity.x[ball], Velocity.y[ball]);
    world.events.energyLostToDrag += energy * (1 - kept * kept) + spinEnergyOf(world, ball) * (1 - spinKept * spinKept);
    Spin.value[ball] *= spinKept;
    Velocity.x[ball] *= kept;
    Velocity.y[ball] *= kept;
  }
}
