// Within a tick a ball flies straight instead of on its parabola, so keeping it out of a surface can add energy (see
// `leaveWith` in gravity.ts). This system takes that energy back.
import { length } from "../../math/rect.ts";
import { eventsOf } from "../events.ts";
import { isSoft } from "../gravity.ts";
import { massOf, speedOf } from "../measures.ts";
import type { Direction } from "../tick.ts";
import type { World } from "../world.ts";

export function repayEnergy(world: World): void {
  for (const debt of world.tick.debts) if (!world.tick.sunk.has(debt.ball)) takeEnergy(world, debt.energy, [debt]);
}

/**
 * Removes `energy` by scaling down the balls' speeds along these directions, all by the same factor. If that is not
 * enough, on an elastic table under exact rules, the rest comes from these balls and the balls that they have hit.
 */
export function takeEnergy(world: World, energy: number, from: Direction[]): void {
  let left = slow(world, energy, from);
  const { gravity, pull, sunk } = world.tick;
  if (Math.abs(left) <= 1e-12 * Math.abs(energy) || isSoft(world) || world.settings.rules === "lab") return;

  const balls = new Set(from.map(({ ball }) => ball));
  const hits = eventsOf(world).filter(({ kind, ball }) => (kind === "ball" || kind === "recoil") && balls.has(ball));
  if (hits.length === 0) return;
  const all = [...new Set([...balls, ...hits.map(({ other }) => other)])].filter((ball) => !sunk.has(ball));
  const { x: vx, y: vy } = world.components.Velocity;
  const falling = (ball: number): Direction => ({ ball, nx: pull.x / gravity, ny: pull.y / gravity, speed: 0 });
  const flying = (ball: number): Direction => {
    const speed = length(vx[ball], vy[ball]);
    return { ball, nx: vx[ball] / speed, ny: vy[ball] / speed, speed: 0 };
  };
  left = slow(world, left, all.map(falling));
  slow(world, left, all.filter((ball) => speedOf(world, ball) > 0).map(flying));
}

/** Removes up to `energy` from these motions, and returns the amount that it could not remove. */
function slow(world: World, energy: number, motions: Direction[]): number {
  const { x: vx, y: vy } = world.components.Velocity;
  const speeds = motions.map(({ ball, nx, ny, speed }) => vx[ball] * nx + vy[ball] * ny - speed);
  const available = motions.reduce((sum, { ball }, i) => sum + (massOf(world, ball) * speeds[i] * speeds[i]) / 2, 0);
  if (available === 0) return energy;
  // Treat a tiny remainder as 0, because its square root would magnify the rounding error.
  const kept = 1 - energy / available > 1e-14 ? Math.sqrt(1 - energy / available) : 0;
  for (const [i, { ball, nx, ny, speed }] of motions.entries()) {
    const change = speeds[i] * (kept - 1);
    vx[ball] += change * nx;
    vy[ball] += change * ny;
    world.events.energyLostAtRest -= massOf(world, ball) * change * (speeds[i] + change / 2 + speed);
  }
  return kept > 0 ? 0 : energy - available;
}
