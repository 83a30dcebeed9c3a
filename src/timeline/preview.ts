// Where the balls will go, found by running the real simulation on a copy of the world.
import type { Point } from "../math/rect.ts";
import { type BallEvent, eventsOf } from "../sim/events.ts";
import { ballsOf, wallsOf } from "../sim/queries.ts";
import { runTick } from "../sim/step.ts";
import type { World } from "../sim/world.ts";

export interface PathPoint extends Point {
  /** In ticks from the start. */
  time: number;
  /** What happens here. Without one, a tick ends here. */
  event?: BallEvent;
}

/** A preview may cost this many ball-ticks, so that no table can stall it. A breather in a slow tick counts as 1,000. */
const MAX_WORK = 60_000;
const BREATHER_WORK = 1000;

/** Steps the world until `isOver`, and returns each ball's path. The first tick has the world's input. */
export function tracePaths(world: World, isOver: () => boolean): Map<number, PathPoint[]> {
  const { Position } = world.components;
  const point = (ball: number, time: number): PathPoint => ({ x: Position.x[ball], y: Position.y[ball], time });
  const paths = new Map(ballsOf(world).map((ball) => [ball, [point(ball, 0)]]));
  const bodies = 1 + paths.size + wallsOf(world).length / 4;
  for (let tick = 0, work = bodies; work < MAX_WORK && !isOver(); tick++, work += bodies) {
    for (const _ of runTick(world, tick === 0 ? world.input : {})) {
      work += BREATHER_WORK;
      if (work > MAX_WORK) return paths;
    }
    for (const event of eventsOf(world)) {
      paths.get(event.ball)?.push({ x: event.x, y: event.y, time: tick + event.time, event });
    }
    for (const ball of ballsOf(world)) paths.get(ball)?.push(point(ball, tick + 1));
  }
  return paths;
}
