import type { Point } from "../math/rect.ts";
import type { Contact } from "./contact.ts";
import { type BallEvent, recordEvent } from "./events.ts";
import { paths } from "./grid/paths.ts";
import { limited } from "./settings.ts";
import type { World } from "./world.ts";

/** Gives the contact's ball its new velocity in `paths`, and records and counts the bounce. */
export function bounce(world: World, contact: Contact, velocity: Point, kind: BallEvent["kind"] = contact.kind): void {
  velocity.x = limited(velocity.x);
  velocity.y = limited(velocity.y);
  recordEvent(world, contact.isResting ? "rest" : kind, contact, velocity);
  paths.vx[contact.ball] = velocity.x;
  paths.vy[contact.ball] = velocity.y;
  world.tick.bounces++;
  if (contact.isResting) return;
  if (kind === "ball") world.stats.ballBounces++;
  else if (kind === "wall") world.stats.wallBounces++;
}
