// Traces the chain of balls that a moving wall would push straight ahead: those it hits, those they hit, and so on.
import { type Body, timeToReach, timeToRect } from "../math/impact.ts";
import { length, type Point, type Rect, shifted, square, union } from "../math/rect.ts";
import { ballsNear } from "./grid/broadPhase.ts";
import { listOf } from "./grid/results.ts";
import { wallsNear } from "./grid/walls.ts";
import { mayCollide } from "./mayCollide.ts";
import { timeToObstacle, velocityAt, wayOut } from "./obstacles.ts";
import type { World } from "./world.ts";

export interface Push {
  wall: number;
  /** The wall's rectangle. For a rail: one ball that it hits, and the fraction of the move `by` at which it does. */
  from: Rect | { ball: number; share: number };
  by: Point;
  /** Radii are multiplied by this, to leave some clearance around each ball. */
  swell: number;
  /** The least cosine between the push and a contact's normal. More glancing contacts let the ball slip aside. */
  headOn: number;
}

/**
 * `reached` has, for each pushed ball, the fraction of the move at which the push reaches it. `limit` is the fraction
 * at which a ball would first be pressed against another obstacle, or 1. Call `indexTable` first.
 */
export function tracePush(world: World, push: Push): { reached: Map<number, number>; limit: number } {
  const { Position, Radius } = world.components;
  const { wall, from, by, swell, headOn } = push;
  const distance = length(by.x, by.y);
  const pushed = (ball: number): Body => ({
    x: Position.x[ball],
    y: Position.y[ball],
    vx: by.x,
    vy: by.y,
    r: Radius.value[ball] * swell,
  });
  const swept = (box: Rect, share: number): Rect => union(box, shifted(box, by.x * share, by.y * share));

  const reached = new Map<number, number>();
  // Iterating a Set also visits entries added meanwhile, so a ball is traced again if a shorter chain reaches it.
  const open = new Set<number>();
  let limit = 1;
  const reach = (ball: number, share: number): void => {
    if (share >= Math.min(reached.get(ball) ?? 1, limit)) return;
    reached.set(ball, share);
    open.add(ball);
  };

  if ("ball" in from) reach(from.ball, from.share);
  else {
    for (const ball of listOf(ballsNear(world, swept(from, 1)))) {
      if (mayCollide(world, ball, wall))
        reach(ball, timeToRect({ ...pushed(ball), vx: -by.x, vy: -by.y }, from, { sideX: 0, sideY: 0 }));
    }
  }
  for (const ball of open) {
    open.delete(ball);
    const start = reached.get(ball) as number;
    const body = pushed(ball);
    const path = swept(square(body.x, body.y, body.r), 1 - start);
    for (const obstacle of listOf(wallsNear(world, path))) {
      const time = obstacle === wall || !mayCollide(world, ball, obstacle) ? 1 : timeToObstacle(world, body, obstacle);
      if (time >= 1) continue;
      const normal = wayOut(world, obstacle, body.x + by.x * time, body.y + by.y * time);
      const its = velocityAt(world, obstacle, body.x + by.x * time, body.y + by.y * time);
      const [mine, theirs] = [-(normal.x * by.x + normal.y * by.y), normal.x * its.x + normal.y * its.y];
      if (mine > headOn * distance && mine + theirs > 0)
        limit = Math.min(limit, ((start + time) * mine) / (mine + theirs));
    }
    for (const other of listOf(ballsNear(world, path))) {
      if (!mayCollide(world, ball, other)) continue;
      const { x, y, r } = pushed(other);
      const time = timeToReach(body.x - x, body.y - y, by.x, by.y, body.r + r);
      const [dx, dy] = [x - body.x - by.x * time, y - body.y - by.y * time];
      if (dx * by.x + dy * by.y > headOn * distance * length(dx, dy)) reach(other, start + time);
    }
  }
  return { reached, limit };
}
