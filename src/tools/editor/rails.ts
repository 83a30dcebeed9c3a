// The shapes of new and moved rails.
import { clamp, type Point, type Rect } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import { capsuleOf, type Rail } from "../../sim/bodies.ts";

/** A new rail. Without `to` it is a peg. */
export function railBetween(from: Point, to: Point | undefined, grid: number, factor: number): Rail {
  const isPeg = !to || (to.x === from.x && to.y === from.y);
  return isPeg ? { ...from, r: tidy(grid / 2), factor } : { ...from, x2: to.x, y2: to.y, r: tidy(grid / 4), factor };
}

type Ends = Required<Pick<Rail, "x" | "y" | "x2" | "y2">>;

/** Moves a rail as far as it can go without an end leaving the table, or going further off it. */
export function railMoved(rail: Rail, byX: number, byY: number, { left, top, right, bottom }: Rect): Ends {
  const { x, y, x2, y2 } = capsuleOf(rail);
  const dx = clamp(byX, Math.min(left - Math.min(x, x2), 0), Math.max(right - Math.max(x, x2), 0));
  const dy = clamp(byY, Math.min(top - Math.min(y, y2), 0), Math.max(bottom - Math.max(y, y2), 0));
  return { x: tidy(x + dx), y: tidy(y + dy), x2: tidy(x2 + dx), y2: tidy(y2 + dy) };
}

/** A quarter turn about the rail's middle. */
export function railTurned(rail: Rail): Ends {
  const { x, y, x2, y2 } = capsuleOf(rail);
  const [midX, midY, halfX, halfY] = [(x + x2) / 2, (y + y2) / 2, (x2 - x) / 2, (y2 - y) / 2];
  return { x: tidy(midX + halfY), y: tidy(midY - halfX), x2: tidy(midX - halfY), y2: tidy(midY + halfX) };
}
