import { length, type Point } from "../math/rect.ts";
import { type BallEvent, recordEvent } from "./events.ts";
import { limited } from "./settings.ts";
import type { Contact } from "./tick.ts";
import type { World } from "./world.ts";

/** Gives the contact's ball its new velocity, and records the bounce. */
export function bounce(world: World, contact: Contact, velocity: Point, kind: BallEvent["kind"] = contact.kind): void {
  const { Velocity } = world.components;
  velocity.x = limited(velocity.x);
  velocity.y = limited(velocity.y);
  recordEvent(world, contact.isResting ? "rest" : kind, contact, velocity);
  Velocity.x[contact.ball] = velocity.x;
  Velocity.y[contact.ball] = velocity.y;
}

/** No wall raises a speed above maxSpeed, and a ball that is already faster keeps its speed. */
export const allowedFactor = (world: World, wall: number, vx: number, vy: number): number =>
  Math.min(world.components.SpeedFactor.value[wall], Math.max(1, world.settings.maxSpeed / length(vx, vy)));

/** The same for a wall of any kind, from the true velocities before and after its reflection. */
export function speedChange(world: World, { other, isResting }: Contact, before: Point, after: Point): number {
  const most = Math.max(world.settings.maxSpeed, length(before.x, before.y));
  return Math.min(isResting ? 1 : world.components.SpeedFactor.value[other], most / length(after.x, after.y) || 1);
}
