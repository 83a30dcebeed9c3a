// Things placed by chance: one obstacle, one ball, or all the table's scattered balls anew.

import { between, type Random, randomDirection } from "../../math/random.ts";
import type { Point, Rect } from "../../math/rect.ts";
import type { Ball, Wall } from "../../sim/bodies.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import type { Area } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { formatCount } from "../../table/error.ts";
import { boxesIn, createOccupancy } from "../../table/occupancy.ts";
import type { Scatter } from "../../table/schema.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { restartWith } from "../../timeline/restart.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { centredOn, turned } from "../common/ghost.ts";

const DROP_TRIES = 2000;

/** Among more balls than this, no obstacle finds a spot between them. */
const CROWD = 5000;

const pointIn = ({ left, top, right, bottom }: Rect, random: Random): Point => ({
  x: between(random, left, right),
  y: between(random, top, bottom),
});

/** A wall of the ghost's size at a random place where it touches nothing, or failing that, only balls. */
export function randomObstacle(world: World, ghost: Wall, area: Area, random: Random): Wall {
  for (const balls of ballsOf(world).length > CROWD ? [[]] : [ballsOf(world), []]) {
    const occupancy = createOccupancy(boxesIn(world, area.outline, balls));
    for (let tries = 0; tries < DROP_TRIES; tries++) {
      const wall = centredOn(random() < 0.5 ? ghost : turned(ghost, area), pointIn(area.inside, random), area);
      if (occupancy.isFree(wall)) return wall;
    }
  }
  throw new Refusal("No free spot for an obstacle of that size.");
}

/** The ball may overlap something. Adding it to the table moves it to a free spot. */
export function randomBall(timeline: Timeline, area: Area, random: Random): Ball {
  const { radius, speed, mass } = scatterOf(timeline, area);
  const [direction, pace] = [randomDirection(random), between(random, ...speed)];
  return {
    ...pointIn(area.inside, random),
    vx: pace * direction.x,
    vy: pace * direction.y,
    r: between(random, ...radius),
    ...(mass && { mass }),
  };
}

/** The table's settings for random balls. If it has none, new balls are as large as one of those that it has. */
export function scatterOf({ run, main: { world } }: Timeline, { grid }: Area): Scatter {
  if (run.start.scatter) return run.start.scatter;
  const balls = ballsOf(world);
  const r = world.components.Radius.value[balls[balls.length >> 1]];
  return { count: 0, seed: 1, radius: r ? [r, r] : [grid * 0.4, grid * 0.8], speed: [grid / 20, grid / 5] };
}

/** Restarts with new random balls: `count` in all, or as many as before. Balls placed by hand stay. */
export function scatterAnew(timeline: Timeline, area: Area, changes: { count?: number; seed?: number }): string {
  checkTable({ scatter: { count: 0, ...changes } });
  const label =
    changes.count === undefined ? `Seed ${changes.seed}.` : `Restarted with ${formatCount(changes.count)} balls.`;
  return restartWith(timeline, label, (table) => {
    const balls = table.balls.filter(({ components }) => !components?.Scattered);
    const count = (changes.count ?? table.balls.length) - balls.length;
    if (count < 0) {
      throw new Refusal(`${formatCount(balls.length)} balls are not random ones, and stay until you delete them.`);
    }
    const own = scatterOf(timeline, area);
    const scatter = { ...own, ...changes, count, area: own.area ?? (area.enclosed ? undefined : area.outline) };
    return { ...table, balls, scatter, loads: undefined };
  });
}
