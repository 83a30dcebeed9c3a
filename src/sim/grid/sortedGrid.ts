// The fast grid, for the balls. Their boxes are sorted by the cell of their top left corner, so a row of cells is one
// run of memory. A box may reach one cell to the right and one down. The few that reach further go to a BoxGrid too.
import { encloses, grow, longSide, type Rect, union } from "../../math/rect.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, findBoxes } from "./boxGrid.ts";
import { bucketOf, type Cells, layOut } from "./cells.ts";
import { createResults, makeRoom, type Results } from "./results.ts";

/** Boxes are kept as whole numbers of 1/256 cell. They may wrap around, which only adds a false neighbour. */
const FINE_BITS = 8;
const FINE = 1 << FINE_BITS;

/** No entity has this id, so its place in `staged` is free for the box of a search. */
const SEARCH = 0;

/** Pairs come in batches of about this many, so that a pile of balls can exhaust neither memory nor patience. */
const PAIRS_PER_BATCH = 2048;
const CHECKS_PER_BATCH = 1 << 20;

const MOST_MARKS = 64;

export interface SortedGrid extends Cells {
  count: number;
  /** The first slot of each bucket. */
  starts: Int32Array;
  /** By slot: the id, and left, top, right, bottom. */
  ids: Int32Array;
  boxes: Int32Array;
  /** By id: the box given to `stageBox`, and the slot. */
  staged: Int32Array;
  slots: Int32Array;
  outliers: BoxGrid;
  outlierBoxes: Map<number, Rect>;
  /** By bucket: whether a small search with its corner there may meet an outlier. Few do, so the rest skip them. */
  isNearOutlier: Uint8Array;
  near: Results;
}

export const createSortedGrid = (capacity = 0): SortedGrid => ({
  scale: 1,
  mask: 0,
  stride: 1,
  count: 0,
  starts: new Int32Array(0),
  ids: new Int32Array(capacity),
  boxes: new Int32Array(4 * capacity),
  staged: new Int32Array(4 * capacity),
  slots: new Int32Array(capacity),
  outliers: createBoxGrid(),
  outlierBoxes: new Map(),
  isNearOutlier: new Uint8Array(0),
  near: createResults(),
});

/** Writes an id's box to `staged` as whole numbers, cut toward 0. False if it is so vast that they could wrap all the way around. */
function toFine({ staged, scale }: SortedGrid, id: number, { left, top, right, bottom }: Rect): boolean {
  const factor = scale * FINE;
  staged[id << 2] = left * factor;
  staged[(id << 2) | 1] = top * factor;
  staged[(id << 2) | 2] = right * factor;
  staged[(id << 2) | 3] = bottom * factor;
  return (right - left + (bottom - top)) * scale < 1_000_000;
}

const bucketAt = (grid: SortedGrid, left: number, top: number): number =>
  bucketOf(grid, left >> FINE_BITS, top >> FINE_BITS);

/** Whether `min` and `max` lie in the cell of `corner` or the next one. */
const withinTwoCells = (corner: number, min: number, max: number): boolean =>
  ((min - (corner & -FINE)) | (max - (corner & -FINE))) >>> 0 < 2 * FINE;

/** To fill the grid: clear it, stage every box, then sort. */
export function clearSortedGrid(grid: SortedGrid, cellSize: number, count: number): void {
  const size = layOut(grid, cellSize, count) + 1;
  grid.starts = grid.starts.length === size ? grid.starts.fill(0) : new Int32Array(size);
  grid.count = count;
  clearBoxGrid(grid.outliers, 4 * cellSize, count >> 4);
  if (grid.isNearOutlier.length !== size) grid.isNearOutlier = new Uint8Array(size);
  if (grid.outlierBoxes.size === 0) return;
  grid.outlierBoxes.clear();
  grid.isNearOutlier.fill(0);
}

export function stageBox(grid: SortedGrid, id: number, box: Rect): void {
  const { staged, starts } = grid;
  const exact = toFine(grid, id, box);
  const left = staged[id << 2];
  const top = staged[(id << 2) | 1];
  starts[bucketAt(grid, left, top)]++;
  const reach = (staged[(id << 2) | 2] - (left & -FINE)) | (staged[(id << 2) | 3] - (top & -FINE));
  if (!exact || reach >= 2 * FINE) addOutlier(grid, id, box);
}

