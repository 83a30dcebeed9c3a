// The fast grid, for the balls. Their boxes are sorted by the cell of their top left corner, so a row of cells is one
// run of memory. A box may reach one cell to the right and one down. The few that reach further are outliers, and are
// also kept in a BoxGrid.
import { clamp, copyRect, encloses, grow, longSide, type Rect, union } from "../../math/rect.ts";
import { arena, type Tenant } from "./arena.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, removeBox, storedBox } from "./boxGrid.ts";
import { bucketOf, type Cells, layOut } from "./cells.ts";
import { pathBox, paths, type Stretch } from "./paths.ts";
import { FINE, FINE_BITS, isSmall, locate, Place, pack } from "./place.ts";

/** Flags on a bucket: a small box whose top left corner is there may meet an outlier, or a wall. */
export const NEAR_OUTLIER = 1;
export const NEAR_WALL = 2;

export interface SortedGrid extends Cells, Stretch, Tenant {
  count: number;
  /** False if the balls are so few that they are only listed: see fewBalls.ts. */
  isSorted: boolean;
  hasLargeBox: boolean;
  outliers: BoxGrid;
  /** By ball id: the outlier's entry in `outliers`. */
  outlierEntries: Map<number, number>;
  /** The flags that hold for every bucket, and how many more buckets are worth flagging one by one. */
  marksEverywhere: number;
  marksLeft: number;
}

/** Both in the fine units of place.ts. Within PRECISE of the origin, rounding error stays far below MARGIN. */
const PRECISE = 1 << 27;
const MARGIN = 0.01;

export const createSortedGrid = (): SortedGrid => ({
  inUse: 0,
  parked: undefined,
  found: { ids: arena.found, firsts: arena.firsts, count: 0 },
  scale: 0.5,
  mask: 0,
  stride: 1,
  from: 0.5,
  to: 0.5,
  count: 0,
  isSorted: false,
  hasLargeBox: false,
  outliers: createBoxGrid(),
  outlierEntries: new Map(),
  marksEverywhere: 0,
  marksLeft: 0,
});

// Reused, so that the inner loops allocate nothing.
const path = new Place();
const area = new Place();

/** The place of the ball's path. The next call overwrites the result. */
export function placePath(grid: SortedGrid, ball: number): Place {
  pathBox(grid, ball, path);
  return locate(grid, path);
}

/** The place of any box. The next call overwrites the result. */
export function placeArea(grid: SortedGrid, box: Rect): Place {
  copyRect(box, area);
  return locate(grid, area);
}

/** Fills the grid with these balls' paths, by a counting sort. Returns how many may leave the clearing. */
export function sortPaths(grid: SortedGrid, balls: readonly number[], clearing: Rect): number {
  const cellSize = 1 / grid.scale;
  const buckets = layOut(grid, cellSize, balls.length);
  arena.starts.fill(0, 0, buckets + 1);
  arena.marks.fill(0, 0, buckets);
  grid.count = balls.length;
  grid.marksEverywhere = 0;
  grid.marksLeft = 2 * buckets;
  clearBoxGrid(grid.outliers, 4 * cellSize, balls.length >> 4);
  if (grid.outlierEntries.size > 0) grid.outlierEntries.clear();
  const leaving = packPaths(grid, balls, clearing);
  sumCounts(buckets);
  giveSlots(balls);
  return leaving;
}

/** A side of the clearing in fine units, moved in by more than the rounding of a box's sides. */
const inwards = (side: number, way: number): number => clamp(side + 3 * way, -2 * PRECISE, 2 * PRECISE) | 0;

/**
 * Packs each ball's box, and counts the balls in each bucket. Lists the balls that may leave the clearing in
 * `arena.found`, and returns their number.
 */
