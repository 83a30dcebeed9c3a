// The lab's rule: a ball is its bounding square, and it turns away before its next position would hit a wall.
import { type Body, NEVER } from "../../math/impact.ts";
import type { Rect } from "../../math/rect.ts";

/** A wall, or another ball's box. `factor` is its SpeedFactor. */
export interface Obstacle extends Rect {
  factor: number;
}

export const labRule = { collides, reflect };
export type LabRule = { collides(ball: Body, wall: Obstacle): boolean; reflect: typeof reflect };

/** Whether the ball's box, at its next position, intersects the wall. Touching counts. */
export function collides({ x, y, vx, vy, r }: Body, wall: Rect): boolean {
  const nextX = x + vx;
  const nextY = y + vy;
  return nextX - r <= wall.right && wall.left <= nextX + r && nextY - r <= wall.bottom && wall.top <= nextY + r;
}

/** The ball's new velocity: reversed across the face that it would reach, and multiplied by the wall's factor. */
export function reflect(ball: Body, wall: Obstacle): { vx: number; vy: number } {
  const { sideX, sideY } = faceReached(ball, wall);
  return { vx: (sideX ? -ball.vx : ball.vx) * wall.factor, vy: (sideY ? -ball.vy : ball.vy) * wall.factor };
}

interface Face {
  /** -1 for the wall's left face, 1 for its right one, 0 for neither. At an exact corner, both sides are set. */
  sideX: number;
  /** -1 for its top, 1 for its bottom. */
  sideY: number;
  /** When the ball reaches the face, as a fraction of its step. NEVER if it is inside the wall and on its way out. */
  time: number;
}

/** Which face a colliding ball reaches. */
export function faceReached({ x, y, vx, vy, r }: Body, wall: Rect): Face {
  // How far the box is past each face. All four are 0 or more when the boxes intersect already.
  const pastLeft = x + r - wall.left;
  const pastRight = wall.right - (x - r);
  const pastTop = y + r - wall.top;
  const pastBottom = wall.bottom - (y - r);
  const overlapX = Math.min(pastLeft, pastRight);
  const overlapY = Math.min(pastTop, pastBottom);

  if (overlapX >= 0 && overlapY >= 0) {
    // The boxes intersect. Use the face with the least overlap, but only if the ball is going deeper.
    const isGoingDeeperX = pastLeft < pastRight ? vx > 0 : pastLeft > pastRight && vx < 0;
    const isGoingDeeperY = pastTop < pastBottom ? vy > 0 : pastTop > pastBottom && vy < 0;
    const sideX = overlapX <= overlapY && isGoingDeeperX ? facing(vx) : 0;
    const sideY = overlapY <= overlapX && isGoingDeeperY ? facing(vy) : 0;
    return { sideX, sideY, time: sideX || sideY ? 0 : NEVER };
  }
  // The boxes meet once they overlap on both axes, so the axis that starts to overlap last gives the face.
  const meetX = timeToOverlap(vx, pastLeft, pastRight);
  const meetY = timeToOverlap(vy, pastTop, pastBottom);
  return {
    sideX: meetX >= meetY ? facing(vx) : 0,
    sideY: meetY >= meetX ? facing(vy) : 0,
    time: Math.max(meetX, meetY),
  };
}

/** When the boxes begin to overlap along one axis. With no velocity along it, they count as always overlapping. */
const timeToOverlap = (velocity: number, pastNear: number, pastFar: number): number =>
  velocity === 0 ? -Infinity : velocity > 0 ? -pastNear / velocity : pastFar / velocity;

/** The side of a wall that a ball with this velocity comes to. */
const facing = (velocity: number): number => (velocity > 0 ? -1 : velocity < 0 ? 1 : 0);
