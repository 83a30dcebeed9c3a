// The box around a long, slanted rail covers much of the table, and many such boxes would all be near everything. So
// those rails are grouped by direction, and each group has a grid of its own that is turned to lie along them.
import type { Capsule } from "../../math/capsule.ts";
import { emptyRect, length, type Point, type Rect } from "../../math/rect.ts";
import { addBox, type BoxGrid, clearBoxGrid, createBoxGrid, findMoreBoxes } from "./boxGrid.ts";
import type { Results } from "./results.ts";

/** `along` is a unit vector: the grid's own x axis. */
export interface SlantedRails {
  along: Point;
  grid: BoxGrid;
}

/** A rail joins a group if the sine of the angle between them is less than this. */
const SPREAD = 0.1;

/** A box is padded by this fraction of its distance from the origin, so rounding in a rotation hides no contact. */
const PADDING = 1e-12;

// Reused, so that the inner loops allocate nothing.
const turned = emptyRect();

/** The box around (x, y) in the group's rotated frame, with these half sizes along and across its direction. */
function turn({ along }: SlantedRails, x: number, y: number, reachAlong: number, reachAcross: number): Rect {
  const u = x * along.x + y * along.y;
  const v = y * along.x - x * along.y;
  const padding = PADDING * (Math.abs(x) + Math.abs(y) + reachAlong);
  turned.left = u - reachAlong - padding;
  turned.right = u + reachAlong + padding;
  turned.top = v - reachAcross - padding;
  turned.bottom = v + reachAcross + padding;
  return turned;
}

export function addSlanted(
  groups: SlantedRails[],
  rail: number,
  { x, y, x2, y2, r }: Capsule,
  cellSize: number,
  most: number,
): void {
  const [dx, dy] = [(x2 - x) / 2, (y2 - y) / 2];
  const size = length(dx, dy);
  let group = groups.find(({ along }) => Math.abs(dy * along.x - dx * along.y) < SPREAD * size);
  if (!group) {
    group = {
      along: { x: dx / size, y: dy / size },
      grid: clearBoxGrid(createBoxGrid(), cellSize, most),
    };
    groups.push(group);
  }
  const { along } = group;
  addBox(
    group.grid,
    rail,
    turn(group, x + dx, y + dy, Math.abs(dx * along.x + dy * along.y) + r, Math.abs(dy * along.x - dx * along.y) + r),
  );
}

/** Appends the rails that may meet the area to `results`, which must have room for them. */
export function findSlanted(groups: SlantedRails[], { left, top, right, bottom }: Rect, results: Results): void {
  const halfWidth = (right - left) / 2;
  const halfHeight = (bottom - top) / 2;
  for (let i = 0; i < groups.length; i++) {
    const group = groups[i];
    const cosine = Math.abs(group.along.x);
    const sine = Math.abs(group.along.y);
    const reachAlong = halfWidth * cosine + halfHeight * sine;
    const reachAcross = halfWidth * sine + halfHeight * cosine;
    findMoreBoxes(group.grid, turn(group, left + halfWidth, top + halfHeight, reachAlong, reachAcross), results);
  }
}
