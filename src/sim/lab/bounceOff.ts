// Gives a ball the velocity that the lab's rule has answered, together with what the lab does not have: a top speed,
// restitution, gravity and walls that move.

import { createPoint, length, type Point, setPoint } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { createContact, setContact } from "../contact.ts";
import { fallSinceMidTick, isResting, leaveWith } from "../gravity.ts";
import { paths } from "../grid/paths.ts";
import { restitutionOf } from "../measures.ts";
import { obstacleVelocity, STILL } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import type { World } from "../world.ts";
import { bodyOf, boxOf, rectOf } from "./boxes.ts";
import { collides, faceReached } from "./rule.ts";

// Reused, so that the inner loops allocate less.
const contact = createContact();
const velocity = createPoint();

const NO_FACE = { sideX: 0, sideY: 0, time: 0 };

export function bounceOff(world: World, ball: number, other: number, answer: { vx: number; vy: number }): void {
  const isWall = !ballsOf.has(world, other);
  const body = bodyOf(world, ball, isWall ? other : undefined);
  const rect = isWall ? rectOf(world, other, ball) : boxOf(world, other);
  // A student's rule may see a collision where there is none, and so no face.
  const { sideX, sideY } = collides(body, rect) ? faceReached(body, rect) : NO_FACE;
  setContact(contact, isWall ? "wall" : "ball", ball, other, sideX, sideY);
  contact.restitution = restitutionOf(world, ball, other);
  contact.isResting = isResting(world, contact);

  const wall = isWall ? obstacleVelocity(world, other) : STILL;
  const factor = isWall ? world.components.SpeedFactor.value[other] : 1;
  const fall = fallSinceMidTick(world, ball);
  const x = answer.vx + factor * (wall.x + leftOut(body.vx, fall.x, sideX, contact.restitution));
  const y = answer.vy + factor * (wall.y + leftOut(body.vy, fall.y, sideY, contact.restitution));

  // A ball that only rests takes no factor. No wall raises a speed above the top speed, but a faster ball keeps its own.
  const most = Math.max(world.settings.maxSpeed, length(body.vx + wall.x + fall.x, body.vy + wall.y + fall.y));
  const scale = Math.min(contact.isResting ? 1 / factor : 1, most / length(x, y) || 1);
  setPoint(velocity, x * scale, y * scale);
  bounce(world, contact, world.tick.gravity === 0 && wall === STILL ? velocity : gettingClear(world, wall));
  // In a lab tick `paths` is only a copy.
  world.components.Velocity.x[ball] = paths.vx[ball];
  world.components.Velocity.y[ball] = paths.vy[ball];
}

/** What the rule leaves out along one axis. It is 0 for an elastic bounce without gravity. */
const leftOut = (v: number, fallen: number, side: number, restitution: number): number =>
  fallen + (side && 2 * v + side * (1 + restitution) * Math.max(-side * (v + fallen), 0));

/** The ball must keep up with a moving wall, and must not fall into one. At a corner that holds for each axis. */
function gettingClear(world: World, wall: Point): Point {
  const { ball, nx, ny } = contact;
  const along = (x: number, y: number): Point => leaveWith(world, ball, velocity, { x, y }, x * wall.x + y * wall.y);
  return nx && ny ? { x: along(nx, 0).x, y: along(0, ny).y } : along(nx, ny);
}
