import { bounceOff } from "../lab/bounceOff.ts";
import { bodyOf, boxOf } from "../lab/boxes.ts";
import { ballsInTheWayOf } from "../lab/inTheWay.ts";
import { labRule } from "../lab/rule.ts";
import { queryInOrder } from "../queries.ts";
import type { World } from "../world.ts";

/**
 * Ball-ball collision under the lab's rules. A ball treats another as a plain wall: the square around its current
 * position. Each ball bounces independently, so no momentum is exchanged. This system changes only velocities.
 */
export function collideBalls(world: World): void {
  const { Position, Velocity, Radius } = world.components;
  // A student's own two functions can stand in for the lab's.
  const { collides, reflect } = world.ownRule ?? labRule;

  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    // The other balls come in order of impact. After a bounce, the loop goes on with those on the new course.
    for (const other of ballsInTheWayOf(world, ball)) {
      const body = bodyOf(world, ball);
      const obstacle = boxOf(world, other);
      if (collides(body, obstacle)) bounceOff(world, ball, other, reflect(body, obstacle));
    }
  }
}
