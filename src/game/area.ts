// Where the table is: its outline, its border and the space inside.
import { boundsOf, grow, height, longSide, type Rect, square, width } from "../math/rect.ts";
import { takenBoxes } from "../table/scatter.ts";
import type { Table } from "../table/schema.ts";

export interface Area {
  /** What the camera shows. */
  outline: Rect;
  /** Where things may be placed. */
  inside: Rect;
  /** Whether border walls run along all four sides. */
  enclosed: boolean;
  /** The editor's grid step. */
  grid: number;
}

const SIDES = ["left", "top", "right", "bottom"] as const;
const OPPOSITE = { left: "right", top: "bottom", right: "left", bottom: "top" } as const;

/** A border wall lies along a side of the box around all walls, for most of that side. */
function runsAlong(wall: Rect, bounds: Rect, side: keyof Rect): boolean {
  const [along, across] = side === "left" || side === "right" ? [height, width] : [width, height];
  return wall[side] === bounds[side] && along(wall) > along(bounds) / 2 && across(wall) < across(bounds) / 2;
}

export function borderTest(walls: Rect[]): (wall: Rect) => boolean {
  const bounds = boundsOf(walls);
  return (wall) => SIDES.some((side) => runsAlong(wall, bounds, side));
}

/** An open table keeps its `previous` area, so that the view does not chase the balls. */
export function areaOf(table: Table, previous?: Area): Area {
  const outline = boundsOf(table.walls);
  const inside = { ...outline };
  const enclosed = SIDES.every((side) => {
    const border = table.walls.find((wall) => runsAlong(wall, outline, side));
    if (border) inside[side] = border[OPPOSITE[side]];
    return border;
  });
  if (enclosed) return { outline, inside, enclosed, grid: table.puzzle?.grid ?? gridFor(outline) };
  if (previous) return { ...previous, enclosed, grid: table.puzzle?.grid ?? gridFor(previous.outline) };

  const boxes = takenBoxes(table);
  const contents = boxes.length > 0 ? boundsOf(boxes) : square(200, 200, 160);
  // Far from the origin a ball's box can round to a point.
  const size = Math.max(longSide(contents), Math.abs(contents.left) * 1e-9, Math.abs(contents.top) * 1e-9);
  const roomy = grow(contents, size * (boxes.length === 1 ? 4 : 0.25));
  return { outline: roomy, inside: roomy, enclosed, grid: table.puzzle?.grid ?? gridFor(roomy) };
}

/** A round number that crosses the table in about 30 to 60 steps. */
function gridFor(outline: Rect): number {
  const [digits, exponent] = (longSide(outline) / 60).toExponential().split("e");
  return Number(`${[1, 2, 5, 10].find((step) => step >= Number(digits))}e${exponent}`);
}

/** Drops the noise that sums of decimals leave, such as 0.30000000000000004. */
export const tidy = (value: number): number => Number(value.toPrecision(13));

export const snap = (value: number, grid: number): number => tidy(Math.round(value / grid) * grid);
