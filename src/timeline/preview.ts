// Where the balls will go, found by running the real simulation on a copy of the world.
import type { Point } from "../math/rect.ts";
import { type BallEvent, eventsOf } from "../sim/events.ts";
import { ballsOf, wallsOf } from "../sim/queries.ts";
import { stepInSlices } from "../sim/step.ts";
import type { World } from "../sim/world.ts";

export interface PathPoint extends Point {
  /** In ticks from the start. */
  time: number;
  /** The event at this point. A point without one is the start of the path, or the end of a tick. */
  event?: BallEvent;
}

/** A preview's budget in balls times ticks, so that no table stalls the page. A slice of a slow tick costs extra. */
const MAX_WORK = 60_000;
const SLICE_WORK = 1000;

class TooMuchWork extends Error {}

/** Steps the world until `isOver`, and returns each ball's path. The first tick has the world's input. */
export function tracePaths(world: World, isOver: () => boolean): Map<number, PathPoint[]> {
  const { Position } = world.components;
  const point = (ball: number, time: number): PathPoint => ({ x: Position.x[ball], y: Position.y[ball], time });
  const paths = new Map(ballsOf(world).map((ball) => [ball, [point(ball, 0)]]));
  const bodies = 1 + paths.size + wallsOf(world).length / 4;
  let work = bodies;
  const payForSlice = (): void => {
    work += SLICE_WORK;
    if (work > MAX_WORK) throw new TooMuchWork();
  };
  world.whileSlow = payForSlice;
  for (let tick = 0; work < MAX_WORK && !isOver(); tick++, work += bodies) {
    try {
      for (const _ of stepInSlices(world, tick === 0 ? world.input : {})) payForSlice();
    } catch (error) {
      if (error instanceof TooMuchWork) break;
      throw error;
    }
    for (const event of eventsOf(world)) {
      paths.get(event.ball)?.push({ x: event.x, y: event.y, time: tick + event.time, event });
    }
    for (const ball of ballsOf(world)) paths.get(ball)?.push(point(ball, tick + 1));
  }
  return paths;
}
