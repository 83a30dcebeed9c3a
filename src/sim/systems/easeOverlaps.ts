import type { Point } from "../../math/rect.ts";
import { contains } from "../../math/rect.ts";
import { wallRect } from "../bodies.ts";
import { mayCollide } from "../mayCollide.ts";
import { massOf } from "../measures.ts";
import { wallsOf } from "../queries.ts";
import { pushApart, wayOutOf } from "../separate.ts";
import type { World } from "../world.ts";

/** Each tick removes the fraction SHARE of an overlap's depth, plus LEAST times the ball's radius. */
const SHARE = 0.3;
const LEAST = 0.03;

/** One `pushApart` moves a ball only part of its radius, so a deep overlap among small balls takes several. */
const MOST_PUSHES = 6;

/** Gradually moves balls out of whatever they have grown into or been put into. Gravity would keep them inside. */
export function easeOverlaps(world: World): void {
  const { overlapping, sunk, pull } = world.tick;
  if (overlapping.size === 0) return;
  const { Position } = world.components;
  const balls = [...overlapping].filter((ball) => !sunk.has(ball));
  const moved = new Map<number, Point>();
  for (const ball of balls) liftOutOfWall(world, ball, moved);
  const wanted = (depth: number, r: number): number => Math.min(depth, SHARE * depth + LEAST * r);
  for (let push = 0, done = 0; push < MOST_PUSHES && done < 1; push++)
    done += pushApart(world, balls, wanted, moved).share;
  for (const [ball, { x, y }] of moved) {
    world.events.energyFromLifting +=
      massOf(world, ball) * (pull.x * (x - Position.x[ball]) + pull.y * (y - Position.y[ball]));
  }
}

/** Moves a ball whose centre is inside a wall toward the face, and stops it sinking: no contact holds it up there. */
function liftOutOfWall(world: World, ball: number, moved: Map<number, Point>): void {
  const { Position, Velocity } = world.components;
  const [x, y] = [Position.x[ball], Position.y[ball]];
  const wall = wallsOf(world).find((each) => contains(wallRect(world, each), x, y) && mayCollide(world, ball, each));
  if (wall === undefined) return;
  const way = wayOutOf(world, ball, wall);
  moved.set(ball, { x, y });
  Position.x[ball] -= SHARE * way.distance * way.x;
  Position.y[ball] -= SHARE * way.distance * way.y;
  const sinking = Math.min(Velocity.x[ball] * way.x + Velocity.y[ball] * way.y, 0);
  Velocity.x[ball] -= sinking * way.x;
  Velocity.y[ball] -= sinking * way.y;
  world.events.energyLostAtRest += (massOf(world, ball) * sinking * sinking) / 2;
}
