import { bounceOff } from "../lab/bounceOff.ts";
import { bodyOf, rectOf } from "../lab/boxes.ts";
import { wallsInTheWayOf } from "../lab/inTheWay.ts";
import { labRule } from "../lab/rule.ts";
import { queryInOrder } from "../queries.ts";
import type { World } from "../world.ts";

/**
 * Ball-wall collision under the lab's rules. A ball whose box would hit a wall at its next position turns where it stands,
 * short of the wall, and its speed is multiplied by the wall's SpeedFactor. It changes velocities only.
 */
export function collideWalls(world: World): void {
  const { Position, Velocity, Radius, SpeedFactor } = world.components;
  // A student's own two functions can stand in for the lab's.
  const { collides, reflect } = world.ownRule ?? labRule;

  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    // The one that it would reach first comes first. After a bounce, the rest are those on its new course.
    // A wall that the ball is inside, and on its way out of, is not in its way.
    for (const wall of wallsInTheWayOf(world, ball)) {
      // Both are plain copies: the ball as seen from the wall, which may be moving, and the wall's WallRect.
      // Where the ball meets two flush walls, the rectangle covers both. For a rail it is the box around it.
      const body = bodyOf(world, ball, wall);
      const obstacle = rectOf(world, wall, ball);
      obstacle.factor = SpeedFactor.value[wall];
      if (!collides(body, obstacle)) continue;

      // This writes the ball's Velocity, holds it to the table's top speed, and lists the bounce for `bouncesOf`.
      bounceOff(world, ball, wall, reflect(body, obstacle));
    }
  }
}
