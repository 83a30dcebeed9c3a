// Warnings about tables that are valid, but unlikely to run as their author meant.

import { type Capsule, capsuleBox, distanceToCapsule } from "../math/capsule.ts";
import { quantile } from "../math/quantile.ts";
import { distanceTo, length, type Rect, square } from "../math/rect.ts";
import { brief } from "../math/round.ts";
import { type Ball, type Circle, capsuleOf, readBody } from "../sim/bodies.ts";
import { speedOf } from "../sim/measures.ts";
import { obstaclesOf } from "../sim/obstacles.ts";
import { ballsOf, movingWallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { createOccupancy } from "./occupancy.ts";
import type { Table } from "./schema.ts";

/** Bodies overlap only when nearer than this share of their touching distance, which allows for rounding. */
const CLEAR = 1 - 1e-7;

export const overlapsWall = ({ x, y, r }: Circle, wall: Rect): boolean => distanceTo(wall, x, y) < r * CLEAR;
const overlapsBall = (a: Circle, b: Circle): boolean => length(a.x - b.x, a.y - b.y) < (a.r + b.r) * CLEAR;

export const overlapsRail = ({ x, y, r }: Circle, rail: Capsule): boolean => distanceToCapsule(rail, x, y) < r * CLEAR;

/** Names the first ball that starts inside a wall, a rail or another ball. */
export function overlapWarning({
  walls,
  rails = [],
  balls,
}: Pick<Table, "walls" | "rails" | "balls">): string | undefined {
  const capsules = rails.map(capsuleOf);
  const boxes = [...walls, ...capsules.map((capsule) => capsuleBox(capsule))];
  const occupancy = createOccupancy(boxes, balls.length, 2 * (balls[balls.length >> 1]?.r ?? 0));
  const nameIfOverlapped = (ball: Circle, hit: number): string | false => {
    const [rail, other] = [hit - walls.length, hit - boxes.length];
    if (rail < 0) return overlapsWall(ball, walls[hit]) && `walls[${hit}]`;
    return other < 0
      ? overlapsRail(ball, capsules[rail]) && `rails[${rail}]`
      : overlapsBall(ball, balls[other]) && `balls[${other}]`;
  };
  const all = [...walls, ...rails, ...balls];
  for (const [index, ball] of balls.entries()) {
    const box = square(ball.x, ball.y, ball.r);
    for (const hit of occupancy.hits(box)) {
      const name = ((ball.layers ?? 1) & (all[hit].layers ?? 1)) !== 0 && nameIfOverlapped(ball, hit);
      if (name) return `balls[${index}] starts overlapping ${name}`;
    }
    occupancy.take(box);
  }
  return undefined;
}

const hasRedWall = (world: World): boolean =>
  obstaclesOf(world).some((wall) => world.components.SpeedFactor.value[wall] > 1);

/** Times within a tick are exact to about 1e-16, so at this many radii a tick a ball is off by 1e-7 of its radius. */
const FASTEST_EXACT = 1e9;

/** Warns if a ball is, or may get, too fast for exact rules. `maxSpeed` is what the message calls that setting. */
export function speedWarning(world: World, maxSpeed: string): string | undefined {
  if (world.settings.rules !== "exact") return undefined;
  const balls = ballsOf(world);
  const limit =
    FASTEST_EXACT * balls.reduce((least, ball) => Math.min(least, world.components.Radius.value[ball]), Infinity);
  const beyond = `above ${brief(limit).toExponential()}, where rounding can let a ball through a wall`;
  if (world.settings.maxSpeed > limit && hasRedWall(world)) return `${maxSpeed} lets red walls raise a speed ${beyond}`;
  return balls.some((ball) => speedOf(world, ball) > limit) ? `a ball's speed is ${beyond}` : undefined;
}

/** This many balls are enough to tell whether they overlap in a heap. */
const PILE_SAMPLE = 5000;

/** Why the world's ticks are slow, and what to do about it. Undefined if the table is merely large. */
export function slowCause(world: World, maxSpeed: string): string | undefined {
  const balls = ballsOf(world);
  const speed = quantile(balls.length, 0.75, (i) => speedOf(world, balls[i]));
  const size = 2 * quantile(balls.length, 0.5, (i) => world.components.Radius.value[balls[i]]);
  if (speed > size && movingWallsOf(world).length > 0) {
    return `A moving wall has heated the balls to about ${brief(speed)} a tick. Stop it, or lower ${maxSpeed}.`;
  }
  if (speed > 4 * size && hasRedWall(world)) {
    return `Red walls have sped the balls up to about ${brief(speed)} a tick. Lower ${maxSpeed}, to ${brief(size)} or so.`;
  }
  if (speed > 4 * size)
    return `The balls fly ${brief(speed / size)} times their own size a tick. Give them less speed.`;
  // In mid-tick the balls stand at different times, so their places as the tick began are compared.
  const { startX, startY } = world.tick;
  const sample = balls
    .slice(0, PILE_SAMPLE)
    .map((ball) => ({ ...readBody(world, "ball", ball), x: startX[ball], y: startY[ball] }));
  const isPile = world.settings.rules === "exact" ? overlapWarning({ walls: [], balls: sample }) : isStacked(sample);
  return isPile ? "Balls overlap each other. Spread them out, or use fewer." : undefined;
}

/** Under lab rules any two boxes may overlap for a moment, so only a heap on one ball counts. */
const isStacked = (balls: Ball[]): boolean => balls.filter((ball) => overlapsBall(ball, balls[0])).length > 10;
