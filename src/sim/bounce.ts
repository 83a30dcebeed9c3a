import { length, type Point } from "../math/rect.ts";
import { type BallEvent, recordEvent } from "./events.ts";
import { MAX_VELOCITY } from "./settings.ts";
import type { Contact } from "./tick.ts";
import type { World } from "./world.ts";

/** Gives the contact's ball its new velocity, and records the bounce. */
export function bounce(world: World, contact: Contact, velocity: Point, kind: BallEvent["kind"] = contact.kind): void {
  const { Velocity } = world.components;
  velocity.x = limited(velocity.x);
  velocity.y = limited(velocity.y);
  recordEvent(world, kind, contact, velocity);
  Velocity.x[contact.ball] = velocity.x;
  Velocity.y[contact.ball] = velocity.y;
}

const limited = (v: number): number => (Math.abs(v) > MAX_VELOCITY ? Math.sign(v) * MAX_VELOCITY : v);

/** No wall raises a speed above maxSpeed, and a ball that is already faster keeps its speed. */
export const allowedFactor = (world: World, wall: number, vx: number, vy: number): number =>
  Math.min(world.components.SpeedFactor.value[wall], Math.max(1, world.settings.maxSpeed / length(vx, vy)));
