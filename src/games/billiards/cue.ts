// Aiming, striking the cue ball, and bringing it back.
import { addComponent } from "bitecs";
import { addBall, addEffect, clamp, cos, hypot, type Point, queryInOrder, type Rect, sin } from "../../kit/rules.ts";
import { type AimFields, aimOf, ballsOf, CUE_COLOR, cueBallOf, has, numbersLeft, type Pool, placeOf } from "./state.ts";

/** The speed of the hardest shot, in ball radii per tick. */
const TOP_SPEED = 4;
export const LEAST_POWER = 0.03;

/** Surface speed over ball speed for a strike half a radius off centre, the furthest out that a cue can grip. */
const MOST_SPIN = 5 / 4;

const DEGREE = Math.PI / 180;

/** A key press changes the aim by one step. If the key is still held after this many ticks, the change continues. */
const GLIDE_DELAY = 10;

/** Updates Aim.held, and returns the steps to take this tick: 1 on a press, then after a pause a ramp from 0 to 1. */
export function stepsOfKeys({ components: { Aim }, table, input }: Pool): number {
  const held = input.turn || input.harder ? ++Aim.held[table] : 0;
  Aim.held[table] = held;
  return held === 1 ? 1 : clamp((held - GLIDE_DELAY) / 30, 0, 1);
}

export function takeAim(world: Pool): void {
  const { Aim } = world.components;
  const { aim = {}, turn = 0, harder = 0, finely } = world.input;
  const [now, steps] = [{ ...aimOf(world), ...aim }, stepsOfKeys(world)];
  const offCentre = Math.max(hypot(now.follow, now.side), 1);
  Aim.angle[world.table] = now.angle + steps * turn * (finely ? 0.15 : 1.5) * DEGREE;
  Aim.power[world.table] = clamp(now.power + steps * harder * (finely ? 0.01 : 0.04), LEAST_POWER, 1);
  [Aim.follow[world.table], Aim.side[world.table]] = [now.follow / offCentre, now.side / offCentre];
}

export function strikeAsAimed(world: Pool, ball: number, { angle, power, follow, side }: AimFields): void {
  const speed = power * TOP_SPEED * world.components.Radius.value[ball];
  strike(world, ball, { vx: speed * cos(angle), vy: speed * sin(angle), follow, side });
}

export function strike(
  world: Pool,
  ball: number,
  { vx, vy, follow = 0, side = 0 }: { vx: number; vy: number; follow?: number; side?: number },
): void {
  const { Velocity, Radius, Roll, Spin, Cue, Aim, Stroke } = world.components;
  const { table } = world;
  if (!Number.isFinite(vx + vy + follow + side)) throw new Error("billiards: a shot needs the numbers vx and vy");
  [Velocity.x[ball], Velocity.y[ball]] = [vx, vy].map((part) => clamp(part, -1e18, 1e18));
  const speed = hypot(Velocity.x[ball], Velocity.y[ball]) / Radius.value[ball];
  if (has(world, "Cloth")) {
    addComponent(world, ball, Roll);
    [Roll.x[ball], Roll.y[ball]] = [Velocity.x[ball], Velocity.y[ball]].map(
      (part) => MOST_SPIN * clamp(follow, -1, 1) * part,
    );
    // A ball that is struck on its right turns anticlockwise.
    Spin.value[ball] = -MOST_SPIN * clamp(side, -1, 1) * speed;
  }
  Cue.shots[table]++;
  Aim.follow[table] = Aim.side[table] = 0;
  if (has(world, "EightBall")) {
    addComponent(world, table, Stroke);
    Stroke.left[table] = numbersLeft(world);
  }
  addEffect(world, { sound: "cue", volume: clamp(speed / 2, 0.2, 1), shake: speed > 3 ? 4 : 0 });
}

/** The bounding box of the walls. With no walls, a padded box around everything that has a Position. */
export function boundsOf(world: Pool): Rect {
  const { WallRect, Position, Cue } = world.components;
  const [walls, others] = [queryInOrder(world, [WallRect]), queryInOrder(world, [Position])];
  const margin = 4 * Cue.r[world.table];
  const edge = (side: keyof Rect, axis: "x" | "y", way: number): number =>
    way *
    (walls.length > 0
      ? walls.reduce((most, wall) => Math.max(most, way * WallRect[side][wall]), -Infinity)
      : others.reduce((most, each) => Math.max(most, way * Position[axis][each]), way * Cue[axis][world.table]) +
        margin);
  return {
    left: edge("left", "x", -1),
    top: edge("top", "y", -1),
    right: edge("right", "x", 1),
    bottom: edge("bottom", "y", 1),
  };
}

/** Whether a ball of the cue ball's size fits at this point. The cue ball itself does not count as an obstacle. */
export function isFree(world: Pool, { x, y }: Point): boolean {
  const { Position, Radius, Pocket, Rail, WallRect, Cue } = world.components;
  const [r, cueBall, bounds] = [Cue.r[world.table], cueBallOf(world), boundsOf(world)];
  const isClearOf = (entity: number, reach: number): boolean =>
    hypot(Position.x[entity] - x, Position.y[entity] - y) >= r + reach;
  const isClearOfWall = (wall: number): boolean =>
    hypot(
      x - clamp(x, WallRect.left[wall], WallRect.right[wall]),
      y - clamp(y, WallRect.top[wall], WallRect.bottom[wall]),
    ) >= r;
  const isClearOfRail = (rail: number): boolean =>
    distanceToSegment({ x, y }, placeOf(world, rail), { x: Rail.x2[rail], y: Rail.y2[rail] }) >= r + Rail.radius[rail];
  return (
    x > bounds.left &&
    x < bounds.right &&
    y > bounds.top &&
    y < bounds.bottom &&
    ballsOf(world).every((ball) => ball === cueBall || isClearOf(ball, Radius.value[ball])) &&
    queryInOrder(world, [Pocket]).every((pocket) => isClearOf(pocket, Pocket.radius[pocket])) &&
    queryInOrder(world, [WallRect]).every(isClearOfWall) &&
    queryInOrder(world, [Rail]).every(isClearOfRail)
  );
}

export function distanceToSegment({ x, y }: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return hypot(from.x + along * dx - x, from.y + along * dy - y);
}

/** Puts a sunk ball back on a spot, or on the first free place of a spiral around it. */
export function respot(world: Pool, spot: Point, color = CUE_COLOR): void {
  const r = world.components.Cue.r[world.table];
  const places = Array.from({ length: 400 }, (_, i) => ({
    x: spot.x + r * Math.sqrt(i) * cos(2.4 * i),
    y: spot.y + r * Math.sqrt(i) * sin(2.4 * i),
  }));
  addBall(world, { ...(places.find((place) => isFree(world, place)) ?? spot), r, color });
}
