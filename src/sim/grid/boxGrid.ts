// A grid for boxes of any size and shape, added at any time: each is linked into every cell that it covers. Boxes that
// are far wider or taller than a cell go to a level of their own, with cells stretched to suit them.
import { copyRect, height, intersects, type Rect, width } from "../../math/rect.ts";
import { bucketOf, type Cells, layOut } from "./cells.ts";
import { makeRoom, type Results } from "./results.ts";

interface Item {
  box: Rect;
  id: number;
  /** The search that last met it, so that a box in several cells is compared once. */
  search: number;
}

interface Level {
  /** Cells per table unit. */
  scaleX: number;
  scaleY: number;
  items: Item[];
}

export interface BoxGrid extends Cells {
  items: Item[];
  /** They share the buckets. */
  levels: Level[];
  /** Each bucket's newest link, counted from 1. */
  heads: Int32Array;
  linkItem: Item[];
  linkNext: number[];
  searches: number;
}

/** A box is at most this many of its level's cells long, and the next level's cells are this many times longer. */
const STRETCH = 8;

/** Up to this many boxes, comparing them all is quicker than visiting cells. */
const FEW = 12;

export const createBoxGrid = (): BoxGrid => ({
  scale: 1,
  mask: 0,
  stride: 1,
  items: [],
  levels: [],
  heads: new Int32Array(0),
  linkItem: [],
  linkNext: [],
  searches: 0,
});

export function clearBoxGrid(grid: BoxGrid, cellSize: number, expectedBoxes: number): BoxGrid {
  const buckets = layOut(grid, cellSize, 4 * expectedBoxes);
  if (grid.heads.length !== buckets) grid.heads = new Int32Array(buckets);
  if (grid.items.length > FEW) {
    grid.heads.fill(0);
    grid.levels = [];
    grid.linkItem = [];
    grid.linkNext = [];
  }
  grid.items = [];
  grid.searches = 0;
  return grid;
}

/** Returns the grid's own copy of the box. */
export function addBox(grid: BoxGrid, id: number, box: Rect): Rect {
  const item: Item = { box: copyRect(box), id, search: 0 };
  const count = grid.items.push(item);
  if (count > FEW) link(grid, item);
  if (count === FEW + 1) for (let early = 0; early < FEW; early++) link(grid, grid.items[early]);
  return item.box;
}

function levelFor(grid: BoxGrid, box: Rect): Level {
  let [scaleX, scaleY] = [grid.scale, grid.scale];
  while (width(box) * scaleX > STRETCH) scaleX /= STRETCH;
  while (height(box) * scaleY > STRETCH) scaleY /= STRETCH;
  for (const level of grid.levels) if (level.scaleX === scaleX && level.scaleY === scaleY) return level;
  grid.levels.push({ scaleX, scaleY, items: [] });
  return grid.levels[grid.levels.length - 1];
}

function link(grid: BoxGrid, item: Item): void {
  const { heads } = grid;
  const { box } = item;
  // A box that has been given up intersects nothing.
  if (box.left === Infinity) return;
  const level = levelFor(grid, box);
  level.items.push(item);
  const columns = span(level.scaleX, box.left, box.right);
  const rows = span(level.scaleY, box.top, box.bottom);
  const corner = cornerOf(grid, level, box);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const bucket = bucketOf(grid, corner + column, row);
      grid.linkNext.push(heads[bucket]);
      heads[bucket] = grid.linkItem.push(item);
    }
  }
}

/** Adds to `results` the id of every box that intersects this one, or stops soon after it has `enough`. */
export function findBoxes(grid: BoxGrid, box: Rect, results: Results, enough = Infinity): void {
  const { items } = grid;
  makeRoom(results, items.length);
  if (items.length > FEW) return void searchLevels(grid, box, results, enough);
  results.checks += items.length;
  for (let i = 0; i < items.length; i++) if (intersects(items[i].box, box)) results.ids[results.count++] = items[i].id;
}

function searchLevels(grid: BoxGrid, box: Rect, results: Results, enough: number): void {
  const { levels, heads, linkItem, linkNext } = grid;
  const search = ++grid.searches;
  for (const level of levels) {
    const columns = span(level.scaleX, box.left, box.right);
    const rows = span(level.scaleY, box.top, box.bottom);
    if (columns * rows >= level.items.length) {
      compareAll(level.items, box, results, search, enough);
      continue;
    }
    const corner = cornerOf(grid, level, box);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const first = heads[bucketOf(grid, corner + column, row)];
        for (let at = first; at > 0 && results.count < enough; at = linkNext[at - 1]) {
          compare(linkItem[at - 1], box, results, search);
        }
      }
    }
  }
}

function compareAll(items: Item[], box: Rect, results: Results, search: number, enough: number): void {
  for (let i = 0; i < items.length && results.count < enough; i++) compare(items[i], box, results, search);
}

function compare(item: Item, box: Rect, results: Results, search: number): void {
  if (item.search === search) return;
  item.search = search;
  results.checks++;
  if (intersects(item.box, box)) results.ids[results.count++] = item.id;
}

const cornerOf = (grid: BoxGrid, { scaleX, scaleY }: Level, { left, top }: Rect): number =>
  bucketOf(grid, Math.floor(left * scaleX), Math.floor(top * scaleY));

const span = (scale: number, min: number, max: number): number => Math.floor(max * scale) - Math.floor(min * scale) + 1;
