// A tick opens with every ball's path in the grid. Where most balls are fast, their paths would all cross, so the
// exact rules look ahead one short window at a time. Like the grid itself, that never changes a result.
import { quantile } from "../math/quantile.ts";
import { clamp } from "../math/rect.ts";
import { indexBalls } from "./broadPhase.ts";
import { speedOf } from "./entities.ts";
import { owePredictions } from "./exact/contacts.ts";
import type { World } from "./world.ts";

const MIN_BALLS_FOR_WINDOWS = 32;
const SHORTEST_WINDOW = 1 / 256;

/** A window holds the contacts after `start`, so the first one starts before 0. */
export function openWindow(world: World, start: number): void {
  const { tick } = world;
  tick.windowStart = start;
  tick.windowEnd = Math.min(Math.max(start, 0) + tick.windowLength, 1);
  indexBalls(world);
  owePredictions(world, -1);
}

/** About the time that a typical ball needs to reach its neighbour. */
export function windowLength(world: World): number {
  const { balls } = world.tick;
  if (world.settings.rules === "lab" || balls.length < MIN_BALLS_FOR_WINDOWS) return 1;
  const { Position, Radius } = world.components;
  const typical = (share: number, values: Float64Array): number =>
    quantile(balls.length, share, (i) => values[balls[i]]);
  const speed = quantile(balls.length, 0.75, (i) => speedOf(world, balls[i]));
  const diameter = 2 * typical(0.5, Radius.value);
  if (speed <= diameter) return 1;
  const spread = (values: Float64Array): number => 2 * (typical(0.75, values) - typical(0.25, values));
  const spacing = Math.sqrt((spread(Position.x) * spread(Position.y)) / balls.length);
  return clamp(Math.max(spacing, diameter) / speed, SHORTEST_WINDOW, 1);
}
