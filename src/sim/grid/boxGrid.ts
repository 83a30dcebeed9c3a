// A grid for boxes of any size and shape, added at any time: each is linked into every cell that it covers. Boxes that
// are far wider or taller than a cell go to a level of their own, with cells stretched to suit them.
import { emptyRect, height, type Rect, width } from "../../math/rect.ts";
import { bucketOf, type Cells, layOut } from "./cells.ts";
import { clearResults, type Results } from "./results.ts";

interface Level {
  /** Cells per table unit. */
  scaleX: number;
  scaleY: number;
  entries: number[];
}

/** Each box has an entry, numbered from 0. Clearing only resets the counts, so filling it again allocates little. */
export interface BoxGrid extends Cells {
  count: number;
  /** Only the entries before this one are in their cells yet. */
  linked: number;
  /** By entry: the id; the four sides; and the last search that found the box, so that no search reports it twice. */
  ids: number[];
  sides: number[];
  lastSearch: number[];
  searches: number;
  /** All the levels share one set of buckets. */
  levels: Level[];
  /** The head of each bucket's linked list. A link is two numbers, an entry and the next link. 0 ends the list. */
  heads: Int32Array;
  links: number[];
  linksEnd: number;
}

/** A box is at most this many of its level's cells long, and the next level's cells are this many times longer. */
const STRETCH = 8;

/** Up to this many boxes, comparing them all is quicker than visiting cells. */
export const FEW_BOXES = 12;

/** Linking a box costs about this many comparisons, so no box is linked until there have been this many searches. */
const SEARCHES_TO_LINK = 24;

// Reused, so that the inner loops allocate nothing.
const stored = emptyRect();

export const createBoxGrid = (): BoxGrid => ({
  scale: 0.5,
  mask: 0,
  stride: 1,
  count: 0,
  linked: 0,
  ids: [],
  sides: [0.5],
  lastSearch: [],
  searches: 0,
  levels: [],
  heads: new Int32Array(0),
  links: [0, 0],
  linksEnd: 2,
});

export function clearBoxGrid(grid: BoxGrid, cellSize: number, expectedBoxes: number): BoxGrid {
  const buckets = layOut(grid, cellSize, 4 * expectedBoxes);
  if (grid.heads.length < buckets) grid.heads = new Int32Array(buckets);
  if (grid.linked > 0) {
    grid.heads.fill(0);
    grid.levels = [];
    grid.linksEnd = 2;
  }
  grid.count = grid.linked = grid.searches = 0;
  return grid;
}

/** Returns the box's entry number. */
export function addBox(grid: BoxGrid, id: number, box: Rect): number {
  const { sides } = grid;
  const entry = grid.count++;
  grid.ids[entry] = id;
  grid.lastSearch[entry] = 0;
  sides[4 * entry] = box.left;
  sides[4 * entry + 1] = box.top;
  sides[4 * entry + 2] = box.right;
  sides[4 * entry + 3] = box.bottom;
  return entry;
}

/** Returns a shared rectangle, which the next call overwrites. */
export function storedBox({ sides }: BoxGrid, entry: number): Rect {
  stored.left = sides[4 * entry];
  stored.top = sides[4 * entry + 1];
  stored.right = sides[4 * entry + 2];
  stored.bottom = sides[4 * entry + 3];
  return stored;
}

/** The box stays linked in its cells, but intersects nothing from now on. */
export function removeBox({ sides }: BoxGrid, entry: number): void {
  sides[4 * entry] = Infinity;
}

function levelFor({ scale, levels }: BoxGrid, box: Rect): Level {
  let scaleX = scale;
  let scaleY = scale;
  while (width(box) * scaleX > STRETCH) scaleX /= STRETCH;
  while (height(box) * scaleY > STRETCH) scaleY /= STRETCH;
  for (let i = 0; i < levels.length; i++)
    if (levels[i].scaleX === scaleX && levels[i].scaleY === scaleY) return levels[i];
  levels.push({ scaleX, scaleY, entries: [] });
  return levels[levels.length - 1];
}

function link(grid: BoxGrid, entry: number, box: Rect): void {
  const { heads, links } = grid;
  if (box.left === Infinity) return;
  const level = levelFor(grid, box);
  level.entries.push(entry);
  const columns = span(level.scaleX, box.left, box.right);
  const rows = span(level.scaleY, box.top, box.bottom);
  const corner = cornerOf(grid, level, box);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const bucket = bucketOf(grid, corner + column, row);
      const at = grid.linksEnd;
      links[at] = entry;
      links[at + 1] = heads[bucket];
      heads[bucket] = at;
      grid.linksEnd += 2;
    }
  }
}

/** Finds the id of every box that intersects this one, or stops soon after it has `enough`. */
export function findBoxes(grid: BoxGrid, box: Rect, results: Results, enough = Infinity): void {
  clearResults(results, grid.count);
  findMoreBoxes(grid, box, results, enough);
}

/** Like `findBoxes`, but appends to `results`, which must have room. */
export function findMoreBoxes(grid: BoxGrid, box: Rect, results: Results, enough = Infinity): void {
  grid.searches++;
  if (grid.count > FEW_BOXES && grid.searches > SEARCHES_TO_LINK) searchLevels(grid, box, results, enough);
  else compareAll(grid, box, results);
}

function compareAll({ sides, ids, count }: BoxGrid, { left, top, right, bottom }: Rect, results: Results): void {
  const found = results.ids;
  let kept = results.count;
  for (let entry = 0; entry < count; entry++) {
    const at = 4 * entry;
    found[kept] = ids[entry];
    kept += +(sides[at] <= right) & +(left <= sides[at + 2]) & +(sides[at + 1] <= bottom) & +(top <= sides[at + 3]);
  }
  results.count = kept;
  results.checks += count;
}

function searchLevels(grid: BoxGrid, box: Rect, results: Results, enough: number): void {
  for (; grid.linked < grid.count; grid.linked++) link(grid, grid.linked, storedBox(grid, grid.linked));
  const { levels, heads, links } = grid;
  for (let i = 0; i < levels.length; i++) {
    const level = levels[i];
    const { entries } = level;
    const columns = span(level.scaleX, box.left, box.right);
    const rows = span(level.scaleY, box.top, box.bottom);
    if (columns * rows >= entries.length) {
      for (let at = 0; at < entries.length && results.count < enough; at++) compare(grid, entries[at], box, results);
      continue;
    }
    const corner = cornerOf(grid, level, box);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const first = heads[bucketOf(grid, corner + column, row)];
        for (let at = first; at > 0 && results.count < enough; at = links[at + 1])
          compare(grid, links[at], box, results);
      }
    }
  }
}

function compare(grid: BoxGrid, entry: number, box: Rect, results: Results): void {
  const { sides, lastSearch } = grid;
  const at = 4 * entry;
  results.checks++;
  // One branch instead of four, because the processor could predict none of the four.
  const meetsX = +(sides[at] <= box.right) & +(box.left <= sides[at + 2]);
  const meetsY = +(sides[at + 1] <= box.bottom) & +(box.top <= sides[at + 3]);
  if ((meetsX & meetsY) === 0 || lastSearch[entry] === grid.searches) return;
  lastSearch[entry] = grid.searches;
  results.ids[results.count++] = grid.ids[entry];
}

const cornerOf = (grid: BoxGrid, { scaleX, scaleY }: Level, { left, top }: Rect): number =>
  bucketOf(grid, Math.floor(left * scaleX), Math.floor(top * scaleY));

const span = (scale: number, min: number, max: number): number => Math.floor(max * scale) - Math.floor(min * scale) + 1;
