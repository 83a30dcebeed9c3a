// Applies the velocity that the rule's `reflect` returned, and adds what that rule leaves out: the top speed,
// restitution, gravity and moving walls.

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
  // A student's rule may report a collision where the built-in rule finds none. There is then no face to use.
  const { sideX, sideY } = collides(body, rect) ? faceReached(body, rect) : NO_FACE;
  setContact(contact, isWall ? "wall" : "ball", ball, other, sideX, sideY);
  contact.restitution = restitutionOf(world, ball, other);
  contact.isResting = isResting(world, contact);

  const wall = isWall ? obstacleVelocity(world, other) : STILL;
  const factor = isWall ? world.components.SpeedFactor.value[other] : 1;
  const fall = fallSinceMidTick(world, ball);
  const x = answer.vx + factor * (wall.x + leftOut(body.vx, fall.x, sideX, contact.restitution));
  const y = answer.vy + factor * (wall.y + leftOut(body.vy, fall.y, sideY, contact.restitution));

  // A resting contact undoes the factor. No wall raises a speed above maxSpeed, but a faster ball keeps its speed.
  const most = Math.max(world.settings.maxSpeed, length(body.vx + wall.x + fall.x, body.vy + wall.y + fall.y));
  const scale = Math.min(contact.isResting ? 1 / factor : 1, most / length(x, y) || 1);
  setPoint(velocity, x * scale, y * scale);
  bounce(world, contact, world.tick.gravity === 0 && wall === STILL ? velocity : gettingClear(world, wall));
  // `bounce` wrote to `paths`, which in a lab tick is only a copy of the components.
  world.components.Velocity.x[ball] = paths.vx[ball];
  world.components.Velocity.y[ball] = paths.vy[ball];
}

/** The correction to the rule's answer along one axis, for gravity and restitution. 0 if elastic with no gravity. */
const leftOut = (v: number, fallen: number, side: number, restitution: number): number =>
  fallen + (side && 2 * v + side * (1 + restitution) * Math.max(-side * (v + fallen), 0));

/** Adjusts `velocity` so that the ball neither falls into the wall nor is overtaken by it. Per axis at a corner. */
function gettingClear(world: World, wall: Point): Point {
  const { ball, nx, ny } = contact;
  const along = (x: number, y: number): Point => leaveWith(world, ball, velocity, { x, y }, x * wall.x + y * wall.y);
  return nx && ny ? { x: along(nx, 0).x, y: along(0, ny).y } : along(nx, ny);
}
