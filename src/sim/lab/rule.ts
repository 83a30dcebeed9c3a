// The lab's rule: a ball is its bounding square, and it turns away before its next position would hit a wall.
import { type Body, NEVER, type Side, timeToEnter } from "../../math/impact.ts";
import type { Rect } from "../../math/rect.ts";

export interface Obstacle extends Rect {
  factor: number;
}

/** A student's own two functions can stand in for the two below. */
export interface LabRule {
  collides(ball: Body, wall: Obstacle): boolean;
  reflect(ball: Body, wall: Obstacle): { vx: number; vy: number };
}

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

/** A face of a wall (two, on a tie), and when it is reached. The time is NEVER if the ball is on its way out. */
class Face implements Side {
  sideX = 0;
  sideY = 0;
  time = NEVER;
}

/** Reused, so that the inner loops allocate nothing. */
const face = new Face();

/** Which face a colliding ball reaches. The next call overwrites it. */
export function faceReached({ x, y, vx, vy, r }: Body, wall: Rect): Face {
  // How far the box is past each face. All four are 0 or more when the boxes intersect already.
  const pastLeft = x + r - wall.left;
  const pastRight = wall.right - (x - r);
  const pastTop = y + r - wall.top;
  const pastBottom = wall.bottom - (y - r);
  const overlapX = Math.min(pastLeft, pastRight);
  const overlapY = Math.min(pastTop, pastBottom);

  if (overlapX >= 0 && overlapY >= 0) {
    // The face of least overlap, if the ball is going deeper.
    face.sideX = overlapX <= overlapY && (pastLeft - pastRight) * vx < 0 ? facing(vx) : 0;
    face.sideY = overlapY <= overlapX && (pastTop - pastBottom) * vy < 0 ? facing(vy) : 0;
    face.time = face.sideX || face.sideY ? 0 : NEVER;
    return face;
  }
  // The boxes meet when they overlap on both axes, so the axis that comes last gives the face.
  const meetX = timeToEnter(0, vx, -pastLeft, pastRight);
  const meetY = timeToEnter(0, vy, -pastTop, pastBottom);
  face.sideX = meetX >= meetY ? facing(vx) : 0;
  face.sideY = meetY >= meetX ? facing(vy) : 0;
  face.time = Math.max(meetX, meetY);
  return face;
}

/** The side of a wall that a ball with this velocity comes to: -1 for left or top, 1 for right or bottom. */
const facing = (velocity: number): number => (velocity > 0 ? -1 : velocity < 0 ? 1 : 0);
