import { NEVER, timeToRect } from "../../math/impact.ts";
import { contains } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { wallRect } from "../entities.ts";
import type { Found } from "../grid/found.ts";
import type { World } from "../world.ts";
import { isSpent, payFor } from "./budget.ts";
import type { Contact } from "./contacts.ts";

/** An approach to a corner below this share of the speed is rounding error. */
const SLOWEST_APPROACH = 2e-15;

/** When the ball meets this wall, one of those `near`. The face or corner is left in `tick.side`. */
export function wallContactTime(world: World, ball: number, wall: number, near: Found): number {
  const { Position, Radius } = world.components;
  const { body, obstacle, side, clock, motionX, motionY } = world.tick;
  body.x = Position.x[ball];
  body.y = Position.y[ball];
  body.vx = motionX[ball];
  body.vy = motionY[ball];
  body.r = Radius.value[ball];
  const { left, top, right, bottom } = wallRect(world, wall, obstacle);
  const time = timeToRect(body, obstacle, side);
  if (time === NEVER) return NEVER;

  const x = side.sideX ? (side.sideX < 0 ? left : right) : body.x + body.vx * time;
  const y = side.sideY ? (side.sideY < 0 ? top : bottom) : body.y + body.vy * time;
  if (side.sideX && side.sideY) {
    const approachX = (x - body.x) * body.vx;
    const approachY = (y - body.y) * body.vy;
    if (approachX + approachY <= (Math.abs(approachX) + Math.abs(approachY)) * SLOWEST_APPROACH) return NEVER;
  }
  return isCovered(world, x, y, near) ? NEVER : clock[ball] + time;
}

/** Whether another wall carries on from this point toward the ball, as at a seam. Then that wall is the one hit. */
function isCovered(world: World, x: number, y: number, near: Found): boolean {
  const { sideX, sideY } = world.tick.side;
  for (let i = 0; i < near.count; i++) {
    const wall = wallRect(world, near.ids[i], world.tick.obstacle);
    const coversX = sideX !== 0 && (sideX < 0 ? wall.left < x : wall.right > x);
    const coversY = sideY !== 0 && (sideY < 0 ? wall.top < y : wall.bottom > y);
    if ((coversX || coversY) && contains(wall, x, y)) return true;
  }
  return false;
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
