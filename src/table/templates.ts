// Tables made to order, before they are opened.
import { boundsOf } from "../math/rect.ts";
import { tidy } from "../math/round.ts";
import { gridFor } from "./area.ts";
import { borderAround, borderTest } from "./border.ts";
import { checkTable } from "./check.ts";
import { TableError } from "./error.ts";
import type { Scatter, Table } from "./schema.ts";

export function emptyTable(width: number, height: number): Table {
  if (!(Math.min(width, height) >= 0.001 && Math.max(width, height) <= 1e9)) {
    throw new TableError("Width and Height must be from 0.001 to 1,000,000,000");
  }
  const grid = gridFor(boundsOf(borderAround(width, height, Math.min(width, height) / 1000)));
  const thickness = Math.min(grid / 2, width / 4, height / 4);
  return checkTable({ name: "My table", maxSpeed: grid, walls: borderAround(width, height, thickness) });
}

/** The table with another scatter. A bare box grows with the count, so that its gas is no denser. */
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
  const scale = isBareBox && table.scatter?.count ? Math.max(1, Math.sqrt(scatter.count / table.scatter.count)) : 1;
  const walls = table.walls.map(({ left, top, right, bottom, ...rest }) => ({
    ...rest,
    left: tidy(left * scale),
    top: tidy(top * scale),
    right: tidy(right * scale),
    bottom: tidy(bottom * scale),
  }));
  const checked = checkTable({ walls: scale > 1 ? walls : table.walls, balls: table.balls, scatter });
  return { ...table, walls: checked.walls, scatter: checked.scatter };
}
