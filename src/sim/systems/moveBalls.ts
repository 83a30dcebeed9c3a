import { queryInOrder } from "../queries.ts";
import type { World } from "../world.ts";

/**
 * Movement: position += velocity. The collision systems have already bounced every ball, so this one checks nothing.
 * It asks for no Radius, so it also moves things that are not balls, such as sparks.
 */
export function moveBalls(world: World): void {
  const { Position, Velocity } = world.components;

  for (const entity of queryInOrder(world, [Position, Velocity])) {
    Position.x[entity] += Velocity.x[entity];
    Position.y[entity] += Velocity.y[entity];
  }
}
