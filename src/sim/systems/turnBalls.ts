import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";

/** angle += spin. Only the drawing needs the angle. */
export function turnBalls(world: World): void {
  const { hasSpin, turned } = world.tick;
  if (!hasSpin) return;
  const { Angle, Spin } = world.components;
  for (const ball of ballsOf(world)) Angle.value[ball] += Spin.value[ball] + turned[ball];
}
