import { removeComponent } from "bitecs";
import { quantile } from "../../math/quantile.ts";
import { clamp, SIDES, shifted } from "../../math/rect.ts";
import { wallRect } from "../bodies.ts";
import { MAX_COORDINATE } from "../components.ts";
import { indexCircles, indexWalls } from "../grid/broadPhase.ts";
import { speedOf } from "../measures.ts";
import { obstacleVelocity } from "../obstacles.ts";
import { tracePush } from "../push.ts";
import { ballsOf, loweredWallsOf, movingWallsOf } from "../queries.ts";
import type { World } from "../world.ts";

/** A ball keeps this share of its radius to move in, on each side. With less, it would bounce ever faster. */
const CLEARANCE = 0.05;

/** A squeezed crowd is to have about this many bounces a tick, and a larger one as many for each ball. */
const BOUNCES_ALLOWED = 4000;
const CROWD = 300;

/** A ball that is pushed against a slope of less than 45° can climb it. */
const HEAD_ON = 0.7;

/** Finds how far each moving wall gets in this tick: it waits rather than squeeze a ball. */
export function brakeWalls(world: World): void {
  const { Velocity } = world.components;
  const { motions } = world.tick;
  for (const wall of movingWallsOf(world)) {
    if (canMove(world, wall)) motions.set(wall, { x: Velocity.x[wall], y: Velocity.y[wall], until: Infinity });
  }
  for (const wall of loweredWallsOf(world)) lowerAgain(world, wall);
  if (motions.size === 0) return;
  const swell = 1 + clearanceIn(world);
  indexCircles(world, swell);
  indexWalls(world);
  const limits = [...motions].map(
    ([wall, by]) => tracePush(world, { wall, from: wallRect(world, wall), by, swell, headOn: HEAD_ON }).limit,
  );
  for (const [i, motion] of [...motions.values()].entries()) {
    // The lab's tick has no parts.
    if (limits[i] < 1) motion.until = world.settings.rules === "lab" ? 0 : limits[i];
  }
}

/** A floor that drops at one stroke would leave its balls to fall on it anew each tick. So it goes back up, and glides. */
function lowerAgain(world: World, wall: number): void {
  const { Lowered, WallRect, PlacedRect } = world.components;
  const [x, y] = [Lowered.x[wall], Lowered.y[wall]];
  const [rect, own] = [shifted(wallRect(world, wall), -x, -y), obstacleVelocity(world, wall)];
  for (const side of SIDES) WallRect[side][wall] = PlacedRect[side][wall] = rect[side];
  world.tick.motions.set(wall, { x: own.x + x, y: own.y + y, until: Infinity });
  removeComponent(world, wall, Lowered);
}

/** A hot crowd needs more, or the wall would heat it until a tick took seconds. */
function clearanceIn(world: World): number {
  const balls = ballsOf(world);
  const pace = quantile(balls.length, 0.5, (i) => speedOf(world, balls[i]) / world.components.Radius.value[balls[i]]);
  return clamp((pace * Math.min(balls.length, CROWD)) / BOUNCES_ALLOWED, CLEARANCE, 0.5);
}

/** It stops at the edge of what a table file can hold. */
function canMove(world: World, wall: number): boolean {
  const { left, top, right, bottom } = wallRect(world, wall);
  const [vx, vy] = [world.components.Velocity.x[wall], world.components.Velocity.y[wall]];
  const fits = (min: number, max: number): boolean => -MAX_COORDINATE <= min && min < max && max <= MAX_COORDINATE;
  return (vx !== 0 || vy !== 0) && fits(left + vx, right + vx) && fits(top + vy, bottom + vy);
}
