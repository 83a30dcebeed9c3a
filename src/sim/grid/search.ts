// Searches of the balls' grid. Each overwrites the last one's results, and may report a few false positives. The inner
// loops avoid branching on a hit or on the end of a row, because the processor could predict neither.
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

/** Whether the three buckets around this one, or those above or below them, may wrap past the array's end. Few do. */
const mayWrap = ({ mask, stride }: SortedGrid, bucket: number): boolean =>
  (+(((bucket + 1) & mask) < 2) | +(((bucket + stride + 1) & mask) < 2) | +(((bucket - stride + 1) & mask) < 2)) > 0;

/** `gap` once `i` has reached `from`, and 0 before. It lets one loop jump from row to row without a branch. */
const skip = (gap: number, i: number, from: number): number => gap & ((from - 1 - i) >> 31);

/** The balls, other than `except`, whose boxes may intersect this place. */
export function findNear(grid: SortedGrid, place: Place, except: number, tally: Results): Found {
  const isQuick = isSmall(place) && !mayWrap(grid, place.bucket);
  const count = isQuick ? findNearSmall(grid, place, except, tally) : findNearLarge(grid, place, except, tally);
  grid.found.count = hasMark(grid, place, NEAR_OUTLIER) ? addOutliers(grid, place, except, tally, count) : count;
  return grid.found;
}

/** Looks through the row above, the place's own row and, if it reaches there, the row below. */
function findNearSmall(grid: SortedGrid, place: Place, except: number, tally: Results): number {
  const { starts, ids, boxes, found } = arena;
  const { packed, bucket, columns, rows } = place;
  const probe = probeOf(packed);
  const above = bucketOf(grid, bucket - 1, -1);
  const below = bucketOf(grid, bucket - 1, 1);
  const run = (columns + 2) | 0;
  const aboveEnd = starts[above + run];
  const levelEnd = starts[bucket - 1 + run];
  const first = starts[above];
  const afterAbove = (aboveEnd - first) | 0;
  const afterLevel = (afterAbove + levelEnd - starts[bucket - 1]) | 0;
  const total = (afterLevel + ((starts[below + run] - starts[below]) & -rows)) | 0;
  const gapToLevel = (starts[bucket - 1] - aboveEnd) | 0;
  const gapToBelow = (starts[below] - levelEnd) | 0;
  let count = 0;
  for (let i = 0; i < total; i++) {
    const slot = (first + i + skip(gapToLevel, i, afterAbove) + skip(gapToBelow, i, afterLevel)) | 0;
    const id = ids[slot];
    found[count] = id;
    count = (count + (meets(probe, boxes[slot]) & +(id !== except))) | 0;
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
    const end = first + columns + 2;
    // If the row wraps past the last bucket, `at` runs past the last slot, and is wrapped when it is read.
    const to = end > grid.mask ? slots + starts[end & grid.mask] : starts[end];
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

/** Every pair of intersecting boxes, in batches. A pair may come twice. */
export function* pairBatches(grid: SortedGrid, tally: Results): Generator<Pairs> {
  const { mask, stride } = grid;
  // The bounds of four ranges of slots. In the first and third, no neighbouring bucket wraps around, so `findPairs` can
  // be used. The balls of the other two, and the outliers, are searched for one at a time.
  const runs = [0, mask - stride, mask - stride + 2, mask, mask + 1].map((bucket) => arena.starts[bucket]);
  const singles = [...grid.outlierEntries.keys()];
  for (let at = 0; at < 4; at += 2) {
    for (let slot = runs[at]; slot < runs[at + 1]; ) {
      slot = findPairs(grid, slot, runs[at + 1], tally);
      yield grid.found;
    }
    for (let slot = runs[at + 1]; slot < runs[at + 2]; slot++) singles.push(arena.ids[slot]);
  }
  for (const id of singles) {
    const { count } = findNear(grid, placePath(grid, id), id, tally);
    for (let i = 0; i < count; i++) arena.firsts[i] = id;
    yield grid.found;
  }
}

/** Pairs each slot with the later ones in its own and the next cell, and with the three cells below. */
function findPairs(grid: SortedGrid, from: number, to: number, tally: Results): number {
  const { starts, ids, boxes, homes, firsts, found } = arena;
  const { mask, stride } = grid;
  let count = 0;
  let checks = 0;
  let slot = from | 0;
  for (; slot < to && count < PAIRS_PER_BATCH && checks < CHECKS_PER_BATCH; slot++) {
    const bucket = homes[slot];
    const packed = boxes[slot];
    const probe = probeOf(packed);
    const columns = columnsOf(packed);
    const below = (bucket + stride - 1) & mask;
    const belowStart = starts[below];
    const besideEnd = starts[(bucket + 1 + columns) | 0];
    const end = (besideEnd + ((starts[(below + 2 + columns) | 0] - belowStart) & -rowsOf(packed))) | 0;
    const gap = (belowStart - besideEnd) | 0;
    for (let at = (slot + 1) | 0; at < end; at++) {
      const other = (at + skip(gap, at, besideEnd)) | 0;
      firsts[count] = slot;
      found[count] = other;
      count = (count + meets(probe, boxes[other])) | 0;
    }
    checks = (checks + end - slot - 1) | 0;
  }
  for (let i = 0; i < count; i++) {
    firsts[i] = ids[firsts[i]];
    found[i] = ids[found[i]];
  }
  grid.found.count = count;
  tally.checks += checks;
  return slot;
}
