// The broad phase for up to 32 balls, which needs no sorting. Each column and each row of cells has a bit mask of the
// balls that reach into it. The balls near a box are those in both one of its columns and one of its rows.
import type { Rect } from "../../math/rect.ts";
import { arena } from "./arena.ts";
import { FINE_BITS, isSmall, meets, type Place, probeOf } from "./place.ts";
import type { Found, Pairs, Results } from "./results.ts";
import { packPaths, type SortedGrid } from "./sortedGrid.ts";

export const FEW_BALLS = 32;

/** A packed box tells this many columns, and rows, apart. `arena.starts` has the column masks, then the row masks. */
const LINES = 8;

/** The index of the mask for one side of a packed box. Sides 0 to 3 are left, top, right and bottom. */
const lineOf = (packed: number, side: number): number =>
  (((side < 2 ? packed : ~packed) >> (8 * side + FINE_BITS)) & (LINES - 1)) + (side & 1) * LINES;

function addBit(packed: number, slot: number): void {
  const { starts, boxes } = arena;
  boxes[slot] = packed;
  starts[lineOf(packed, 0)] |= 1 << slot;
  starts[lineOf(packed, 1)] |= 1 << slot;
  starts[lineOf(packed, 2)] |= 1 << slot;
  starts[lineOf(packed, 3)] |= 1 << slot;
}

function bitsNear(packed: number): number {
  const { starts } = arena;
  return (
    (starts[lineOf(packed, 0)] | starts[lineOf(packed, 2)]) & (starts[lineOf(packed, 1)] | starts[lineOf(packed, 3)])
  );
}

const highestBit = (bits: number): number => 31 - Math.clz32(bits);

/** Fills the masks. Cells must be as large as the largest box. Returns how many balls may leave the clearing. */
export function listPaths(grid: SortedGrid, balls: readonly number[], clearing: Rect): number {
  grid.count = balls.length;
  grid.hasLargeBox = false;
  const leaving = packPaths(grid, balls, clearing);
  for (let line = 0; line < 2 * LINES; line++) arena.starts[line] = 0;
  for (let slot = 0; slot < balls.length; slot++) {
    const ball = balls[slot];
    arena.ids[slot] = ball;
    arena.slots[ball] = slot;
    addBit(arena.staged[ball], slot);
  }
  return leaving;
}

/** A box that has outgrown the cells cannot be packed. From then on, every ball counts as near every other. */
export function relistPath(grid: SortedGrid, ball: number, place: Place): void {
  addBit(place.packed, arena.slots[ball]);
  if (!isSmall(place)) grid.hasLargeBox = true;
}

/** The balls, other than `except`, whose boxes may intersect this place. */
export function findListed(grid: SortedGrid, place: Place, except: number, tally: Results): Found {
  const { ids, boxes, found } = arena;
  const probe = probeOf(place.packed);
  const takesAll = +(grid.hasLargeBox || !isSmall(place));
  let count = 0;
  for (let bits = takesAll ? allBits(grid) : bitsNear(place.packed); bits !== 0; bits ^= 1 << highestBit(bits)) {
    const slot = highestBit(bits);
    found[count] = ids[slot];
    count += (meets(probe, boxes[slot]) | takesAll) & +(ids[slot] !== except);
  }
  tally.checks += count;
  grid.found.count = count;
  return grid.found;
}

const allBits = ({ count }: SortedGrid): number => (count > 0 ? -1 >>> (32 - count) : 0) | 0;

/** Every pair whose boxes may intersect. */
export function listedPairs(grid: SortedGrid, tally: Results): Pairs {
  const { ids, boxes, firsts, found } = arena;
  const takesAll = +grid.hasLargeBox;
  let count = 0;
  for (let slot = 0; slot < grid.count; slot++) {
    const probe = probeOf(boxes[slot]);
    const near = takesAll ? allBits(grid) : bitsNear(boxes[slot]);
    for (let bits = near & (-2 << slot); bits !== 0; bits ^= 1 << highestBit(bits)) {
      const other = highestBit(bits);
      firsts[count] = ids[slot];
      found[count] = ids[other];
      count += meets(probe, boxes[other]) | takesAll;
    }
  }
  tally.checks += count;
  grid.found.count = count;
  return grid.found;
}
