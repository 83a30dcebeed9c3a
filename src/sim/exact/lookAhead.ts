// When most balls are fast, their paths through a whole tick all cross, and the broad phase would report every pair. So
// the tick is then cut into shorter stretches of time, and contacts are predicted for one stretch at a time.
import { quantile } from "../../math/quantile.ts";
import { clamp } from "../../math/rect.ts";
import { FEW_BALLS } from "../grid/fewBalls.ts";
import { speedOf } from "../measures.ts";
import type { World } from "../world.ts";

const SHORTEST = 1 / 256;

/** How many stretches fit in the time that a ball needs to reach its neighbour. Found by benchmark. */
const STRETCHES = 1.3;

/** The length of a stretch, as a fraction of the tick. It affects speed only, never the result. */
export function lookAheadTime(world: World, balls: readonly number[]): number {
  const time = timeToNeighbour(world, balls);
  // Slightly longer than an equal part, or rounding could leave a sliver of the tick over.
  return time === 1 ? 1 : 1 / Math.ceil(STRETCHES / time) + 1e-9;
}

/** The time that a typical ball needs to reach its neighbour, in ticks, and at most 1. */
function timeToNeighbour(world: World, balls: readonly number[]): number {
  if (balls.length <= FEW_BALLS) return 1;
  const { Position, Radius } = world.components;
  const typical = (share: number, values: Float64Array): number =>
    quantile(balls.length, share, (i) => values[balls[i]]);
  const speed = quantile(balls.length, 0.75, (i) => speedOf(world, balls[i]));
  const diameter = 2 * typical(0.5, Radius.value);
  if (speed <= diameter) return 1;
  const spread = (values: Float64Array): number => 2 * (typical(0.75, values) - typical(0.25, values));
  const spacing = Math.sqrt((spread(Position.x) * spread(Position.y)) / balls.length);
  return clamp(Math.max(spacing, diameter) / speed, SHORTEST, 1);
}
