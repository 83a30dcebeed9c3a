import { bounceOff } from "../lab/bounceOff.ts";
import { bodyOf, boxOf } from "../lab/boxes.ts";
import { ballsInTheWayOf } from "../lab/inTheWay.ts";
import { labRule } from "../lab/rule.ts";
import { queryInOrder } from "../queries.ts";
import type { World } from "../world.ts";

/**
 * Ball-ball collision under the lab's rules. To a ball, another is a plain wall: the square around it, where it is now.
 * Each ball turns by itself, so nothing is handed from one to the other. It changes velocities only.
 */
export function collideBalls(world: World): void {
  const { Position, Velocity, Radius } = world.components;
  // A student's own two functions can stand in for the lab's.
  const { collides, reflect } = world.ownRule ?? labRule;

  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    // The one that it would reach first comes first. After a bounce, the rest are those on its new course.
    for (const other of ballsInTheWayOf(world, ball)) {
      const body = bodyOf(world, ball);
      const obstacle = boxOf(world, other);
      if (collides(body, obstacle)) bounceOff(world, ball, other, reflect(body, obstacle));
    }
  }
}
