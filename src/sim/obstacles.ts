// Walls and rails alike: what a ball bounces off, and cannot move.
import { capsuleBox, offsetFrom, timeToCapsule } from "../math/capsule.ts";
import { type Body, timeToRect } from "../math/impact.ts";
import { clamp, emptyRect, length, type Point, type Rect } from "../math/rect.ts";
import { railCapsule, wallRect } from "./bodies.ts";
import { railsOf, wallsOf } from "./queries.ts";
import type { World } from "./world.ts";

export const STILL: Readonly<Point> = { x: 0, y: 0 };

export const isRail = railsOf.has;

export const obstaclesOf = (world: World): readonly number[] =>
  railsOf.count(world) === 0 ? wallsOf(world) : [...wallsOf(world), ...railsOf(world)];

/** Sorts entities as a table file lists them: walls before rails, whichever was added first. */
export const rankOf = (world: World, entity: number): number =>
  world.serial.value[entity] + (isRail(world, entity) ? 0x2000_0000 : 0);

/** Where it is at this time of the tick. */
export function obstacleBox(world: World, obstacle: number, time = 0, out: Rect = emptyRect()): Rect {
  if (isRail(world, obstacle)) return capsuleBox(railCapsule(world, obstacle), out);
  wallRect(world, obstacle, out);
  const moved = time > 0 && Math.min(time, world.tick.movesUntil.get(obstacle) ?? 0);
  if (!moved) return out;
  const { x, y } = world.components.Velocity;
  out.left += x[obstacle] * moved;
  out.top += y[obstacle] * moved;
  out.right += x[obstacle] * moved;
  out.bottom += y[obstacle] * moved;
  return out;
}

/** Its velocity at this time of the tick. */
export function obstacleVelocity({ components: { Velocity }, tick }: World, obstacle: number, time = 0): Point {
  const isMoving = tick.movesUntil.size > 0 && time < (tick.movesUntil.get(obstacle) ?? 0);
  return isMoving ? { x: Velocity.x[obstacle], y: Velocity.y[obstacle] } : STILL;
}

/** The way out from an obstacle to a point, as a unit vector, and the distance from its surface. NaN for a point inside a wall. */
export function wayOut(world: World, obstacle: number, x: number, y: number): Point & { distance: number } {
  const { left, top, right, bottom } = wallRect(world, obstacle);
  const rail = isRail(world, obstacle) ? railCapsule(world, obstacle) : undefined;
  const offset = rail ? offsetFrom(rail, x, y) : { x: x - clamp(x, left, right), y: y - clamp(y, top, bottom) };
  const size = length(offset.x, offset.y);
  return { x: offset.x / size, y: offset.y / size, distance: size - (rail?.r ?? 0) };
}

/** When a circle would meet the obstacle, if that stood still. */
export const timeToObstacle = (world: World, body: Body, obstacle: number): number =>
  isRail(world, obstacle)
    ? timeToCapsule(body, railCapsule(world, obstacle))
    : timeToRect(body, wallRect(world, obstacle), { sideX: 0, sideY: 0 });
