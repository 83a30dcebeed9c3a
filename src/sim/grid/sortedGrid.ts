// The fast grid, for the balls. Their boxes are sorted by the cell of their top left corner, so a row of cells is one
// run of memory. A box may reach one cell to the right and one down. The few that reach further go to a BoxGrid.
import { emptyRect, encloses, grow, longSide, type Rect, union } from "../../math/rect.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, findBoxes } from "./boxGrid.ts";
import { bucketOf, type Cells, cellOf, layOut } from "./cells.ts";
import { type Found, makeRoom } from "./found.ts";

export interface SortedGrid extends Cells {
  count: number;
  /** The first slot of each bucket. */
  starts: Int32Array;
  /** By slot: the id, and left, top, right, bottom. */
  ids: Int32Array;
  boxes: Float64Array;
  /** By id: the box and bucket given to `stageBox`, then the slot. */
  staged: Float64Array;
  buckets: Int32Array;
  slots: Int32Array;
  outliers: BoxGrid;
  outlierBoxes: Map<number, Rect>;
  scratch: Rect;
}

export const createSortedGrid = (capacity = 0): SortedGrid => ({
  scale: 1,
  mask: 0,
  stride: 1,
  count: 0,
  starts: new Int32Array(0),
  ids: new Int32Array(capacity),
  boxes: new Float64Array(4 * capacity),
  staged: new Float64Array(4 * capacity),
  buckets: new Int32Array(capacity),
  slots: new Int32Array(capacity),
  outliers: createBoxGrid(),
  outlierBoxes: new Map(),
  scratch: emptyRect(),
});

/** To fill the grid: clear it, stage every box, then sort. */
export function clearSortedGrid(grid: SortedGrid, cellSize: number, count: number): void {
  const size = layOut(grid, cellSize, count) + 1;
  grid.starts = grid.starts.length === size ? grid.starts.fill(0) : new Int32Array(size);
  grid.count = count;
  clearBoxGrid(grid.outliers, 3 * cellSize, count >> 4);
  if (grid.outlierBoxes.size > 0) grid.outlierBoxes.clear();
}

export function stageBox(grid: SortedGrid, id: number, box: Rect): void {
  const column = cellOf(grid, box.left);
  const row = cellOf(grid, box.top);
  const bucket = bucketOf(grid, column, row);
  grid.buckets[id] = bucket;
  grid.starts[bucket]++;
  writeBox(grid.staged, id, box);
  if (cellOf(grid, box.right) - column > 1 || cellOf(grid, box.bottom) - row > 1) {
    addOutlier(grid, id, box);
    grid.staged[4 * id + 2] = -Infinity;
  }
}

/** A counting sort. */
export function sortBoxes(grid: SortedGrid, stagedIds: readonly number[]): void {
  const { starts, ids, boxes, staged, buckets, slots } = grid;
  for (let bucket = 0, total = 0; bucket < starts.length; bucket++) {
    total += starts[bucket];
    starts[bucket] = total;
  }
  for (let i = 0; i < stagedIds.length; i++) {
    const id = stagedIds[i];
    const slot = --starts[buckets[id]];
    slots[id] = slot;
    ids[slot] = id;
    boxes[4 * slot] = staged[4 * id];
    boxes[4 * slot + 1] = staged[4 * id + 1];
    boxes[4 * slot + 2] = staged[4 * id + 2];
    boxes[4 * slot + 3] = staged[4 * id + 3];
  }
}

/** Gives an id a new box, in its old slot if the box stays within that slot's cells. */
export function moveBox(grid: SortedGrid, id: number, box: Rect): void {
  const { boxes } = grid;
  const at = 4 * grid.slots[id];
  const column = cellOf(grid, boxes[at]);
  const row = cellOf(grid, boxes[at + 1]);
  const staysAcross = cellOf(grid, box.left) >= column && cellOf(grid, box.right) - column <= 1;
  const staysDown = cellOf(grid, box.top) >= row && cellOf(grid, box.bottom) - row <= 1;
  if (staysAcross && staysDown && boxes[at + 2] !== -Infinity) {
    // The corner may only grow outward, or the slot would forget its cell.
    boxes[at] = Math.min(boxes[at], box.left);
    boxes[at + 1] = Math.min(boxes[at + 1], box.top);
    boxes[at + 2] = box.right;
    boxes[at + 3] = box.bottom;
  } else {
    addOutlier(grid, id, box);
    boxes[at + 2] = -Infinity;
  }
}

