// The fast grid, for the balls. Their boxes are sorted by the cell of their top left corner, so a row of cells is one
// run of memory. A box may reach one cell to the right and one down. The few that reach further go to a BoxGrid too.
import { emptyRect, encloses, grow, longSide, type Rect, union } from "../../math/rect.ts";
import { ARENA, type Tenant } from "./arena.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, findBoxes } from "./boxGrid.ts";
import { bucketOf, type Cells, layOut } from "./cells.ts";
import { lineBox, type Sieve, type Span, stageLine, VAST } from "./lines.ts";
import { createResults, makeRoom, type Results } from "./results.ts";

/** An import is no constant to V8; this is. */
const arena = ARENA;

/** Boxes are kept as whole numbers of 1/256 cell. They may wrap around, which only adds a false neighbour. */
const FINE_BITS = 8;
const FINE = 1 << FINE_BITS;

/** No entity has this id, so its place in `staged` is free for the box of a search. */
const SEARCH = 0;

/** Pairs come in batches of about this many, so that a pile of balls can exhaust neither memory nor patience. */
const PAIRS_PER_BATCH = 2048;
const CHECKS_PER_BATCH = 1 << 20;

const MOST_MARKS = 64;

export interface SortedGrid extends Cells, Span, Tenant {
  count: number;
  /** It holds the balls' lines from this time up to `to`. A search for one ball may begin later, at `since`. */
  from: number;
  outliers: BoxGrid;
  outlierBoxes: Map<number, Rect>;
}

export const createSortedGrid = (): SortedGrid => ({
  inUse: 0,
  parked: undefined,
  scale: 0.5,
  mask: 0,
  stride: 1,
  count: 0,
  from: 0.5,
  since: 0.5,
  to: 0.5,
  fine: 0.5,
  outliers: createBoxGrid(),
  outlierBoxes: new Map(),
});

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();
const near = createResults();

function stageSearch({ fine }: SortedGrid, { left, top, right, bottom }: Rect): void {
  const { staged } = arena;
  staged[0] = left * fine;
  staged[1] = top * fine;
  staged[2] = (right - left + (bottom - top)) * fine < VAST ? right * fine : staged[0] - 1;
  staged[3] = bottom * fine;
}

const isVast = (id: number): boolean => ((arena.staged[(id << 2) | 2] - arena.staged[id << 2]) | 0) < 0;

const bucketAt = ({ stride, mask }: SortedGrid, left: number, top: number): number =>
  (Math.imul(top >> FINE_BITS, stride) + (left >> FINE_BITS)) & mask;

/** Whether `min` and `max` lie in the cell of `corner` or the next one. */
const withinTwoCells = (corner: number, min: number, max: number): boolean =>
  ((min - (corner & -FINE)) | (max - (corner & -FINE))) >>> 0 < 2 * FINE;

/** Fills the grid with these balls' lines, by a counting sort. */
export function sortLines(grid: SortedGrid, balls: readonly number[], cellSize: number): void {
  const buckets = layOut(grid, cellSize, balls.length);
  arena.starts.fill(0, 0, buckets + 1);
  arena.isNearOutlier.fill(0, 0, buckets + 1);
  grid.count = balls.length;
  grid.fine = grid.scale * FINE;
  grid.since = grid.from;
  clearBoxGrid(grid.outliers, 4 * cellSize, balls.length >> 4);
  if (grid.outlierBoxes.size > 0) grid.outlierBoxes.clear();
  countByBucket(grid, balls);
  sumCounts(buckets);
  giveSlots(balls);
}

function countByBucket(grid: SortedGrid, balls: readonly number[]): void {
  const { starts, staged, slots } = arena;
  for (let i = 0; i < balls.length; i++) {
    const id = balls[i];
    stageLine(id, grid);
    const left = staged[id << 2];
    const top = staged[(id << 2) | 1];
    const right = staged[(id << 2) | 2];
    const bucket = bucketAt(grid, left, top);
    // Until it has a slot.
    slots[id] = bucket;
    starts[bucket]++;
    const reach = (right - left) | (right - (left & -FINE)) | (staged[(id << 2) | 3] - (top & -FINE));
    if (reach >>> 0 >= 2 * FINE) addOutlier(grid, id, lineBox(id, grid, box));
  }
}

function sumCounts(buckets: number): void {
  const { starts } = arena;
  for (let bucket = 0, total = 0; bucket <= buckets; bucket++) {
    total = (total + starts[bucket]) | 0;
    starts[bucket] = total;
  }
}

function giveSlots(balls: readonly number[]): void {
  const { starts, ids, boxes, staged, slots } = arena;
  for (let i = 0; i < balls.length; i++) {
    const id = balls[i];
    const slot = --starts[slots[id]];
    slots[id] = slot;
    ids[slot] = id;
    boxes[slot << 2] = staged[id << 2];
    boxes[(slot << 2) | 1] = staged[(id << 2) | 1];
    boxes[(slot << 2) | 2] = staged[(id << 2) | 2];
    boxes[(slot << 2) | 3] = staged[(id << 2) | 3];
  }
}

