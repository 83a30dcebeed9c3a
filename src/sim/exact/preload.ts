// Contacts come in order of time, from all over the table, so on a large one each would wait for memory several times.
// Reading the next few dozen's numbers together lets the processor wait for them all at once. It changes no result.

import { arena } from "../grid/arena.ts";
import { bucketOf, type Cells } from "../grid/cells.ts";
import { paths } from "../grid/paths.ts";
import type { Sweep } from "./sweep.ts";

/** Fewer than this stay in the processor's cache, and gain nothing. */
export const MANY_BALLS = 16_000;

/** How many of the queue's slices are read at once. */
const SLICES = 48;

const balls = new Int32Array(4 * SLICES);

/** What was read is added up here, or the compiler would skip the reading. */
const total = new Float64Array(1);

/** Returns the first slice that it has not read. */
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

/** Each loop needs the one before, so `balls` gives way to their slots, and then to their buckets. */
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
