// Finds the free space that some points can reach without crossing a rectangle. The plane is cut into vertical strips
// at every left and right edge. Each strip's free space is a few gaps, which connect to gaps in the adjacent strips.
import type { Rect } from "./rect.ts";
import { createSets, join, rootOf } from "./sets.ts";

export interface Reach {
  /** For each rectangle, the length of its outline that can be reached. */
  lengths: number[];
  area: number;
}

interface Gap {
  top: number;
  bottom: number;
  width: number;
  /** The indices of the rectangles above and below the gap, with -1 for none. */
  between: [number, number];
  /** The indices of the gaps in the previous strip that connect to this gap. */
  joins: number[];
}

type Coordinates = ArrayLike<number>;

/** Returns a function that measures what some points can reach. Each point is an index into `x` and `y`. */
export function freeSpaceAmong(rects: Rect[]): (points: readonly number[], x: Coordinates, y: Coordinates) => Reach {
  // Vertical strips measure only the horizontal edges, so a second pass with x and y swapped measures the rest.
  const upright = gapFinder(rects);
  const level = gapFinder(
    rects.map(({ left, top, right, bottom }) => ({ left: top, top: left, right: bottom, bottom: right })),
  );
  return (points, x, y) => {
    const [gaps, lengths] = [upright(points, x, y), rects.map(() => 0)];
    for (const { between, width } of [...gaps, ...level(points, y, x)]) {
      for (const rect of between) if (rect >= 0) lengths[rect] += width;
    }
    return { lengths, area: gaps.reduce((sum, { top, bottom, width }) => sum + width * (bottom - top), 0) };
  };
}

/** Returns a function that lists the gaps which can be reached from any of the given points. */
function gapFinder(rects: Rect[]): (points: readonly number[], x: Coordinates, y: Coordinates) => Gap[] {
  const cuts = [...new Set([...rects.flatMap(({ left, right }) => [left, right]), Infinity])].sort((a, b) => a - b);
  const { gaps, firsts } = gapsAmong(rects, cuts);
  const bottoms = gaps.map(({ bottom }) => bottom);
  // Union-find members start at 1, so gap i is member i + 1.
  const sets = createSets(gaps.length + 1);
  for (const [i, { joins }] of gaps.entries()) for (const other of joins) join(sets, i + 1, other + 1);
  return (points, x, y) => {
    const isReached = new Uint8Array(gaps.length + 1);
    for (const point of points) {
      const strip = firstAbove(cuts, x[point], 0, cuts.length - 1);
      const gap = firstAbove(bottoms, y[point], firsts[strip], (firsts[strip + 1] ?? gaps.length) - 1);
      if (y[point] >= gaps[gap].top) isReached[rootOf(sets, gap + 1)] = 1;
    }
    return gaps.filter((_, i) => isReached[rootOf(sets, i + 1)]);
  };
}

function firstAbove(sorted: number[], value: number, first: number, last: number): number {
  let [low, high] = [first, last];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Lists the gaps strip by strip, each from the top down. `firsts` has the index of each strip's first gap. */
function gapsAmong(rects: Rect[], cuts: number[]): { gaps: Gap[]; firsts: number[] } {
  // Sorted from right to left, so that each strip can pop the rectangles that begin at it.
  const rectsAhead = [...rects.keys()].sort((a, b) => rects[b].left - rects[a].left);
  const gaps: Gap[] = [];
  const firsts: number[] = [];
  let [crossing, left, before] = [[] as number[], -Infinity, 0];
  for (const right of cuts) {
    while (rects[rectsAhead.at(-1) ?? -1]?.left <= left) crossing.push(rectsAhead.pop() as number);
    crossing = crossing.filter((i) => rects[i].right > left).sort((a, b) => rects[a].top - rects[b].top || a - b);
    const first = gaps.length;
    firsts.push(first);
    let [top, above] = [-Infinity, -1];
    for (const below of [...crossing, -1]) {
      const bottom = rects[below]?.top ?? Infinity;
      if (bottom > top) {
        while (before < first && gaps[before].bottom <= top) before++;
        const joins: number[] = [];
        for (let i = before; i < first && gaps[i].top < bottom; i++) joins.push(i);
        gaps.push({ top, bottom, width: right - left, between: [above, below], joins });
      }
      if (rects[below]?.bottom > top) [top, above] = [rects[below].bottom, below];
    }
    [left, before] = [right, first];
  }
  return { gaps, firsts };
}
