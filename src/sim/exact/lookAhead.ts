// Where most balls are fast, their paths through a whole tick would all cross, and the broad phase would find every
// pair. So the exact rules then look ahead a short time at once.
import { quantile } from "../../math/quantile.ts";
import { clamp } from "../../math/rect.ts";
import { FEW_BALLS } from "../grid/fewBalls.ts";
import { speedOf } from "../measures.ts";
import type { World } from "../world.ts";

const SHORTEST = 1 / 256;

/** Stretches in the time that a ball needs to reach its neighbour. Found by benchmark. */
const STRETCHES = 1.3;

/** The tick is cut into equal stretches. Their length changes no result. */
export function lookAheadTime(world: World, balls: readonly number[]): number {
  const time = timeToNeighbour(world, balls);
  // A hair more, or rounding could leave a sliver of the tick over.
  return time === 1 ? 1 : 1 / Math.ceil(STRETCHES / time) + 1e-9;
}

/** As a share of a tick, for a typical ball. */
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
