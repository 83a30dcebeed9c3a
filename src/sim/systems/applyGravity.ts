import { massOf } from "../measures.ts";
import { ballsOf } from "../queries.ts";
import { limited } from "../settings.ts";
import { JAMMED_X, JAMMED_Y } from "../tick.ts";
import type { World } from "../world.ts";

/** Half a tick of gravity. Run before and after the straight flight, it makes a ball follow its parabola exactly. */
export function applyGravity(world: World): void {
  const { gravity, jammed } = world.tick;
  if (gravity === 0) return;
  const { x: vx, y: vy } = world.components.Velocity;
  const { x, y } = world.tick.pull;
  for (const ball of ballsOf(world)) {
    // A jammed ball has not fallen, so it gives the first half back.
    vx[ball] = limited(vx[ball] + (jammed[ball] & JAMMED_X ? -x : x) / 2);
    vy[ball] = limited(vy[ball] + (jammed[ball] & JAMMED_Y ? -y : y) / 2);
  }
}

/** Takes back the energy that a ball gained in getting clear of a wall under gravity. See ../gravity.ts. */
export function repayEnergy(world: World): void {
  const { x: vx, y: vy } = world.components.Velocity;
  for (const [ball, { energy, nx, ny, speed }] of world.tick.borrowed) {
    const mass = massOf(world, ball);
    const before = vx[ball] * nx + vy[ball] * ny - speed;
    const square = before * before - (2 * energy) / mass;
    // The root of a rounding error would be far larger than the error.
    const after = square > 1e-14 * before * before ? Math.sign(before) * Math.sqrt(square) : 0;
    vx[ball] += (after - before) * nx;
    vy[ball] += (after - before) * ny;
    world.events.energyLostAtRest += mass * (before - after) * ((before + after) / 2 + speed);
  }
}
