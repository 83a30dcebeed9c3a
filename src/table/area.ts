// Where the table is: its outline, and the space inside its border.
import { boundsOf, grow, longSide, type Rect, SIDES, square, union } from "../math/rect.ts";
import { wallRect } from "../sim/bodies.ts";
import { defineQuery, movingWallsOf, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { runsAlong } from "./border.ts";
import { boxesIn } from "./occupancy.ts";

export interface Area {
  /** What the camera shows. */
  outline: Rect;
  /** Where things may be placed. */
  inside: Rect;
  /** Whether border walls run along all four sides. */
  enclosed: boolean;
  /** The step by which things are placed. */
  grid: number;
}

const OPPOSITE = { left: "right", top: "bottom", right: "left", bottom: "top" } as const;
const EVERYWHERE = square(0, 0, Infinity);

const bordersOf = defineQuery("WallRect", "Border");

/** The box around the border walls and the space within them, if they run along all four sides. */
export function enclosureOf(world: World): { frame: Rect; inside: Rect } | undefined {
  const borders = bordersOf(world).map((wall) => wallRect(world, wall));
  const frame = boundsOf(borders);
  const inside = { ...frame };
  const isEnclosed = SIDES.every((side) => {
    const border = borders.find((wall) => runsAlong(wall, frame, side));
    if (border) inside[side] = border[OPPOSITE[side]];
    return border;
  });
  return isEnclosed ? { frame, inside } : undefined;
}

/** A table that is not enclosed keeps its `previous` area, so that the view does not chase the balls. */
export function areaOf(world: World, previous?: Area): Area {
  const enclosure = enclosureOf(world);
  if (enclosure) {
    // A moving wall may have flown off the table, so it counts toward the outline only at tick 0.
    const shown = wallsOf(world).filter((wall) => world.stats.ticks === 0 || !movingWallsOf.has(world, wall));
    const outline = union(enclosure.frame, boundsOf(shown.map((wall) => wallRect(world, wall))));
    return { outline, inside: enclosure.inside, enclosed: true, grid: gridFor(enclosure.frame) };
  }
  if (previous) return { ...previous, enclosed: false };

  const boxes = boxesIn(world, EVERYWHERE);
  const contents = boxes.length > 0 ? boundsOf(boxes) : square(200, 200, 160);
  // Far from the origin a ball's box can round to a point.
  const size = Math.max(longSide(contents), Math.abs(contents.left) * 1e-9, Math.abs(contents.top) * 1e-9);
  const roomy = grow(contents, size * (boxes.length === 1 ? 4 : 0.25));
  return { outline: roomy, inside: roomy, enclosed: false, grid: gridFor(roomy) };
}

/** A round step size that divides the table's longer side into 24 to 60 steps. */
export function gridFor(outline: Rect): number {
  const [digits, exponent] = (longSide(outline) / 60).toExponential().split("e");
  return Number(`${[1, 2, 5, 10].find((step) => step >= Number(digits))}e${exponent}`);
}
