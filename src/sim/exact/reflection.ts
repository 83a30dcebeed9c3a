import { SLIDING } from "../../math/capsule.ts";
import { SLOWEST_APPROACH } from "../../math/impact.ts";
import { length, type Point, setPoint } from "../../math/rect.ts";
import { allowedFactor, speedChange } from "../bounce.ts";
import { leaveWith, trueVelocity } from "../gravity.ts";
import { massOf } from "../measures.ts";
import { obstacleVelocity, STILL } from "../obstacles.ts";
import type { Contact } from "../tick.ts";
import type { World } from "../world.ts";

/** How fast the ball closes in along the contact's normal, times the normal's length. */
export function approachOf(world: World, { kind, ball, other, nx, ny }: Contact): number {
  const { x: vx, y: vy } = world.components.Velocity;
  if (kind === "ball") return nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]);
  const wall = obstacleVelocity(world, other, world.tick.clock[ball]);
  return nx * (wall.x - vx[ball]) + ny * (wall.y - vy[ball]);
}

/**
 * A bounce reverses the approach along the normal, and gives back the share `restitution` of it. A wall leaves all of
 * that to the ball; two balls share it. Gravity acts on both alike, so it does not enter into their bounce.
 */
export const exactReflection = (world: World, contact: Contact): Point =>
  contact.kind === "ball" ? reflectOffBall(world, contact) : reflectOffWall(world, contact);

function reflectOffBall(world: World, { ball, other, nx, ny, restitution, leaving }: Contact): Point {
  const { x: vx, y: vy } = world.components.Velocity;
  const push = ((1 + restitution) * (nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]))) / (nx * nx + ny * ny);
  const otherMass = massOf(world, other);
  const share = push * (otherMass / (massOf(world, ball) + otherMass));
  return setPoint(leaving, sum(vx[ball], share * nx), sum(vy[ball], share * ny));
}

function reflectOffWall(world: World, contact: Contact): Point {
  const { Velocity } = world.components;
  const { ball, other, nx, ny, restitution } = contact;
  const wall = obstacleVelocity(world, other, world.tick.clock[ball]);
  if (wall !== STILL || world.tick.gravity > 0 || restitution < 1) return reflectInGeneral(world, contact, wall);
  const push = (2 * approachOf(world, contact)) / (nx * nx + ny * ny);
  const vx = Velocity.x[ball] + push * nx;
  const vy = Velocity.y[ball] + push * ny;
  const factor = allowedFactor(world, other, vx, vy);
  return setPoint(contact.leaving, vx * factor, vy * factor);
}

/** A ball that hands over all its speed stops dead: a crumb of rounding error would nudge its neighbours. */
const sum = (v: number, push: number): number => (Math.abs(v + push) < SLOWEST_APPROACH * Math.abs(v) ? 0 : v + push);

/** Off a wall with the velocity `wall`, where the ball is not sure to get away by itself. */
function reflectInGeneral(world: World, contact: Contact, wall: Point): Point {
  const { ball, nx, ny, restitution } = contact;
  const normal = { x: nx / length(nx, ny), y: ny / length(nx, ny) };
  const before = trueVelocity(world, ball);
  const wallSpeed = normal.x * wall.x + normal.y * wall.y;
  const push = (1 + restitution) * Math.max(wallSpeed - normal.x * before.x - normal.y * before.y, 0);
  const after = { x: before.x + push * normal.x, y: before.y + push * normal.y };
  const factor = speedChange(world, contact, before, after);
  // Only along a still, upright face can a ball slide with no rounding error, which would make it hit again.
  const speeds = length(before.x, before.y) + Math.abs(wallSpeed) + world.tick.gravity;
  const margin = (nx && ny) || wallSpeed ? SLIDING * speeds : 0;
  return leaveWith(world, ball, { x: after.x * factor, y: after.y * factor }, normal, wallSpeed + margin);
}
