import type { Point } from "../math/rect.ts";
import type { Contact } from "./contact.ts";
import { type BallEvent, recordEvent } from "./events.ts";
import { limited } from "./settings.ts";
import type { World } from "./world.ts";

/** Gives the contact's ball its new velocity, and records and counts the bounce. */
export function bounce(world: World, contact: Contact, velocity: Point, kind: BallEvent["kind"] = contact.kind): void {
  const { Velocity } = world.components;
  velocity.x = limited(velocity.x);
  velocity.y = limited(velocity.y);
  recordEvent(world, contact.isResting ? "rest" : kind, contact, velocity);
  Velocity.x[contact.ball] = velocity.x;
  Velocity.y[contact.ball] = velocity.y;
  world.tick.bounces++;
  if (contact.isResting) return;
  if (kind === "ball") world.stats.ballBounces++;
  else if (kind === "wall") world.stats.wallBounces++;
}
