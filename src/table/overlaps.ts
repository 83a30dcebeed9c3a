import { distanceTo, length, type Rect, square } from "../math/rect.ts";
import type { Ball } from "../sim/entities.ts";
import type { Table } from "./schema.ts";
import { createSpace } from "./space.ts";

/** Bodies nearer than touching by less than this share are only touching. */
const CLEAR = 1 - 1e-7;

type Circle = Pick<Ball, "x" | "y" | "r">;

export const overlapsWall = ({ x, y, r }: Circle, wall: Rect): boolean => distanceTo(wall, x, y) < r * CLEAR;
const overlapsBall = (a: Circle, b: Circle): boolean => length(a.x - b.x, a.y - b.y) < (a.r + b.r) * CLEAR;

/** Names the first ball that starts inside a wall or another ball. */
export function overlapWarning({ walls, balls }: Table): string | undefined {
  const space = createSpace(walls, balls.length, 2 * (balls[balls.length >> 1]?.r ?? 0));
  for (const [index, ball] of balls.entries()) {
    const box = square(ball.x, ball.y, ball.r);
    for (const hit of space.hits(box)) {
      const other = hit - walls.length;
      if (other < 0 ? overlapsWall(ball, walls[hit]) : overlapsBall(ball, balls[other])) {
        return `balls[${index}] starts overlapping ${other < 0 ? `walls[${hit}]` : `balls[${other}]`}`;
      }
    }
    space.take(box);
  }
  return undefined;
}
