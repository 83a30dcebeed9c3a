// Things placed by chance: one obstacle, one ball, or all the table's scattered balls anew.
import { addComponent, removeEntity } from "bitecs";
import { between, type Random, randomDirection } from "../../math/random.ts";
import type { Point, Rect } from "../../math/rect.ts";
import { type Ball, KINDS, spawn, type Wall } from "../../sim/bodies.ts";
import { ballsOf, defineQuery } from "../../sim/queries.ts";
import type { Scatter } from "../../sim/settings.ts";
import type { World } from "../../sim/world.ts";
import type { Area } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { formatCount } from "../../table/error.ts";
import { boxesIn, createOccupancy } from "../../table/occupancy.ts";
import { scatterBalls } from "../../table/scatter.ts";
import { restart } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { centredOn, turned } from "../ghost.ts";

const scatteredOf = defineQuery("Radius", "Scattered");

const DROP_TRIES = 2000;

/** Among more balls than this, no obstacle finds a spot between them. */
const CROWD = 5000;

const pointIn = ({ left, top, right, bottom }: Rect, random: Random): Point => ({
  x: between(random, left, right),
  y: between(random, top, bottom),
});

/** A wall like the ghost where it touches nothing or, on a crowded table, only balls. */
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

/** It may cover something. Adding it moves it to a free spot. */
export function randomBall(world: World, area: Area, random: Random): Ball {
  const { radius, speed } = scatterOf(world, area);
  const [direction, pace] = [randomDirection(random), between(random, ...speed)];
  return {
    ...pointIn(area.inside, random),
    vx: pace * direction.x,
    vy: pace * direction.y,
    r: between(random, ...radius),
  };
}

/** How the table makes random balls. One that does not say gets balls like those it has. */
export function scatterOf(world: World, { grid }: Area): Scatter {
  if (world.settings.scatter) return world.settings.scatter;
  const balls = ballsOf(world);
  const r = world.components.Radius.value[balls[balls.length >> 1]];
  return { count: 0, seed: 1, radius: r ? [r, r] : [grid * 0.4, grid * 0.8], speed: [grid / 20, grid / 5] };
}

/** Restarts with new random balls: `count` in all, or as many as before. Balls placed by hand stay. */
export function scatterAnew(timeline: Timeline, area: Area, changes: { count?: number; seed?: number }): string {
  checkTable({ scatter: { count: 0, ...changes } });
  const label =
    changes.count === undefined ? `Seed ${changes.seed}.` : `Restarted with ${formatCount(changes.count)} balls.`;
  return restart(timeline, label, (world) => {
    const old = scatteredOf(world);
    const isOld = new Set(old);
    const kept = ballsOf(world).filter((ball) => !isOld.has(ball));
    const count = changes.count === undefined ? old.length : changes.count - kept.length;
    if (count < 0) {
      throw new Refusal(`${formatCount(kept.length)} balls are not random ones, and stay until you delete them.`);
    }
    const scatter = { ...scatterOf(world, area), ...changes, count };
    const balls = scatterBalls(boxesIn(world, area.outline, kept), scatter, area.outline);
    world.settings.scatter = scatter;
    // Entities are reused, because making them is the slow part.
    for (const spare of old.slice(count)) removeEntity(world, spare);
    for (const [i, ball] of balls.entries()) {
      if (i < old.length) KINDS.ball.write(world, old[i], ball);
      else addComponent(world, spawn(world, "ball", ball), world.components.Scattered);
    }
  });
}
