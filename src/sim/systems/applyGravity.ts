import { ballsOf } from "../queries.ts";
import { limited } from "../settings.ts";
import type { World } from "../world.ts";

/** Half a tick of gravity. Run before and after the straight flight, it makes a ball follow its parabola exactly. */
export function applyGravity(world: World): void {
  const { gravity } = world.tick;
  if (gravity === 0) return;
  const { x: vx, y: vy } = world.components.Velocity;
  const { x, y } = world.tick.pull;
  for (const ball of ballsOf(world)) {
    vx[ball] = limited(vx[ball] + x / 2);
    vy[ball] = limited(vy[ball] + y / 2);
  }
}
