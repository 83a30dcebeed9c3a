// An obstacle is a wall or a rail: something that a ball bounces off and cannot move.

import { type Capsule, capsuleBox, offsetFrom, timeToCapsule } from "../math/capsule.ts";
import { type Body, timeToRect } from "../math/impact.ts";
import { clamp, emptyRect, length, type Point, type Rect } from "../math/rect.ts";
import { leastParting, turnedBy } from "../math/turning.ts";
import { railCapsule, wallRect } from "./bodies.ts";
import { movingWallsOf, railsOf, wallsOf } from "./queries.ts";
import type { Motion } from "./tick.ts";
import type { World } from "./world.ts";

export const STILL: Readonly<Motion> = { x: 0, y: 0, spin: 0, until: 0, from: undefined };

export const isRail = railsOf.has;

export const isObstacle = (world: World, entity: number): boolean =>
  wallsOf.has(world, entity) || isRail(world, entity);

/** A wall with a Velocity component counts even while that is zero, since a game may set the wall going again. */
export function canMove(world: World, obstacle: number): boolean {
  const { Velocity, Spin } = world.components;
  return movingWallsOf.has(world, obstacle) || !!(Velocity.x[obstacle] || Velocity.y[obstacle] || Spin.value[obstacle]);
}

const joined = new WeakMap<readonly number[], { walls: readonly number[]; all: number[] }>();

/** All walls, then all rails. The same array is returned until a wall or a rail is added or removed. */
export function obstaclesOf(world: World): readonly number[] {
  const walls = wallsOf(world);
  const rails = railsOf(world);
  if (rails.length === 0) return walls;
  if (joined.get(rails)?.walls !== walls) joined.set(rails, { walls, all: [...walls, ...rails] });
  return joined.get(rails)?.all as number[];
}

/** A sort key for the order of a table file: by serial number, but with every wall before every rail. */
export const rankOf = (world: World, entity: number): number =>
  world.serial.value[entity] + (isRail(world, entity) ? 0x2000_0000 : 0);

/** Where a rail is at this time of the tick. */
export function capsuleAt(world: World, rail: number, time = 0): Capsule {
  const motion = time > 0 && world.tick.motions.get(rail);
  return motion ? capsuleAfter(motion, time) : railCapsule(world, rail);
}

export function capsuleAfter({ x: vx, y: vy, spin, until, from }: Motion, time: number): Capsule {
  const moved = Math.min(time, until);
  const { x, y, x2, y2, r } = spin * moved ? turnedBy(from as Capsule, spin * moved) : (from as Capsule);
  return { x: x + vx * moved, y: y + vy * moved, x2: x2 + vx * moved, y2: y2 + vy * moved, r };
}

/** The obstacle's bounding box at this time of the tick. */
export function obstacleBox(world: World, obstacle: number, time = 0, out: Rect = emptyRect()): Rect {
  if (isRail(world, obstacle)) return capsuleBox(capsuleAt(world, obstacle, time), out);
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

/** The obstacle's velocity at this time of the tick. */
export function obstacleVelocity({ tick: { motions } }: World, obstacle: number, time = 0): Motion {
  const motion = motions.size > 0 && motions.get(obstacle);
  return motion && time < motion.until ? motion : STILL;
}

/** The velocity that the point (x, y) would have as a part of the obstacle. */
export function velocityAt(world: World, obstacle: number, x: number, y: number, time = 0): Point {
  const motion = obstacleVelocity(world, obstacle, time);
  const { spin, from } = motion;
  if (!spin || !from) return motion;
  return { x: motion.x - spin * (y - from.y - motion.y * time), y: motion.y + spin * (x - from.x - motion.x * time) };
}

/** Whether a rail sweeps through space as it turns. A round peg that spins does not. */
export const isSwinging = ({ spin, from }: Motion): boolean =>
  spin !== 0 && !!from && (from.x !== from.x2 || from.y !== from.y2);

/** The least speed at which a ball at (x, y) must separate from the obstacle. It is 0 except for a turning rail. */
export function partingSpeed(world: World, ball: number, obstacle: number, x: number, y: number, time: number): number {
  const motion = obstacleVelocity(world, obstacle, time);
  if (!motion.from || !isSwinging(motion)) return 0;
  const { Velocity } = world.components;
  const distance = length(x - motion.from.x - motion.x * time, y - motion.from.y - motion.y * time);
  return leastParting(distance, length(Velocity.x[ball] - motion.x, Velocity.y[ball] - motion.y), motion.spin);
}

/** The obstacle's unit normal toward a point, and the point's distance from it. Inside a wall the normal is NaN. */
export function wayOut(world: World, obstacle: number, x: number, y: number, time = 0): Point & { distance: number } {
  const rail = isRail(world, obstacle) ? capsuleAt(world, obstacle, time) : undefined;
  const offset = rail ? offsetFrom(rail, x, y) : offsetFromRect(obstacleBox(world, obstacle, time), x, y);
  const size = length(offset.x, offset.y);
  return { x: offset.x / size, y: offset.y / size, distance: size - (rail?.r ?? 0) };
}

const offsetFromRect = ({ left, top, right, bottom }: Rect, x: number, y: number): Point => ({
  x: x - clamp(x, left, right),
  y: y - clamp(y, top, bottom),
});

/** The time at which a circle would hit the obstacle, if the obstacle stood still. */
export const timeToObstacle = (world: World, body: Body, obstacle: number): number =>
  isRail(world, obstacle)
    ? timeToCapsule(body, railCapsule(world, obstacle))
    : timeToRect(body, wallRect(world, obstacle), { sideX: 0, sideY: 0 });
