import { addComponent, removeComponent } from "bitecs";
import { type Capsule, timeToCapsule } from "../../math/capsule.ts";
import { quantile } from "../../math/quantile.ts";
import { clamp, length, type Rect, SIDES, shifted, square } from "../../math/rect.ts";
import { timeToTurningCapsule } from "../../math/turning.ts";
import { railCapsule, wallRect } from "../bodies.ts";
import { MAX_COORDINATE } from "../components.ts";
import { ballsNear, indexTable } from "../grid/broadPhase.ts";
import { listOf } from "../grid/results.ts";
import { sweptWall } from "../grid/walls.ts";
import { mayCollide } from "../mayCollide.ts";
import { speedOf } from "../measures.ts";
import { isSwinging, obstacleVelocity, velocityAt, wayOut } from "../obstacles.ts";
import { tracePush } from "../push.ts";
import { ballsOf, loweredWallsOf, movingWallsOf, railsOf } from "../queries.ts";
import type { Motion } from "../tick.ts";
import type { World } from "../world.ts";

/** A ball keeps this share of its radius to move in, on each side. With less, it would bounce ever faster. */
const CLEARANCE = 0.05;

/** A squeezed crowd is to have about this many bounces a tick, and a larger one as many for each ball. */
const BOUNCES_ALLOWED = 4000;
const CROWD = 300;

/** A ball that is pushed against a slope of less than 45° can climb it. */
const HEAD_ON = 0.7;

/** Finds how far each moving wall and rail gets in this tick: it waits rather than squeeze a ball. */
export function brakeWalls(world: World): void {
  const { Velocity, Spin } = world.components;
  const { motions } = world.tick;
  for (const wall of movingWallsOf(world)) {
    if (canMove(world, wall))
      motions.set(wall, { x: Velocity.x[wall], y: Velocity.y[wall], spin: 0, until: Infinity, from: undefined });
  }
  for (const wall of loweredWallsOf(world)) lowerAgain(world, wall);
  const { x: vx, y: vy } = Velocity;
  const rails = railsOf(world);
  for (let i = 0; i < rails.length; i++)
    if (vx[rails[i]] !== 0 || vy[rails[i]] !== 0 || Spin.value[rails[i]] !== 0) startRail(world, rails[i]);
  if (motions.size === 0) return;
  const swell = 1 + clearanceIn(world);
  indexTable(world, 0, 0, swell);
  const stops: [Motion, number][] = [];
  motions.forEach((by, wall) => {
    const limit = by.from
      ? limitOfRail(world, wall, by, swell)
      : tracePush(world, { wall, from: wallRect(world, wall), by, swell, headOn: HEAD_ON }).limit;
    if (limit < 1) stops.push([by, limit]);
  });
  // Each limit is found with the other walls still moving. The lab's tick has no parts, so there a wall waits all of it.
  for (const [motion, limit] of stops) motion.until = world.settings.rules === "lab" ? 0 : limit;
}

function startRail(world: World, rail: number): void {
  const { Velocity, Spin } = world.components;
  const [x, y, spin] = [Velocity.x[rail], Velocity.y[rail], Spin.value[rail]];
  // A system may set a rail's velocity without giving it the component first.
  if (x || y) addComponent(world, rail, Velocity);
  const from = railCapsule(world, rail);
  const circle = square(from.x, from.y, length(from.x2 - from.x, from.y2 - from.y));
  world.tick.motions.set(rail, { x, y, spin, until: fits(shifted(circle, x, y)) ? Infinity : 0, from });
}

/** A rail pushes each ball another way: along the normal at which it would reach the ball, if that stood still. */
function limitOfRail(world: World, rail: number, motion: Motion, swell: number): number {
  const { Position, Radius } = world.components;
  let limit = Math.min(motion.until, 1);
  for (const ball of listOf(ballsNear(world, sweptWall(world, rail)))) {
    if (!mayCollide(world, ball, rail)) continue;
    const [x, y] = [Position.x[ball], Position.y[ball]];
    const [body, from] = [
      { x, y, vx: -motion.x, vy: -motion.y, r: swell * Radius.value[ball] },
      motion.from as Capsule,
    ];
    const share = isSwinging(motion) ? timeToTurningCapsule(body, from, motion.spin, 1) : timeToCapsule(body, from);
    if (share >= 1) continue;
    const [normal, its] = [wayOut(world, rail, x, y, share), velocityAt(world, rail, x, y, share)];
    const speed = normal.x * its.x + normal.y * its.y;
    if (!(speed > 0)) continue;
    const by = { x: speed * normal.x, y: speed * normal.y };
    limit = Math.min(limit, tracePush(world, { wall: rail, from: { ball, share }, by, swell, headOn: HEAD_ON }).limit);
  }
  return limit;
}

/** A floor that drops at one stroke would leave its balls to fall on it anew each tick. So it goes back up, and glides. */
function lowerAgain(world: World, wall: number): void {
  const { Lowered, WallRect, PlacedRect } = world.components;
  const [x, y] = [Lowered.x[wall], Lowered.y[wall]];
  const [rect, own] = [shifted(wallRect(world, wall), -x, -y), obstacleVelocity(world, wall)];
  for (const side of SIDES) WallRect[side][wall] = PlacedRect[side][wall] = rect[side];
  world.tick.motions.set(wall, { x: own.x + x, y: own.y + y, spin: 0, until: Infinity, from: undefined });
  removeComponent(world, wall, Lowered);
}

/** A hot crowd needs more, or the wall would heat it until a tick took seconds. */
function clearanceIn(world: World): number {
  const balls = ballsOf(world);
  const pace = quantile(balls.length, 0.5, (i) => speedOf(world, balls[i]) / world.components.Radius.value[balls[i]]);
  return clamp((pace * Math.min(balls.length, CROWD)) / BOUNCES_ALLOWED, CLEARANCE, 0.5);
}

/** What moves stops at the edge of what a table file can hold. */
const fits = ({ left, top, right, bottom }: Rect): boolean => Math.max(-left, -top, right, bottom) <= MAX_COORDINATE;

function canMove(world: World, wall: number): boolean {
  const [vx, vy] = [world.components.Velocity.x[wall], world.components.Velocity.y[wall]];
  const next = shifted(wallRect(world, wall), vx, vy);
  return (vx !== 0 || vy !== 0) && fits(next) && next.left < next.right && next.top < next.bottom;
}
