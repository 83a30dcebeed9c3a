import { bounce } from "../bounce.ts";
import { rulesOf } from "../rules.ts";
import { isDue, take } from "../tick.ts";
import type { World } from "../world.ts";

/**
 * Ball-wall collision: a ball that meets a wall or a rail is reflected, and takes the wall's speed factor.
 * It changes velocities only. The lab's rule for it is `collides` and `reflect` in lab/rule.ts.
 */
export function collideWalls(world: World): void {
  while (isDue(world, "wall")) {
    const contact = take(world);
    bounce(world, contact, rulesOf(world).reflect(world, contact));
    if (!contact.isResting) world.stats.wallBounces++;
  }
}
