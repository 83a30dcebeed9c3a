// The places in which a wall would matter: those that a ball's path touches.
import { contains, emptyRect, length, type Point } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import type { Wall } from "../../sim/bodies.ts";
import type { StockItem } from "./section.ts";

/** A straight part of a ball's path. */
export interface Leg {
  from: Point;
  to: Point;
  r: number;
  /** Whether the leg comes before the ball first touches the player's last wall. Further walls must not change it. */
  isSettled: boolean;
}

/** On a fine grid, only about this many places are tried along a wall's own length. */
const PLACES_PER_LENGTH = 8;

/** A long leg is sampled at no more points than this. */
const MAX_SAMPLES = 400;

/**
 * Every wall of the stock, on the grid, that an unsettled leg would touch and no settled one. Walls are thus placed in
 * the order in which they are met, and no set of them comes twice. The daily puzzle depends on this list and its order.
 */
export function placementsOn(legs: Leg[], stock: StockItem[], grid: number): Wall[] {
  const inOrder = [...legs.filter(({ isSettled }) => isSettled), ...legs.filter(({ isSettled }) => !isSettled)];
  return stock.flatMap(({ width, height, factor }) => {
    const step = grid * Math.ceil(Math.max(width, height) / grid / PLACES_PER_LENGTH);
    const sizes =
      width === height
        ? [[width, height]]
        : [
            [width, height],
            [height, width],
          ];
    // `tidy` rounds by way of text, which is slow, and whole numbers need no rounding.
    const clean = [step, width, height].every(Number.isInteger) ? (value: number): number => value : tidy;
    return sizes.flatMap(([w, h]) =>
      cellsTouched(inOrder, w, h, step).map(({ x, y }) => {
        const [left, top] = [clean(x * step) + 0, clean(y * step) + 0];
        return { left, top, right: clean(left + w), bottom: clean(top + h), factor };
      }),
    );
  });
}

/** The top left corners, in steps, of the rectangles of this size that an unsettled leg is the first to touch. */
function cellsTouched(legs: Leg[], w: number, h: number, step: number): Point[] {
  const [seen, cells] = [new Set<number>(), [] as Point[]];
  for (const { from, to, r, isSettled } of legs) {
    const samples = Math.min(Math.ceil((4 * length(to.x - from.x, to.y - from.y)) / step) || 1, MAX_SAMPLES);
    // The reach errs small on a settled leg, so as to rule out no good place, and large on others, so as to miss none.
    const reach = Math.min(isSettled ? r / 2 : r + step / 8, PLACES_PER_LENGTH * step);
    let last = emptyRect();
    for (let i = 0; i <= samples; i++) {
      const [x, y] = [from.x + ((to.x - from.x) * i) / samples, from.y + ((to.y - from.y) * i) / samples];
      const range = emptyRect();
      range.left = Math.ceil((x - reach - w) / step) | 0;
      range.top = Math.ceil((y - reach - h) / step) | 0;
      range.right = Math.floor((x + reach) / step) | 0;
      range.bottom = Math.floor((y + reach) / step) | 0;
      for (
        let column = range.left | 0;
        column <= range.right && column <= range.left + 4 * PLACES_PER_LENGTH;
        column++
      ) {
        for (let row = range.top | 0; row <= range.bottom && row <= range.top + 4 * PLACES_PER_LENGTH; row++) {
          if (contains(last, column, row) || seen.has((column << 15) + row)) continue;
          seen.add((column << 15) + row);
          if (!isSettled) cells.push({ x: column, y: row });
        }
      }
      last = range;
    }
  }
  return cells;
}
