import { bounce } from "../bounce.ts";
import { rulesOf } from "../rules.ts";
import { isDue, take } from "../tick.ts";
import type { World } from "../world.ts";

/**
 * Ball-ball collision: a ball that meets another bounces off it. It changes velocities only.
 * Under the lab's rule (lab/rule.ts) the other ball acts as a wall. Under exact rules it recoils.
 */
export function collideBalls(world: World): void {
  while (isDue(world, "ball")) {
    const contact = take(world);
    const { reflect } = rulesOf(world);
    const { otherSide } = contact;
    // Both are worked out before either velocity changes, because each depends on both.
    const velocity = reflect(world, contact);
    const recoil = otherSide && reflect(world, otherSide);
    bounce(world, contact, velocity);
    if (otherSide && recoil) bounce(world, otherSide, recoil, "recoil");
    if (!contact.isResting) world.stats.ballBounces++;
  }
}
