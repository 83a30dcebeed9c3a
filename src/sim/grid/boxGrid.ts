// A grid for boxes of any size, added at any time: each is linked into every cell that it covers.
import { copyRect, intersects, type Rect } from "../../math/rect.ts";
import { bucketOf, type Cells, cellOf, layOut } from "./cells.ts";
import { makeRoom, type Results } from "./results.ts";

interface Item {
  box: Rect;
  id: number;
  /** The search that last met it, so that a box in several cells is compared once. */
  search: number;
}

export interface BoxGrid extends Cells {
  items: Item[];
  /** Boxes that cover too many cells. Every search compares them. */
  huge: Item[];
  /** Each bucket's newest link, counted from 1. */
  heads: Int32Array;
  linkItem: Item[];
  linkNext: number[];
  searches: number;
}

const MAX_CELLS_PER_BOX = 256;

/** Up to this many boxes, comparing them all is quicker than visiting cells. */
const FEW = 12;

export const createBoxGrid = (): BoxGrid => ({
  scale: 1,
  mask: 0,
  stride: 1,
  items: [],
  huge: [],
  heads: new Int32Array(0),
  linkItem: [],
  linkNext: [],
  searches: 0,
});

export function clearBoxGrid(grid: BoxGrid, cellSize: number, expectedBoxes: number): BoxGrid {
  const buckets = layOut(grid, cellSize, 2 * expectedBoxes);
  grid.heads = grid.heads.length === buckets ? grid.heads.fill(0) : new Int32Array(buckets);
  grid.items = [];
  grid.huge = [];
  grid.linkItem = [];
  grid.linkNext = [];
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

function link(grid: BoxGrid, item: Item): void {
  const { heads } = grid;
  const { box } = item;
  const columns = span(grid, box.left, box.right);
  const rows = span(grid, box.top, box.bottom);
  if (columns * rows > MAX_CELLS_PER_BOX) return void grid.huge.push(item);
  const corner = bucketOf(grid, cellOf(grid, box.left), cellOf(grid, box.top));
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
  const { items, heads, linkItem, linkNext } = grid;
  makeRoom(results, items.length);
  if (items.length <= FEW) return void compareAll(items, box, results, enough);
  const columns = span(grid, box.left, box.right);
  const rows = span(grid, box.top, box.bottom);
  if (columns * rows > items.length) return void compareAll(items, box, results, enough);

  compareAll(grid.huge, box, results, enough);
  const search = ++grid.searches;
  const corner = bucketOf(grid, cellOf(grid, box.left), cellOf(grid, box.top));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      for (
        let at = heads[bucketOf(grid, corner + column, row)];
        at > 0 && results.count < enough;
        at = linkNext[at - 1]
      ) {
        const item = linkItem[at - 1];
        if (item.search !== search) compare(item, box, results);
        item.search = search;
      }
    }
  }
}

function compareAll(items: Item[], box: Rect, results: Results, enough: number): void {
  for (let i = 0; i < items.length && results.count < enough; i++) compare(items[i], box, results);
}

function compare(item: Item, box: Rect, results: Results): void {
  results.checks++;
  if (intersects(item.box, box)) results.ids[results.count++] = item.id;
}

const span = (grid: BoxGrid, min: number, max: number): number => cellOf(grid, max) - cellOf(grid, min) + 1;
