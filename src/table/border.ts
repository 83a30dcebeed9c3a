import { boundsOf, height, type Rect, SIDES, width } from "../math/rect.ts";
import type { Wall } from "../sim/bodies.ts";

/** Four plain walls around the space from (0, 0) to (across, down). */
export const borderAround = (across: number, down: number, thickness: number): Wall[] => [
  { left: -thickness, top: -thickness, right: across + thickness, bottom: 0, factor: 1 },
  { left: -thickness, top: down, right: across + thickness, bottom: down + thickness, factor: 1 },
  { left: -thickness, top: 0, right: 0, bottom: down, factor: 1 },
  { left: across, top: 0, right: across + thickness, bottom: down, factor: 1 },
];

/** A border wall lies along a side of the box around all walls, for most of that side. */
export function runsAlong(wall: Rect, bounds: Rect, side: keyof Rect): boolean {
  const [along, across] = side === "left" || side === "right" ? [height, width] : [width, height];
  return wall[side] === bounds[side] && along(wall) > along(bounds) / 2 && across(wall) < across(bounds) / 2;
}

export function borderTest(walls: Rect[]): (wall: Rect) => boolean {
  const bounds = boundsOf(walls);
  return (wall) => SIDES.some((side) => runsAlong(wall, bounds, side));
}
