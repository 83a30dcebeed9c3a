import { length } from "../math/rect.ts";
import { limitVelocity } from "./entities.ts";
import { recordEvent } from "./events.ts";
import type { World } from "./world.ts";

/** Gives a ball the velocity (vx, vy) with which it leaves `other`. A wall's factor is applied on top. */
export function bounce(
  world: World,
  kind: "ball" | "wall",
  ball: number,
  other: number,
  nx: number,
  ny: number,
  vx: number,
  vy: number,
): void {
  const factor = kind === "wall" ? allowedFactor(world, other, length(vx, vy)) : 1;
  const newVx = limitVelocity(vx * factor);
  const newVy = limitVelocity(vy * factor);
  recordEvent(world, kind, ball, other, nx, ny, newVx, newVy);
  world.components.Velocity.x[ball] = newVx;
  world.components.Velocity.y[ball] = newVy;
}

/** No wall raises a speed above maxSpeed, and a ball that is already faster keeps its speed. */
const allowedFactor = (world: World, wall: number, speed: number): number =>
  Math.min(world.components.SpeedFactor.value[wall], Math.max(1, world.settings.maxSpeed / speed));
