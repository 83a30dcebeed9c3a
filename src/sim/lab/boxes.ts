// A ball and an obstacle as the lab's rule sees them: a box that moves, and one that stands still.
import type { Body } from "../../math/impact.ts";
import { emptyRect, type Rect, square } from "../../math/rect.ts";
import { wallsNear } from "../grid/walls.ts";
import { obstacleBox, obstacleVelocity, STILL } from "../obstacles.ts";
import { isCovered } from "../seam.ts";
import type { World } from "../world.ts";
import { collides, faceReached, type Obstacle } from "./rule.ts";

/** The ball as plain data. If a wall is given, the velocity is relative to that wall. */
export function bodyOf(world: World, ball: number, wall?: number): Body {
  const { Position, Velocity, Radius } = world.components;
  const { x, y } = wall ? obstacleVelocity(world, wall) : STILL;
  return {
    x: Position.x[ball],
    y: Position.y[ball],
    vx: Velocity.x[ball] - x,
    vy: Velocity.y[ball] - y,
    r: Radius.value[ball],
  };
}

/** The square around another ball. Its factor is 1, like a plain wall's. */
export function boxOf({ components: { Position, Radius } }: World, ball: number): Obstacle {
  const x = Position.x[ball];
  const y = Position.y[ball];
  const r = Radius.value[ball];
  return { left: x - r, top: y - r, right: x + r, bottom: y + r, factor: 1 };
}

// Reused, so that the inner loops allocate less.
const box = emptyRect();

/** A wall's rectangle, or the box around a rail. */
export function wallBoxOf(world: World, wall: number): Obstacle {
  const { left, top, right, bottom } = obstacleBox(world, wall, 0, box);
  return { left, top, right, bottom, factor: 1 };
}

/** The wall's box as this ball sees it. At a seam the box is extended, so that flush walls act as one. */
export function rectOf(world: World, wall: number, ball: number): Obstacle {
  const rect = wallBoxOf(world, wall);
  const body = bodyOf(world, ball, wall);
  const seam = seamAt(world, ball, body, rect);
  const beyond = 4 * body.r + Math.abs(body.x) + Math.abs(body.y) + Math.abs(body.vx) + Math.abs(body.vy);
  if (seam === "x") [rect.left, rect.right] = [rect.left - beyond, rect.right + beyond];
  if (seam === "y") [rect.top, rect.bottom] = [rect.top - beyond, rect.bottom + beyond];
  return rect;
}

/**
 * When a ball's box meets only a wall's corner, a flush wall may cover a face that the ball would hit. Returns the axis
 * of the covered face's normal, "all" if every face that it would hit is covered, or undefined if none is.
 */
export function seamAt(world: World, ball: number, body: Body, wall: Rect): "x" | "y" | "all" | undefined {
  if (!collides(body, wall)) return undefined;
  const { sideX, sideY } = faceReached(body, wall);
  square(body.x, body.y, body.r, box);
  const cornerX = sideX || +(box.left === wall.right) - +(box.right === wall.left);
  const cornerY = sideY || +(box.top === wall.bottom) - +(box.bottom === wall.top);
  if (!cornerX || !cornerY) return undefined;
  const corner = { x: cornerX < 0 ? wall.left : wall.right, y: cornerY < 0 ? wall.top : wall.bottom };
  const near = wallsNear(world, square(corner.x, corner.y, 0));
  const isOpenX = sideX !== 0 && !isCovered(world, ball, corner, { sideX, sideY: 0 }, near);
  const isOpenY = sideY !== 0 && !isCovered(world, ball, corner, { sideX: 0, sideY }, near);
  if (!isOpenX && !isOpenY) return "all";
  return sideX && !isOpenX ? "x" : sideY && !isOpenY ? "y" : undefined;
}
