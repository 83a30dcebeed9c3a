// Walls and rails alike: what a ball bounces off, and cannot move.
import { capsuleBox, offsetFrom, timeToCapsule } from "../math/capsule.ts";
import { type Body, timeToRect } from "../math/impact.ts";
import { clamp, emptyRect, length, type Point, type Rect } from "../math/rect.ts";
import { railCapsule, wallRect } from "./bodies.ts";
import { railsOf, wallsOf } from "./queries.ts";
import type { World } from "./world.ts";

export const STILL: Readonly<Point> = { x: 0, y: 0 };

export const isRail = railsOf.has;

export const isObstacle = (world: World, entity: number): boolean =>
  wallsOf.has(world, entity) || isRail(world, entity);

export const obstaclesOf = (world: World): readonly number[] =>
  railsOf.count(world) === 0 ? wallsOf(world) : [...wallsOf(world), ...railsOf(world)];

/** Sorts entities as a table file lists them: walls before rails, whichever was added first. */
export const rankOf = (world: World, entity: number): number =>
  world.serial.value[entity] + (isRail(world, entity) ? 0x2000_0000 : 0);

/** Where it is at this time of the tick. */
export function obstacleBox(world: World, obstacle: number, time = 0, out: Rect = emptyRect()): Rect {
  if (isRail(world, obstacle)) return capsuleBox(railCapsule(world, obstacle), out);
  wallRect(world, obstacle, out);
  const motion = time > 0 && world.tick.motions.get(obstacle);
  if (!motion) return out;
  const moved = Math.min(time, motion.until);
  out.left += motion.x * moved;
  out.top += motion.y * moved;
  out.right += motion.x * moved;
  out.bottom += motion.y * moved;
  return out;
}

/** Its velocity at this time of the tick. */
export function obstacleVelocity({ tick: { motions } }: World, obstacle: number, time = 0): Point {
  const motion = motions.size > 0 && motions.get(obstacle);
  return motion && time < motion.until ? motion : STILL;
}

/** The way out from an obstacle to a point, as a unit vector, and the distance from its surface. NaN for a point inside a wall. */
export function wayOut(world: World, obstacle: number, x: number, y: number, time = 0): Point & { distance: number } {
  const { left, top, right, bottom } = obstacleBox(world, obstacle, time);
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
