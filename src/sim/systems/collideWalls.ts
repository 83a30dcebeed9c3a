import { bounceOff } from "../lab/bounceOff.ts";
import { bodyOf, rectOf } from "../lab/boxes.ts";
import { wallsInTheWayOf } from "../lab/inTheWay.ts";
import { labRule } from "../lab/rule.ts";
import { queryInOrder } from "../queries.ts";
import type { World } from "../world.ts";

/**
 * Ball-wall collision under the lab's rules. A ball whose box would hit a wall at its next position bounces where it
 * is, short of the wall, and its speed is multiplied by the wall's SpeedFactor. This system changes only velocities.
 */
export function collideWalls(world: World): void {
  const { Position, Velocity, Radius, SpeedFactor } = world.components;
  // A student's own two functions can stand in for the lab's.
  const { collides, reflect } = world.ownRule ?? labRule;

  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    // The walls come in order of impact. After a bounce, the loop goes on with those on the new course.
    // A wall is skipped if the ball is inside it and already on its way out.
    for (const wall of wallsInTheWayOf(world, ball)) {
      // Both are plain copies: the ball, with its velocity relative to the wall, and the wall's WallRect.
      // At a seam the rectangle is extended, so that flush walls act as one. A rail gives its bounding box.
      const body = bodyOf(world, ball, wall);
      const obstacle = rectOf(world, wall, ball);
      obstacle.factor = SpeedFactor.value[wall];
      if (!collides(body, obstacle)) continue;

      // This writes the ball's Velocity, caps it at the table's top speed, and records the bounce for `bouncesOf`.
      bounceOff(world, ball, wall, reflect(body, obstacle));
    }
  }
}
