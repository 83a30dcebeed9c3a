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

/** A wall leaves a ball this fraction of its radius free on each side. With less, it would bounce ever faster. */
const CLEARANCE = 0.05;

/** The target for bounces per tick among squeezed balls. Above CROWD balls, it grows in proportion to their number. */
const BOUNCES_ALLOWED = 4000;
const CROWD = 300;

/** About cos 45°. A ball that is pushed against a gentler slope can climb it, and so is not squeezed. */
const HEAD_ON = 0.7;

/** Finds how far each moving wall and rail gets in this tick: it waits rather than squeeze a ball. */
export function brakeWalls(world: World): void {
  const { Velocity, Spin } = world.components;
  const { motions } = world.tick;
  for (const wall of movingWallsOf(world)) {
    if (hasRoomToMove(world, wall))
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
  // Stops are applied last, so that each limit is found with the other walls still moving. A lab tick cannot be
  // divided, so under those rules a wall waits for the whole tick.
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

/** The fraction of the tick for which a rail can move. It pushes each ball along that ball's own contact normal. */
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

/**
 * Undoes a system's lowering of a wall, and replays the move as a velocity during this tick. If a floor dropped all at
 * once, the balls on it would fall and land again every tick.
 */
function lowerAgain(world: World, wall: number): void {
  const { Lowered, WallRect, PlacedRect } = world.components;
  const [x, y] = [Lowered.x[wall], Lowered.y[wall]];
  const [rect, own] = [shifted(wallRect(world, wall), -x, -y), obstacleVelocity(world, wall)];
  for (const side of SIDES) WallRect[side][wall] = PlacedRect[side][wall] = rect[side];
  world.tick.motions.set(wall, { x: own.x + x, y: own.y + y, spin: 0, until: Infinity, from: undefined });
  removeComponent(world, wall, Lowered);
}

/** A crowd of fast balls needs more clearance, or the wall would speed them up until a tick took seconds. */
function clearanceIn(world: World): number {
  const balls = ballsOf(world);
  const pace = quantile(balls.length, 0.5, (i) => speedOf(world, balls[i]) / world.components.Radius.value[balls[i]]);
  return clamp((pace * Math.min(balls.length, CROWD)) / BOUNCES_ALLOWED, CLEARANCE, 0.5);
}

/** A moving wall or rail stops before it leaves the range of coordinates that a table file allows. */
const fits = ({ left, top, right, bottom }: Rect): boolean => Math.max(-left, -top, right, bottom) <= MAX_COORDINATE;

function hasRoomToMove(world: World, wall: number): boolean {
  const [vx, vy] = [world.components.Velocity.x[wall], world.components.Velocity.y[wall]];
  const next = shifted(wallRect(world, wall), vx, vy);
  return (vx !== 0 || vy !== 0) && fits(next) && next.left < next.right && next.top < next.bottom;
}
