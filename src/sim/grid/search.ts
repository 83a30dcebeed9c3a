// Searches of the balls' grid. Each overwrites the last one's finds, and may add a few balls that only nearly qualify.
// A processor could guess neither whether a box is a find nor where a row ends, so the loops branch on neither.
import { emptyRect, intersects } from "../../math/rect.ts";
import { arena } from "./arena.ts";
import { findBoxes } from "./boxGrid.ts";
import { bucketOf } from "./cells.ts";
import { pathBox } from "./paths.ts";
import { columnsOf, isSmall, meets, type Place, probeOf, rowsOf } from "./place.ts";
import { createResults, type Found, type Pairs, type Results } from "./results.ts";
import { hasMark, NEAR_OUTLIER, placePath, type SortedGrid } from "./sortedGrid.ts";

/** Pairs come in batches of about this many, so that a pile of balls can exhaust neither memory nor patience. */
const PAIRS_PER_BATCH = 1024;
const CHECKS_PER_BATCH = 1 << 20;

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();
const outliers = createResults();

/** Where the slots end of a run of buckets that ends here. The buckets may wrap around, and the slots then count on. */
const slotsEnd = ({ mask, count }: SortedGrid, end: number): number =>
  end > mask ? count + arena.starts[end & mask] : arena.starts[end];

/** The gap once `i` has reached `from`, and 0 before. So one loop covers several rows, and ends only once. */
const skip = (gap: number, i: number, from: number): number => gap & ((from - 1 - i) >> 31);

/** The balls whose boxes intersect this place, but for one. */
export function findNear(grid: SortedGrid, place: Place, except: number, tally: Results): Found {
  const count = isSmall(place) ? findNearSmall(grid, place, except, tally) : findNearLarge(grid, place, except, tally);
  grid.found.count = hasMark(grid, place, NEAR_OUTLIER) ? addOutliers(grid, place, except, tally, count) : count;
  return grid.found;
}

/** Looks through the row above, the place's own row and, if it reaches there, the row below. */
function findNearSmall(grid: SortedGrid, place: Place, except: number, tally: Results): number {
  const { starts, ids, boxes, found } = arena;
  const { packed, bucket, columns, rows } = place;
  const probe = probeOf(packed);
  const slots = grid.count;
  const above = bucketOf(grid, bucket - 1, -1);
  const level = bucketOf(grid, bucket - 1, 0);
  const below = bucketOf(grid, bucket - 1, 1);
  const aboveEnd = slotsEnd(grid, above + columns + 2);
  const levelEnd = slotsEnd(grid, level + columns + 2);
  const first = starts[above];
  const afterAbove = aboveEnd - first;
  const afterLevel = afterAbove + levelEnd - starts[level];
  const total = afterLevel + ((slotsEnd(grid, below + columns + 2) - starts[below]) & -rows);
  const gapToLevel = starts[level] - aboveEnd;
  const gapToBelow = starts[below] - levelEnd;
  let count = 0;
  for (let i = 0; i < total; i++) {
    const at = first + i + skip(gapToLevel, i, afterAbove) + skip(gapToBelow, i, afterLevel);
    const slot = at < slots ? at : at - slots;
    const id = ids[slot];
    found[count] = id;
    count += meets(probe, boxes[slot]) & +(id !== except);
  }
  tally.checks += total;
  return count;
}

function findNearLarge(grid: SortedGrid, place: Place, except: number, tally: Results): number {
  const { starts, ids, found } = arena;
  const { bucket, columns, rows } = place;
  const slots = grid.count;
  let count = 0;
  let isEverywhere = (rows + 2) * (columns + 2) > grid.mask;
  for (let row = -1; row <= rows && !isEverywhere; row++) {
    const first = bucketOf(grid, bucket - 1, row);
    const to = slotsEnd(grid, first + columns + 2);
    for (let at = starts[first]; at < to; at++) found[count++] = ids[at < slots ? at : at - slots];
    isEverywhere = count > slots;
  }
  const candidates = isEverywhere ? ids : found;
  if (isEverywhere) count = slots;
  tally.checks += count;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const id = candidates[i];
    if (id !== except && intersects(pathBox(grid, id, box), place)) found[kept++] = id;
  }
  return kept;
}

function addOutliers(grid: SortedGrid, place: Place, except: number, tally: Results, count: number): number {
  outliers.checks = 0;
  findBoxes(grid.outliers, place, outliers);
  tally.checks += outliers.checks;
  for (let i = 0; i < outliers.count; i++) if (outliers.ids[i] !== except) arena.found[count++] = outliers.ids[i];
  return count;
}

/** Every pair of intersecting boxes, in batches. */
export function* pairBatches(grid: SortedGrid, tally: Results): Generator<Pairs> {
  for (let slot = 0; slot < grid.count; ) {
    slot = findPairs(grid, slot, tally);
    yield grid.found;
  }
  for (const id of grid.outlierEntries.keys()) {
    arena.firsts.fill(id, 0, findNear(grid, placePath(grid, id), id, tally).count);
    yield grid.found;
  }
}

/** Pairs each slot with the later ones in its own and the next cell, and with the three cells below. */
function findPairs(grid: SortedGrid, from: number, tally: Results): number {
  const { starts, ids, boxes, homes, firsts, found } = arena;
  const { mask, stride, count: slots } = grid;
  let count = 0;
  let checks = 0;
  let slot = from;
  for (; slot < slots && count < PAIRS_PER_BATCH && checks < CHECKS_PER_BATCH; slot++) {
    const id = ids[slot];
    const bucket = homes[slot];
    const packed = boxes[slot];
    const probe = probeOf(packed);
    const columns = columnsOf(packed);
    const below = (bucket + stride - 1) & mask;
    const belowStart = starts[below];
    const beside = slotsEnd(grid, bucket + 1 + columns) - slot - 1;
    const under = (slotsEnd(grid, below + 2 + columns) - belowStart) & -rowsOf(packed);
    const gap = belowStart - beside - slot - 1;
    for (let i = 0; i < beside + under; i++) {
      const at = slot + 1 + i + skip(gap, i, beside);
      const other = at < slots ? at : at - slots;
      firsts[count] = id;
      found[count] = ids[other];
      count += meets(probe, boxes[other]);
    }
    checks += beside + under;
  }
  grid.found.count = count;
  tally.checks += checks;
  return slot;
}