export function packPaths(grid: SortedGrid, balls: readonly number[], clearing: Rect): number {
  const { starts, staged, slots, found } = arena;
  const { x, y, vx, vy, r, clock } = paths;
  const { from, to, scale, stride, mask } = grid;
  const fine = scale * FINE;
  const halfTime = (to - from) / 2;
  const minX = inwards(clearing.left * fine, 1);
  const minY = inwards(clearing.top * fine, 1);
  const maxX = inwards(clearing.right * fine, -1);
  const maxY = inwards(clearing.bottom * fine, -1);
  let leaving = 0;
  for (let i = 0; i < balls.length; i++) {
    const id = balls[i];
    // `placePath`, inlined and simplified, as no ball has bounced in this stretch yet. It saves a third of the time.
    const toMiddle = to - halfTime - clock[id];
    const midX = (x[id] + vx[id] * toMiddle) * fine;
    const midY = (y[id] + vy[id] * toMiddle) * fine;
    const halfWidth = (r[id] + Math.abs(vx[id]) * halfTime) * fine + MARGIN;
    const halfHeight = (r[id] + Math.abs(vy[id]) * halfTime) * fine + MARGIN;
    const left = (midX - halfWidth) | 0;
    const top = (midY - halfHeight) | 0;
    const right = (midX + halfWidth) | 0;
    const bottom = (midY + halfHeight) | 0;
    let packed = pack(left, top, right, bottom);
    let bucket = (Math.imul(top >> FINE_BITS, stride) + (left >> FINE_BITS)) & mask;
    const isPlain =
      Math.abs(midX) + Math.abs(midY) + halfWidth + halfHeight < PRECISE &&
      ((right - (left & -FINE)) | (bottom - (top & -FINE))) < 2 * FINE;
    let isLeaving = ((left - minX) | (top - minY) | (maxX - right) | (maxY - bottom)) >>> 31;
    if (!isPlain) {
      const place = placePath(grid, id);
      ({ packed, bucket } = place);
      isLeaving = +!encloses(clearing, place);
      if (!isSmall(place)) addOutlier(grid, id, place);
    }
    found[leaving] = id;
    leaving = (leaving + isLeaving) | 0;
    staged[id] = packed;
    // `slots` holds the bucket until `giveSlots` replaces it with the slot.
    slots[id] = bucket;
    starts[bucket]++;
  }
  return leaving;
}

function sumCounts(buckets: number): void {
  const { starts } = arena;
  for (let bucket = 0, total = 0; bucket <= buckets; bucket++) {
    total = (total + starts[bucket]) | 0;
    starts[bucket] = total;
  }
}

function giveSlots(balls: readonly number[]): void {
  const { starts, ids, boxes, homes, staged, slots } = arena;
  for (let i = 0; i < balls.length; i++) {
    const id = balls[i];
    const bucket = slots[id];
    const slot = --starts[bucket];
    slots[id] = slot;
    ids[slot] = id;
    boxes[slot] = staged[id];
    homes[slot] = bucket;
  }
}

/** Updates a ball whose path has changed. If its box leaves its slot's two cells by two, it becomes an outlier. */
export function movePath(grid: SortedGrid, id: number, place: Place): void {
  const { stride, mask } = grid;
  const slot = arena.slots[id];
  const shift = (place.bucket - arena.homes[slot]) & mask;
  const down = +(shift >= stride);
  const right = shift - down * stride;
  if (((right + place.columns) | (down + place.rows)) < 2) arena.boxes[slot] = place.packed;
  else addOutlier(grid, id, place);
}

/** An outgrown entry is replaced with a roomier one, so even 10,000 bounces leave only a few dead entries. */
function addOutlier(grid: SortedGrid, id: number, place: Place): void {
  grid.hasLargeBox = true;
  if (!grid.isSorted) return;
  const { outliers, outlierEntries } = grid;
  const entry = outlierEntries.get(id);
  let roomy = place;
  if (entry !== undefined) {
    const old = storedBox(outliers, entry);
    if (encloses(old, place)) return;
    removeBox(outliers, entry);
    roomy = placeArea(grid, grow(union(old, place), longSide(place) / 2));
  }
  outlierEntries.set(id, addBox(outliers, id, roomy));
  markAround(grid, roomy, NEAR_OUTLIER);
}

export function markAround(grid: SortedGrid, { bucket, columns, rows }: Place, mark: number): void {
  if (grid.marksEverywhere & mark) return;
  const cells = (rows + 2) * (columns + 2);
  if (cells > grid.marksLeft) {
    grid.marksEverywhere |= mark;
    return;
  }
  grid.marksLeft -= cells;
  for (let row = -1; row <= rows; row++)
    for (let column = -1; column <= columns; column++) arena.marks[bucketOf(grid, bucket + column, row)] |= mark;
}

/** A large place counts as having every mark. */
export const hasMark = (grid: SortedGrid, place: Place, mark: number): boolean =>
  !isSmall(place) || ((arena.marks[place.bucket] | grid.marksEverywhere) & mark) !== 0;