/** A counting sort. */
export function sortBoxes(grid: SortedGrid, stagedIds: readonly number[]): void {
  const { starts, ids, boxes, staged, slots } = grid;
  for (let bucket = 0, total = 0; bucket < starts.length; bucket++) {
    total = (total + starts[bucket]) | 0;
    starts[bucket] = total;
  }
  for (let i = 0; i < stagedIds.length; i++) {
    const id = stagedIds[i];
    const left = staged[id << 2];
    const top = staged[(id << 2) | 1];
    const slot = --starts[bucketAt(grid, left, top)];
    slots[id] = slot;
    ids[slot] = id;
    boxes[slot << 2] = left;
    boxes[(slot << 2) | 1] = top;
    boxes[(slot << 2) | 2] = staged[(id << 2) | 2];
    boxes[(slot << 2) | 3] = staged[(id << 2) | 3];
  }
}

/** Gives an id a new box, in its old slot if the box stays within that slot's cells. */
export function moveBox(grid: SortedGrid, id: number, box: Rect): void {
  const { boxes, staged } = grid;
  const at = grid.slots[id] << 2;
  const exact = toFine(grid, SEARCH, box);
  const left = staged[0];
  const top = staged[1];
  const right = staged[2];
  const bottom = staged[3];
  if (!exact || !withinTwoCells(boxes[at], left, right) || !withinTwoCells(boxes[at + 1], top, bottom)) {
    addOutlier(grid, id, box);
    return;
  }
  // The corner may only move outward, or the slot would forget its cell.
  if (((left - boxes[at]) | 0) < 0) boxes[at] = left;
  if (((top - boxes[at + 1]) | 0) < 0) boxes[at + 1] = top;
  boxes[at + 2] = right;
  boxes[at + 3] = bottom;
}

/** A box that outgrows its entry gets a roomier one, so a ball that bounces 10,000 times leaves only a few. */
function addOutlier(grid: SortedGrid, id: number, box: Rect): void {
  const old = grid.outlierBoxes.get(id);
  if (old && encloses(old, box)) return;
  const entry = old ? grow(union(old, box), longSide(box) / 2) : box;
  // The old entry stays in its cells, but now intersects nothing.
  if (old) old.left = Infinity;
  grid.outlierBoxes.set(id, addBox(grid.outliers, id, entry));

  const { staged, isNearOutlier } = grid;
  const exact = toFine(grid, SEARCH, entry);
  const columns = ((staged[2] - (staged[0] & -FINE)) >> FINE_BITS) + 2;
  const rows = ((staged[3] - (staged[1] & -FINE)) >> FINE_BITS) + 2;
  // The last place, which is no bucket's, stands for them all.
  if (!exact || rows * columns > MOST_MARKS) isNearOutlier[grid.mask + 1] = 1;
  else {
    const corner = bucketAt(grid, staged[0] - FINE, staged[1] - FINE);
    for (let i = 0; i < rows * columns; i++)
      isNearOutlier[bucketOf(grid, corner + (i % columns), (i / columns) | 0)] = 1;
  }
}

/** 1 if a slot's box intersects the given one, else 0. It has no branch, for a processor could not guess it. */
const meets = (boxes: Int32Array, slot: number, left: number, top: number, right: number, bottom: number): number =>
  ~(
    (right - boxes[slot << 2]) |
    (bottom - boxes[(slot << 2) | 1]) |
    (boxes[(slot << 2) | 2] - left) |
    (boxes[(slot << 2) | 3] - top)
  ) >>> 31;

