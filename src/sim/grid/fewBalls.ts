// Among a few balls, comparing every box with every other is quicker than sorting them into cells.
import { arena } from "./arena.ts";
import { isSmall, meets, type Place, probeOf } from "./place.ts";
import type { Found, Pairs, Results } from "./results.ts";
import { placePath, type SortedGrid } from "./sortedGrid.ts";

export const FEW_BALLS = 40;

/** The cells must be as large as the largest box. */
export function listPaths(grid: SortedGrid, balls: readonly number[]): void {
  grid.count = balls.length;
  grid.hasLargeBox = false;
  for (let slot = 0; slot < balls.length; slot++) {
    const ball = balls[slot];
    arena.ids[slot] = ball;
    arena.slots[ball] = slot;
    relistPath(grid, ball, placePath(grid, ball));
  }
}

/** A box that has outgrown the cells cannot be packed. From then on, every ball counts as near every other. */
export function relistPath(grid: SortedGrid, ball: number, place: Place): void {
  arena.boxes[arena.slots[ball]] = place.packed;
  if (!isSmall(place)) grid.hasLargeBox = true;
}

/** The balls whose boxes may intersect this place, but for one. */
export function findListed(grid: SortedGrid, place: Place, except: number, tally: Results): Found {
  const { ids, boxes, found } = arena;
  const probe = probeOf(place.packed);
  const takesAll = +(grid.hasLargeBox || !isSmall(place));
  let count = 0;
  for (let slot = 0; slot < grid.count; slot++) {
    found[count] = ids[slot];
    count += (meets(probe, boxes[slot]) | takesAll) & +(ids[slot] !== except);
  }
  tally.checks += grid.count;
  grid.found.count = count;
  return grid.found;
}

/** Every pair whose boxes may intersect. */
export function listedPairs(grid: SortedGrid, tally: Results): Pairs {
  const { ids, boxes, firsts, found } = arena;
  const { count: slots, hasLargeBox } = grid;
  let count = 0;
  for (let slot = 0; slot < slots; slot++) {
    const probe = probeOf(boxes[slot]);
    for (let other = slot + 1; other < slots; other++) {
      if (meets(probe, boxes[other]) === 0 && !hasLargeBox) continue;
      firsts[count] = ids[slot];
      found[count++] = ids[other];
    }
  }
  tally.checks += (slots * (slots - 1)) / 2;
  grid.found.count = count;
  return grid.found;
}
