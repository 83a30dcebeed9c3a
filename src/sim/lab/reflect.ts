// The lab rules: a ball is its bounding square, and it turns away before its next position would hit something.
import { NEVER, type Side, timeToEnter } from "../../math/impact.ts";
import { intersects, type Rect, square } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { ballsNear, reindexBall, wallsNear } from "../broadPhase.ts";
import { ballBox, wallRect } from "../entities.ts";
import type { Found } from "../grid/found.ts";
import { isCovered } from "../seam.ts";
import type { World } from "../world.ts";

export function nextBox({ components: { Position, Velocity, Radius } }: World, ball: number, out?: Rect): Rect {
  return square(Position.x[ball] + Velocity.x[ball], Position.y[ball] + Velocity.y[ball], Radius.value[ball], out);
}

/** A ball collides when its box at the next position intersects the obstacle. */
export function collides(world: World, ball: number, obstacle: Rect): boolean {
  world.tick.found.checks++;
  return intersects(nextBox(world, ball, world.tick.box), obstacle);
}

/** Reflects a ball off the obstacle it would reach first, then checks again. Each acts once. Returns how many did. */
export function reflectOff(world: World, kind: "ball" | "wall", ball: number): number {
  const { Velocity, SpeedFactor } = world.components;
  const { obstacle, side, listed: isDone } = world.tick;
  const order = world.order.value;
  const search = kind === "ball" ? ballsNear : wallsNear;
  const done: number[] = [];
  let near = search(world, reach(world, ball));
  for (;;) {
    let first = -1;
    let firstTime = NEVER;
    let sideX = 0;
    let sideY = 0;
    for (let i = 0; i < near.count; i++) {
      const other = near.ids[i];
      if (other === ball || isDone[other]) continue;
      if (kind === "ball") ballBox(world, other, obstacle);
      else wallRect(world, other, obstacle);
      if (!collides(world, ball, obstacle)) continue;
      const time = faceReached(world, ball, obstacle, side);
      if (time === NEVER || time > firstTime || (time === firstTime && order[other] > order[first])) continue;
      if (kind === "wall" && !keepOpenFaces(world, ball, obstacle, side, near)) continue;
      first = other;
      firstTime = time;
      ({ sideX, sideY } = side);
    }
    if (first < 0) break;
    const vx = Velocity.x[ball];
    const vy = Velocity.y[ball];
    bounce(world, kind, ball, first, sideX, sideY, sideX ? -vx : vx, sideY ? -vy : vy);
    done.push(first);
    isDone[first] = 1;
    if (SpeedFactor.value[first] > 1) near = search(world, reach(world, ball));
  }
  for (const other of done) isDone[other] = 0;
  if (done.length > 0) reindexBall(world, ball);
  return done.length;
}

/** Holds the ball's next box whichever way it is reflected. */
function reach({ components: { Position, Velocity, Radius }, tick }: World, ball: number): Rect {
  const { box } = tick;
  const r = Radius.value[ball];
  box.left = Position.x[ball] - Math.abs(Velocity.x[ball]) - r;
  box.top = Position.y[ball] - Math.abs(Velocity.y[ball]) - r;
  box.right = Position.x[ball] + Math.abs(Velocity.x[ball]) + r;
  box.bottom = Position.y[ball] + Math.abs(Velocity.y[ball]) + r;
  return box;
}

/** When a colliding ball reaches the obstacle, and on which face (both, on a tie). NEVER if it is on its way out. */
function faceReached(world: World, ball: number, obstacle: Rect, face: Side): number {
  const box = ballBox(world, ball, world.tick.box);
  const vx = world.components.Velocity.x[ball];
  const vy = world.components.Velocity.y[ball];
  // How far the box is past each face. All four are 0 or more when the boxes intersect.
  const pastLeft = box.right - obstacle.left;
  const pastRight = obstacle.right - box.left;
  const pastTop = box.bottom - obstacle.top;
  const pastBottom = obstacle.bottom - box.top;

  if (intersects(box, obstacle)) {
    const overlapX = Math.min(pastLeft, pastRight);
    const overlapY = Math.min(pastTop, pastBottom);
    face.sideX = overlapX <= overlapY && (pastLeft - pastRight) * vx < 0 ? -Math.sign(vx) : 0;
    face.sideY = overlapY <= overlapX && (pastTop - pastBottom) * vy < 0 ? -Math.sign(vy) : 0;
    return face.sideX || face.sideY ? 0 : NEVER;
  }
  const meetX = timeToEnter(0, vx, -pastLeft, pastRight);
  const meetY = timeToEnter(0, vy, -pastTop, pastBottom);
  face.sideX = meetX >= meetY ? -Math.sign(vx) : 0;
  face.sideY = meetY >= meetX ? -Math.sign(vy) : 0;
  return Math.max(meetX, meetY);
}

/** Where a box meets just the corner of a wall, drops any face that lies in a seam. Returns whether one is left. */
function keepOpenFaces(world: World, ball: number, wall: Rect, face: Side, near: Found): boolean {
  const box = ballBox(world, ball, world.tick.box);
  const cornerX = face.sideX || +(box.left === wall.right) - +(box.right === wall.left);
  const cornerY = face.sideY || +(box.top === wall.bottom) - +(box.bottom === wall.top);
  if (!cornerX || !cornerY) return true;
  const corner = { x: cornerX < 0 ? wall.left : wall.right, y: cornerY < 0 ? wall.top : wall.bottom };
  if (isCovered(world, corner, { sideX: face.sideX, sideY: 0 }, near)) face.sideX = 0;
  if (isCovered(world, corner, { sideX: 0, sideY: face.sideY }, near)) face.sideY = 0;
  return face.sideX !== 0 || face.sideY !== 0;
}