/** Finds every box that intersects this one, and perhaps a few that nearly do. */
export function findNear(grid: SortedGrid, box: Rect, results: Results): void {
  const { starts, ids, boxes, mask, staged } = grid;
  results.count = 0;
  if (!toFine(grid, SEARCH, box)) {
    makeRoom(results, grid.count);
    results.ids.set(ids.subarray(0, grid.count));
    results.count = grid.count;
    return;
  }
  const left = staged[0];
  const top = staged[1];
  const right = staged[2];
  const bottom = staged[3];
  let columns = ((right - (left & -FINE)) >> FINE_BITS) + 2;
  let rows = ((bottom - (top & -FINE)) >> FINE_BITS) + 2;
  const isMarked = grid.isNearOutlier[bucketAt(grid, left, top)] | grid.isNearOutlier[mask + 1];
  const mayMeetOutlier = isMarked !== 0 || columns > 3 || rows > 3;
  if (rows > grid.count || rows * columns > mask) {
    rows = 1;
    columns = mask + 1;
  }

  let count = 0;
  for (let row = 0; row < rows; row++) {
    const first = bucketOf(grid, (left >> FINE_BITS) - 1, (top >> FINE_BITS) - 1 + row);
    const end = first + columns;
    // A run of buckets may wrap around the end, and its slots then do too.
    const to = end > mask ? grid.count + starts[end - mask - 1] : starts[end];
    results.count = count;
    results.checks += to - starts[first];
    makeRoom(results, to - starts[first]);
    for (let at = starts[first]; at < to; at++) {
      const slot = at < grid.count ? at : at - grid.count;
      results.ids[count] = ids[slot];
      count += meets(boxes, slot, left, top, right, bottom);
    }
  }
  results.count = count;
  if (mayMeetOutlier) findBoxes(grid.outliers, box, results);
}

/** Every pair of intersecting boxes, in batches in which ids 2i and 2i + 1 make a pair. `pairs` holds each in turn. */
export function* pairBatches(grid: SortedGrid, pairs: Results): Generator<Results> {
  for (let slot = 0; slot < grid.count; ) {
    slot = findPairs(grid, slot, pairs);
    yield pairs;
  }
  const { near } = grid;
  for (const [id, box] of grid.outlierBoxes) {
    near.checks = pairs.count = 0;
    findNear(grid, box, near);
    makeRoom(pairs, 2 * near.count);
    for (let i = 0; i < near.count; i++) {
      pairs.ids[pairs.count++] = id;
      pairs.ids[pairs.count++] = near.ids[i];
    }
    pairs.checks += near.checks;
    yield pairs;
  }
}

/** Pairs each slot with the later ones in its own and the next cell, and with the three cells below. */
function findPairs(grid: SortedGrid, from: number, pairs: Results): number {
  const { starts, ids, boxes, mask, stride, count: slots } = grid;
  pairs.count = 0;
  makeRoom(pairs, 2 * (PAIRS_PER_BATCH + 2 * slots));
  const out = pairs.ids;
  let count = 0;
  let checks = 0;
  let slot = from;
  for (; slot < slots && count < 2 * PAIRS_PER_BATCH && checks < CHECKS_PER_BATCH; slot++) {
    const left = boxes[slot << 2];
    const top = boxes[(slot << 2) | 1];
    const right = boxes[(slot << 2) | 2];
    const bottom = boxes[(slot << 2) | 3];
    const bucket = bucketAt(grid, left, top);
    const reachesRight = ((right ^ left) >> FINE_BITS) & 1;
    const reachesDown = ((bottom ^ top) >> FINE_BITS) & 1;
    const below = (bucket + stride - 1) & mask;
    const besideEnd = bucket + 1 + reachesRight;
    const belowEnd = below + 2 + reachesRight;
    const beside = (besideEnd > mask ? slots + starts[besideEnd & mask] : starts[besideEnd]) - slot - 1;
    const under =
      ((belowEnd > mask ? slots + starts[belowEnd & mask] : starts[belowEnd]) - starts[below]) & -reachesDown;
    // One loop over both runs, because the end of each loop is a branch that the processor guesses wrong.
    const jump = starts[below] - beside - slot - 1;
    const id = ids[slot];
    for (let i = 0; i < beside + under; i++) {
      const at = slot + 1 + i + (jump & ((beside - 1 - i) >> 31));
      const other = at < slots ? at : at - slots;
      out[count] = id;
      out[count + 1] = ids[other];
      count += meets(boxes, other, left, top, right, bottom) << 1;
    }
    checks += beside + under;
  }
  pairs.count = count;
  pairs.checks += checks;
  return slot;
}
