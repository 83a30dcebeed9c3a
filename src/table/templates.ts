// Tables that are generated from a few numbers: an empty box, or a table with other random balls.
import { boundsOf, height as heightOf, width as widthOf } from "../math/rect.ts";
import { brief, tidy } from "../math/round.ts";
import { gridFor } from "./area.ts";
import { borderAround, borderTest } from "./border.ts";
import { checkTable } from "./check.ts";
import { formatCount, TableError } from "./error.ts";
import type { Scatter, Table } from "./schema.ts";

export function emptyTable(width: number, height: number): Table {
  if (!(Math.min(width, height) >= 0.001 && Math.max(width, height) <= 1e9)) {
    throw new TableError("Width and Height must be from 0.001 to 1,000,000,000");
  }
  const grid = gridFor(boundsOf(borderAround(width, height, Math.min(width, height) / 1000)));
  const thickness = Math.min(grid / 2, width / 4, height / 4);
  return checkTable({ name: "My table", maxSpeed: grid, walls: borderAround(width, height, thickness) });
}

/** Random squares jam when they cover 56% of the plane, and are slow to place well before that. */
const MOST_COVERED = 0.45;

/** The table with another scatter. A bare box that is too small grows to keep its density, and its hint says so. */
export function withScatter(table: Table, changes: Partial<Scatter>): Table {
  const grid = table.walls.length > 0 ? gridFor(boundsOf(table.walls)) : 1;
  const scatter = {
    count: 0,
    radius: [grid / 4, grid / 2],
    speed: [grid / 20, grid / 5],
    ...table.scatter,
    ...changes,
  };
  const isBareBox =
    table.balls.length + table.pockets.length === 0 &&
    !table.rails?.length &&
    table.walls.every(borderTest(table.walls));
  const [box, [least, most]] = [boundsOf(table.walls), scatter.radius];
  const covered =
    (scatter.count * (4 / 3) * (least * least + least * most + most * most)) / (widthOf(box) * heightOf(box));
  const mustGrow = isBareBox && covered > MOST_COVERED;
  const scale = mustGrow && table.scatter?.count ? Math.max(1, Math.sqrt(scatter.count / table.scatter.count)) : 1;
  const enlarged = `The box is ${brief(scale)} times as wide and high as usual, to hold ${formatCount(scatter.count)} balls.`;
  const hint = scale > 1 ? `${enlarged} ${table.hint ?? ""}`.trim().slice(0, 500) : table.hint;
  const walls = table.walls.map(({ left, top, right, bottom, ...rest }) => ({
    ...rest,
    left: tidy(left * scale),
    top: tidy(top * scale),
    right: tidy(right * scale),
    bottom: tidy(bottom * scale),
  }));
  const checked = checkTable({ walls: scale > 1 ? walls : table.walls, balls: table.balls, scatter });
  return { ...table, hint, walls: checked.walls, scatter: checked.scatter };
}
