// Prefetching. Contacts come in time order from all over the table, so on a large table each one misses the cache
// several times. Reading the data of the next few dozen contacts together overlaps those waits. It changes no result.

import { arena } from "../grid/arena.ts";
import { bucketOf, type Cells } from "../grid/cells.ts";
import { paths } from "../grid/paths.ts";
import type { Sweep } from "./sweep.ts";

/** With fewer balls than this, their data stays in the cache, and prefetching gains nothing. */
export const MANY_BALLS = 16_000;

/** How many of the queue's slices are read at once. */
const SLICES = 48;

const balls = new Int32Array(4 * SLICES);

/** The values read are summed into this, or the compiler would optimise the reads away. */
const total = new Float64Array(1);

/** Prefetches for the queue's next slices, and returns the index of the first slice that it has not read. */
export function preload({ world, queue: { slices, current }, spent }: Sweep): number {
  const { x, y, vx, vy, r, clock } = paths;
  const mass = world.components.Mass.value;
  const end = Math.min(current + SLICES, slices.length);
  let count = 0;
  for (let slice = current; slice < end; slice++) {
    for (let next = slices[slice], depth = 0; next !== undefined && depth < 2; next = next.child, depth++) {
      balls[count++] = next.ball;
      balls[count++] = next.other;
    }
  }
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const ball = balls[i];
    sum += x[ball] + y[ball] + vx[ball] + vy[ball] + r[ball] + mass[ball] + clock[ball] + spent[ball];
  }
  total[0] = sum + preloadCells(world.grids.balls, count);
  return end;
}

/** Prefetches the balls' grid entries. `balls` is overwritten with their slots, and then with their buckets. */
function preloadCells(cells: Cells, count: number): number {
  const { slots, ids, boxes, homes, starts } = arena;
  let sum = 0;
  for (let i = 0; i < count; i++) balls[i] = slots[balls[i]];
  for (let i = 0; i < count; i++) {
    sum ^= ids[balls[i]] ^ boxes[balls[i]];
    balls[i] = homes[balls[i]];
  }
  for (let i = 0; i < count; i++)
    sum ^= starts[bucketOf(cells, balls[i], -1)] ^ starts[balls[i]] ^ starts[bucketOf(cells, balls[i], 1)];
  return sum;
}
