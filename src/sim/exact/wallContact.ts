import { NEVER, SLOWEST_APPROACH, timeToRect } from "../../math/impact.ts";
import { bounce } from "../bounce.ts";
import { wallRect } from "../entities.ts";
import type { Found } from "../grid/found.ts";
import { isCovered } from "../seam.ts";
import type { World } from "../world.ts";
import { isSpent, payFor } from "./budget.ts";
import type { Contact } from "./contacts.ts";

/** When the ball meets this wall, one of those `near`, unless that is after `latest`. Sets `tick.side`. */
export function wallContactTime(world: World, ball: number, wall: number, near: Found, latest: number): number {
  const { Position, Radius } = world.components;
  const { body, obstacle, side, clock, motionX, motionY } = world.tick;
  body.x = Position.x[ball];
  body.y = Position.y[ball];
  body.vx = motionX[ball];
  body.vy = motionY[ball];
  body.r = Radius.value[ball];
  const { left, top, right, bottom } = wallRect(world, wall, obstacle);
  const time = timeToRect(body, obstacle, side);
  if (time === NEVER || clock[ball] + time > latest) return NEVER;

  const x = side.sideX ? (side.sideX < 0 ? left : right) : body.x + body.vx * time;
  const y = side.sideY ? (side.sideY < 0 ? top : bottom) : body.y + body.vy * time;
  if (side.sideX && side.sideY) {
    const approachX = (x - body.x) * body.vx;
    const approachY = (y - body.y) * body.vy;
    if (approachX + approachY <= (Math.abs(approachX) + Math.abs(approachY)) * SLOWEST_APPROACH) return NEVER;
  }
  return isCovered(world, { x, y }, side, near) ? NEVER : clock[ball] + time;
}

/** Mirrors the velocity in the face, or in the tangent at the corner. */
export function bounceOffWall(world: World, contact: Contact): void {
  const { Position, Velocity, WallRect } = world.components;
  const { motionX, motionY, lastFace, spent } = world.tick;
  const { ball, other: wall, sideX, sideY } = contact;
  const face = sideX && sideY ? 0 : sideX + 2 * sideY;
  if (face && lastFace[ball] === -face && (contact.stalled || isSpent(world, ball))) {
    // Wedged between two faces, it would bounce without end. It slides along them for the rest of the tick.
    (sideX ? motionX : motionY)[ball] = 0;
    spent[ball]++;
    return;
  }
  const nx = face ? sideX : Position.x[ball] - (sideX < 0 ? WallRect.left : WallRect.right)[wall];
  const ny = face ? sideY : Position.y[ball] - (sideY < 0 ? WallRect.top : WallRect.bottom)[wall];
  const approach = -(nx * Velocity.x[ball] + ny * Velocity.y[ball]);
  if (!payFor(world, contact, approach > 0)) return;

  const push = (2 * approach) / (nx * nx + ny * ny);
  bounce(world, "wall", ball, wall, nx, ny, Velocity.x[ball] + push * nx, Velocity.y[ball] + push * ny);
  lastFace[ball] = face;
  world.stats.wallBounces++;
}
