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
  const { Velocity } = world.components;
  const { motionX, motionY } = world.tick;
  motionX[ball] = limitVelocity(vx * factor);
  motionY[ball] = limitVelocity(vy * factor);
  recordEvent(world, kind, ball, other, nx, ny);
  Velocity.x[ball] = motionX[ball];
  Velocity.y[ball] = motionY[ball];
}

/** No wall raises a speed above maxSpeed, and a ball that is already faster keeps its speed. */
const allowedFactor = (world: World, wall: number, speed: number): number =>
  Math.min(world.components.SpeedFactor.value[wall], Math.max(1, world.settings.maxSpeed / speed));
