// How much of each rectangle's edge can be reached from some points, without crossing a rectangle. The plane is cut into
// upright strips at every left and right side. In each strip the free space is a few gaps, which join those next door.

import type { Point, Rect } from "./rect.ts";
import { createSets } from "./sets.ts";

interface Gap {
  top: number;
  bottom: number;
  width: number;
  /** The rectangles that it lies between, by index, with -1 for none. */
  between: [number, number];
  hasPoint: boolean;
  /** Those of the strip before that it opens into, by index. */
  joins: number[];
}

export function exposedLengths(rects: Rect[], points: Point[]): number[] {
  const lengths = rects.map(() => 0);
  const turned = rects.map(({ left, top, right, bottom }) => ({ left: top, top: left, right: bottom, bottom: right }));
  addLevelEdges(lengths, rects, points);
  addLevelEdges(
    lengths,
    turned,
    points.map(({ x, y }) => ({ x: y, y: x })),
  );
  return lengths;
}

function addLevelEdges(lengths: number[], rects: Rect[], points: Point[]): void {
  const gaps = gapsAmong(rects, points);
  // The sets count from 1.
  const { rootOf, join } = createSets(gaps.length + 1);
  for (const [i, { joins }] of gaps.entries()) for (const other of joins) join(i + 1, other + 1);
  const reached = new Set(gaps.flatMap(({ hasPoint }, i) => (hasPoint ? rootOf(i + 1) : [])));
  for (const [i, { between, width }] of gaps.entries()) {
    if (reached.has(rootOf(i + 1))) for (const rect of between) if (rect >= 0) lengths[rect] += width;
  }
}

function gapsAmong(rects: Rect[], points: Point[]): Gap[] {
  const cuts = [...new Set([...rects.flatMap(({ left, right }) => [left, right]), Infinity])].sort((a, b) => a - b);
  // Last first, so that each strip can take its own off the end.
  const rectsAhead = [...rects.keys()].sort((a, b) => rects[b].left - rects[a].left);
  const pointsAhead = [...points].sort((a, b) => b.x - a.x);
  const gaps: Gap[] = [];
  let [crossing, left, before] = [[] as number[], -Infinity, 0];
  for (const right of cuts) {
    while (rects[rectsAhead.at(-1) ?? -1]?.left <= left) crossing.push(rectsAhead.pop() as number);
    crossing = crossing.filter((i) => rects[i].right > left).sort((a, b) => rects[a].top - rects[b].top || a - b);
    const heights: number[] = [];
    while ((pointsAhead.at(-1)?.x ?? Infinity) < right) heights.push((pointsAhead.pop() as Point).y);
    heights.sort((a, b) => b - a);

    const first = gaps.length;
    let [top, above] = [-Infinity, -1];
    for (const below of [...crossing, -1]) {
      const bottom = rects[below]?.top ?? Infinity;
      if (bottom > top) {
        let hasPoint = false;
        while ((heights.at(-1) ?? Infinity) < bottom) hasPoint = (heights.pop() as number) >= top || hasPoint;
        while (before < first && gaps[before].bottom <= top) before++;
        const joins: number[] = [];
        for (let i = before; i < first && gaps[i].top < bottom; i++) joins.push(i);
        gaps.push({ top, bottom, width: right - left, between: [above, below], hasPoint, joins });
      }
      if (rects[below]?.bottom > top) [top, above] = [rects[below].bottom, below];
    }
    [left, before] = [right, first];
  }
  return gaps;
}