/** For a ball whose line has changed. It keeps its slot if its box stays within that slot's cells. */
export function moveLine(grid: SortedGrid, id: number): void {
  const { boxes, staged } = arena;
  stageLine(id, grid);
  const at = arena.slots[id] << 2;
  const left = staged[id << 2];
  const top = staged[(id << 2) | 1];
  const right = staged[(id << 2) | 2];
  const bottom = staged[(id << 2) | 3];
  if (isVast(id) || !withinTwoCells(boxes[at], left, right) || !withinTwoCells(boxes[at + 1], top, bottom)) {
    addOutlier(grid, id, lineBox(id, grid, box));
    return;
  }
  // The corner may only move outward, or the slot would forget its cell.
  boxes[at] += (left - boxes[at]) & ((left - boxes[at]) >> 31);
  boxes[at + 1] += (top - boxes[at + 1]) & ((top - boxes[at + 1]) >> 31);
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

  const { staged, isNearOutlier } = arena;
  stageSearch(grid, entry);
  const columns = ((staged[2] - (staged[0] & -FINE)) >> FINE_BITS) + 2;
  const rows = ((staged[3] - (staged[1] & -FINE)) >> FINE_BITS) + 2;
  // The last place, which is no bucket's, stands for them all.
  if (isVast(SEARCH) || rows * columns > MOST_MARKS) isNearOutlier[grid.mask + 1] = 1;
  else {
    const corner = bucketAt(grid, staged[0] - FINE, staged[1] - FINE);
    for (let i = 0; i < rows * columns; i++)
      isNearOutlier[bucketOf(grid, corner + (i % columns), (i / columns) | 0)] = 1;
  }
}

/** 1 if a slot's box intersects the given one, else 0. It has no branch, for a processor could not guess it. */
const meets = (slot: number, left: number, top: number, right: number, bottom: number): number =>
  ~(
    (right - arena.boxes[slot << 2]) |
    (bottom - arena.boxes[(slot << 2) | 1]) |
    (arena.boxes[(slot << 2) | 2] - left) |
    (arena.boxes[(slot << 2) | 3] - top)
  ) >>> 31;

/** Finds every ball whose box intersects this one, and perhaps a few that nearly do. */
export function findNear(grid: SortedGrid, area: Rect, results: Results): void {
  stageSearch(grid, area);
  const count = pairWithNear(grid, SEARCH, area, results);
  results.count = 0;
  makeRoom(results, count >> 1);
  for (let i = 1; i < count; i += 2) results.ids[results.count++] = arena.found[i];
}

/** Pairs a ball with each whose box intersects its own, and sieves those. */
export function findPairsOf(grid: SortedGrid, id: number, sieve: Sieve, results: Results): void {
  results.count = 0;
  sieve(pairWithNear(grid, id, undefined, results), grid, results);
}

/** Writes the pairs to `found`, and returns twice their count. */
function pairWithNear(grid: SortedGrid, id: number, area: Rect | undefined, tally: Results): number {
  const { starts, ids, staged, found, isNearOutlier } = arena;
  const { mask, stride, count: slots } = grid;
  const left = staged[id << 2];
  const top = staged[(id << 2) | 1];
  const right = staged[(id << 2) | 2];
  const bottom = staged[(id << 2) | 3];
  const columns = ((right - (left & -FINE)) >> FINE_BITS) + 2;
  const rows = ((bottom - (top & -FINE)) >> FINE_BITS) + 2;
  const corner = bucketAt(grid, left, top);
  const always = +isVast(id);
  const isEverywhere = always === 1 || rows > slots || (rows - 1) * stride + columns > mask;
  let count = 0;
  for (let row = isEverywhere ? 1 : rows, first = (corner - stride - 1) & mask; row > 0; row--) {
    // Rows that are wider than the stride run into each other.
    const end = first + (isEverywhere ? mask + 1 : row > 1 && columns > stride ? stride : columns);
    // A run of buckets may wrap around the end, and its slots then do too.
    const to = end > mask ? slots + starts[end - mask - 1] : starts[end];
    tally.checks += to - starts[first];
    for (let at = starts[first]; at < to; at++) {
      const slot = at < slots ? at : at - slots;
      found[count] = id;
      found[count + 1] = ids[slot];
      count += (meets(slot, left, top, right, bottom) | always) << 1;
    }
    first = (first + stride) & mask;
  }
  if (always === 1 || ((isNearOutlier[corner] | isNearOutlier[mask + 1]) === 0 && columns <= 3 && rows <= 3))
    return count;
  near.count = near.checks = 0;
  findBoxes(grid.outliers, area ?? lineBox(id, grid, box), near);
  tally.checks += near.checks;
  for (let i = 0; i < near.count; i++) {
    found[count++] = id;
    found[count++] = near.ids[i];
  }
  return count;
}

/** Every pair of intersecting boxes, sieved, in batches. `results` holds each in turn. */
export function* pairBatches(grid: SortedGrid, sieve: Sieve, results: Results): Generator<Results> {
  for (let slot = 0; slot < grid.count; ) {
    slot = findPairs(grid, slot, sieve, results);
    yield results;
  }
  for (const id of grid.outlierBoxes.keys()) {
    findPairsOf(grid, id, sieve, results);
    yield results;
  }
}

/** Pairs each slot with the later ones in its own and the next cell, and with the three cells below. */
function findPairs(grid: SortedGrid, from: number, sieve: Sieve, results: Results): number {
  const { starts, ids, boxes, found } = arena;
  const { mask, stride, count: slots } = grid;
  let count = 0;
  let checks = 0;
  let slot = from;
  for (; slot < slots && count < 2 * PAIRS_PER_BATCH && checks < CHECKS_PER_BATCH; slot++) {
    const left = boxes[slot << 2];
    const top = boxes[(slot << 2) | 1];
    const right = boxes[(slot << 2) | 2];
    const bottom = boxes[(slot << 2) | 3];
    const bucket = (Math.imul(top >> FINE_BITS, stride) + (left >> FINE_BITS)) & mask;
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
      found[count] = id;
      found[count + 1] = ids[other];
      count += meets(other, left, top, right, bottom) << 1;
    }
    checks += beside + under;
  }
  results.count = 0;
  results.checks += checks;
  sieve(count, grid, results);
  return slot;
}