/** A box that outgrows its entry gets a roomier one, so a ball that bounces 10,000 times leaves only a few. */
function addOutlier(grid: SortedGrid, id: number, box: Rect): void {
  const old = grid.outlierBoxes.get(id);
  if (old && encloses(old, box)) return;
  const entry = old ? grow(union(old, box), longSide(box) / 8) : box;
  grid.outlierBoxes.set(id, addBox(grid.outliers, id, entry));
}

/** Finds every box that intersects this one. */
export function findNear(grid: SortedGrid, box: Rect, found: Found): void {
  const column = cellOf(grid, box.left);
  const row = cellOf(grid, box.top);
  const columns = cellOf(grid, box.right) - column + 2;
  const rows = cellOf(grid, box.bottom) - row + 2;
  found.count = 0;
  if (rows > grid.count || rows * columns > grid.mask) scanSlots(grid, 0, grid.count, box, found);
  else {
    const corner = bucketOf(grid, column, row);
    for (let down = -1; down < rows - 1; down++) {
      const first = bucketOf(grid, corner - 1, down);
      scanBuckets(grid, grid.starts[first], first + columns, box, found);
    }
  }
  findBoxes(grid.outliers, box, found);
}

/** Finds those of a slot's neighbours that lie after it. Asked of every slot, it meets each pair at least once. */
export function findNeighboursAfter(grid: SortedGrid, slot: number, found: Found): void {
  const box = readBox(grid.boxes, slot, grid.scratch);
  if (box.right === -Infinity) {
    findNear(grid, grid.outlierBoxes.get(grid.ids[slot]) as Rect, found);
    return;
  }
  const column = cellOf(grid, box.left);
  const row = cellOf(grid, box.top);
  const bucket = bucketOf(grid, column, row);
  const columns = (cellOf(grid, box.right) - column + 1) | 0;
  found.count = 0;
  scanBuckets(grid, slot + 1, bucket + columns, box, found);
  if (cellOf(grid, box.bottom) === row) return;
  const below = bucketOf(grid, bucket - 1, 1);
  scanBuckets(grid, grid.starts[below], below + 1 + columns, box, found);
}

/** Scans from a slot up to the start of a bucket, which may lie past the end and so wrap around. */
function scanBuckets(grid: SortedGrid, from: number, endBucket: number, box: Rect, found: Found): void {
  const wrapped = endBucket - grid.mask - 1;
  scanSlots(grid, from, wrapped > 0 ? grid.count : grid.starts[endBucket], box, found);
  if (wrapped > 0) scanSlots(grid, 0, grid.starts[wrapped], box, found);
}

function scanSlots({ ids, boxes }: SortedGrid, from: number, to: number, box: Rect, found: Found): void {
  makeRoom(found, to - from);
  const { left, top, right, bottom } = box;
  let { count } = found;
  for (let slot = from; slot < to; slot++) {
    // No branch: a processor cannot guess this test, and a wrong guess costs more than the write.
    const at = 4 * slot;
    found.ids[count] = ids[slot];
    count += +(boxes[at] <= right) & +(boxes[at + 1] <= bottom) & +(boxes[at + 2] >= left) & +(boxes[at + 3] >= top);
  }
  found.count = count;
  found.checks += to - from;
}

function writeBox(boxes: Float64Array, index: number, box: Rect): void {
  boxes[4 * index] = box.left;
  boxes[4 * index + 1] = box.top;
  boxes[4 * index + 2] = box.right;
  boxes[4 * index + 3] = box.bottom;
}

function readBox(boxes: Float64Array, index: number, box: Rect): Rect {
  box.left = boxes[4 * index];
  box.top = boxes[4 * index + 1];
  box.right = boxes[4 * index + 2];
  box.bottom = boxes[4 * index + 3];
  return box;
}
