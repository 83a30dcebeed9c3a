// Ball-wall collision under exact rules: a circle that touches a face, a corner or a rail is reflected about the normal
// there, and takes the wall's speed factor.

import { offsetFrom, SLIDING } from "../../math/capsule.ts";
import { length, type Point } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { type Contact, setContact } from "../contact.ts";
import { isResting, leaveWith, trueVelocity } from "../gravity.ts";
import { paths } from "../grid/paths.ts";
import { massOf, restitutionOf } from "../measures.ts";
import { capsuleAt, isRail, obstacleBox, partingSpeed, STILL, velocityAt } from "../obstacles.ts";
import type { World } from "../world.ts";
import { payFor } from "./budget.ts";
import { softened } from "./collapse.ts";
import { rub } from "./friction.ts";
import type { Prediction, Sweep } from "./sweep.ts";

/** Changes the ball's velocity, not its position. */
export function collideWalls(sweep: Sweep, prediction: Prediction): void {
  const { world, lastWall } = sweep;
  const { vx, vy } = paths;
  const { ball, other, time, sideX, sideY } = prediction;
  const isFace = !(sideX && sideY) && !isRail(world, other);
  const { x: nx, y: ny } = isFace ? { x: sideX, y: sideY } : roundNormal(world, prediction);
  const wall = velocityAt(world, other, paths.x[ball], paths.y[ball], time);
  const approach = nx * (wall.x - vx[ball]) + ny * (wall.y - vy[ball]);
  const parting = wall === STILL ? 0 : partingSpeed(world, ball, other, paths.x[ball], paths.y[ball], time);
  if (!payFor(sweep, prediction, approach > 0 || parting > 0)) return;
  lastWall[ball] = other;

  const contact = setContact(sweep.contact, "wall", ball, other, nx, ny);
  contact.isResting = isResting(world, contact) || (parting > 0 && approach < 2 * parting * length(nx, ny));
  const restitution = restitutionOf(world, ball, other);
  if (restitution < 1) contact.restitution = softened(sweep, restitution, ball, ball);
  if (wall !== STILL || world.tick.gravity > 0 || world.tick.hasFriction || contact.restitution < 1) {
    bounce(world, contact, reflectInGeneral(world, contact, wall, parting));
    return;
  }
  const push = (2 * approach) / (nx * nx + ny * ny);
  const [x, y] = [vx[ball] + push * nx, vy[ball] + push * ny];
  // No wall raises a speed above maxSpeed, and a ball that is already faster keeps its speed.
  const factor = Math.min(
    world.components.SpeedFactor.value[other],
    Math.max(1, world.settings.maxSpeed / length(x, y)),
  );
  bounce(world, contact, { x: x * factor, y: y * factor });
}

/** From the nearest point of a rail, or from the corner of a wall, to the ball's centre. */
function roundNormal(world: World, { ball, other, time, sideX, sideY }: Prediction): Point {
  const { x, y } = paths;
  if (isRail(world, other)) return offsetFrom(capsuleAt(world, other, time), x[ball], y[ball]);
  const { left, top, right, bottom } = obstacleBox(world, other, time);
  return { x: x[ball] - (sideX < 0 ? left : right), y: y[ball] - (sideY < 0 ? top : bottom) };
}

/**
 * The ball's new velocity where gravity, friction, restitution or the wall's own velocity, `wall`, plays a part. The
 * ball separates from the surface at a speed of at least `parting`.
 */
function reflectInGeneral(world: World, contact: Contact, wall: Point, parting: number): Point {
  const { ball, other, nx, ny, restitution } = contact;
  const normal = { x: nx / length(nx, ny), y: ny / length(nx, ny) };
  const before = trueVelocity(world, ball);
  const wallSpeed = normal.x * wall.x + normal.y * wall.y;
  const push = (1 + restitution) * Math.max(wallSpeed - normal.x * before.x - normal.y * before.y, 0);
  if (world.tick.hasFriction) {
    const mass = massOf(world, ball);
    contact.rubbed = rub(world, { ball, other, isBall: false, nx: normal.x, ny: normal.y }, mass * push) / mass;
  }
  const { rubbed } = contact;
  const after = {
    x: before.x + push * normal.x - rubbed * normal.y,
    y: before.y + push * normal.y + rubbed * normal.x,
  };
  const most = Math.max(world.settings.maxSpeed, length(before.x, before.y));
  const ownFactor = contact.isResting ? 1 : world.components.SpeedFactor.value[other];
  const factor = Math.min(ownFactor, most / length(after.x, after.y) || 1);
  // Except on a still, axis-aligned face, rounding could make a sliding ball hit again, so it gets a margin.
  const speeds = length(before.x, before.y) + Math.abs(wallSpeed) + world.tick.gravity;
  const margin = (nx && ny) || wallSpeed ? SLIDING * speeds : 0;
  return leaveWith(world, ball, { x: after.x * factor, y: after.y * factor }, normal, wallSpeed + margin + parting);
}
