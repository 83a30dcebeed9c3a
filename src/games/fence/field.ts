// The playing field as a grid of cells, used to find the ground that walls cover and the ground no ball can reach.
import { clamp, type Point, type Rect } from "../../kit/rules.ts";

export const CELL = 12;
const [COLUMNS, ROWS] = [40, 32];
export const FIELD: Rect = { left: 0, top: 0, right: COLUMNS * CELL, bottom: ROWS * CELL };

export const centre = ({ left, top, right, bottom }: Rect): Point => ({ x: (left + right) / 2, y: (top + bottom) / 2 });
export const around = (x: number, y: number, r: number): Rect => ({
  left: x - r,
  top: y - r,
  right: x + r,
  bottom: y + r,
});

export const overlap = (a: Rect, b: Rect, margin = 0): boolean =>
  a.left - margin < b.right && b.left < a.right + margin && a.top - margin < b.bottom && b.top < a.bottom + margin;

/** 1 for each cell that is covered, row by row. */
export type Cover = Uint8Array;

export const cellAt = ({ x, y }: Point): number =>
  clamp(Math.floor(y / CELL), 0, ROWS - 1) * COLUMNS + clamp(Math.floor(x / CELL), 0, COLUMNS - 1);

export function rectOf(cell: number): Rect {
  const [left, top] = [(cell % COLUMNS) * CELL, Math.floor(cell / COLUMNS) * CELL];
  return { left, top, right: left + CELL, bottom: top + CELL };
}

export function coverOf(rects: Rect[]): Cover {
  const cover = new Uint8Array(COLUMNS * ROWS);
  for (const { left, top, right, bottom } of rects) {
    const [from, to] = [clamp(Math.floor(left / CELL), 0, COLUMNS), clamp(Math.ceil(right / CELL), 0, COLUMNS)];
    for (let row = Math.max(Math.floor(top / CELL), 0); row < Math.min(bottom / CELL, ROWS); row++) {
      cover.fill(1, row * COLUMNS + from, row * COLUMNS + to);
    }
  }
  return cover;
}

export const countOf = (cover: Cover): number => cover.reduce((sum, cell) => sum + cell, 0);
export const CELLS = COLUMNS * ROWS;

/** The unbroken run of free cells that contains `cell`, along its column if `isUpright` and otherwise its row. */
export function spanThrough(cover: Cover, cell: number, isUpright: boolean): Rect {
  const stride = isUpright ? COLUMNS : 1;
  const rowStart = cell - (cell % COLUMNS);
  const [min, max] = isUpright ? [0, CELLS - 1] : [rowStart, rowStart + COLUMNS - 1];
  let [first, last] = [cell, cell];
  while (first - stride >= min && !cover[first - stride]) first -= stride;
  while (last + stride <= max && !cover[last + stride]) last += stride;
  return { ...rectOf(first), right: rectOf(last).right, bottom: rectOf(last).bottom };
}

/** Flood-fills from `points`, and returns the free cells that were not reached, merged into rectangles. */
export function closedOff(cover: Cover, points: Point[]): Rect[] {
  const done = cover.slice();
  const open = points.map(cellAt);
  for (const cell of open) {
    if (done[cell]) continue;
    done[cell] = 1;
    if (cell % COLUMNS > 0) open.push(cell - 1);
    if (cell % COLUMNS < COLUMNS - 1) open.push(cell + 1);
    if (cell >= COLUMNS) open.push(cell - COLUMNS);
    if (cell < CELLS - COLUMNS) open.push(cell + COLUMNS);
  }
  const rects: Rect[] = [];
  for (let cell = done.indexOf(0); cell >= 0; cell = done.indexOf(0, cell)) {
    const rect = spanThrough(done, cell, false);
    const across = (rect.right - rect.left) / CELL;
    let row = cell;
    for (; row < CELLS && !done.subarray(row, row + across).includes(1); row += COLUMNS)
      done.fill(1, row, row + across);
    rects.push({ ...rect, bottom: rectOf(row - COLUMNS).bottom });
  }
  return rects;
}
