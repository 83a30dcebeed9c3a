// Restores a stored attempt at a built-in puzzle, whose layout or stock may have changed since.

import { height, length, width } from "../../math/rect.ts";
import type { Wall } from "../../sim/bodies.ts";
import { areaOf } from "../../table/area.ts";
import { buildWorld } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { kindOf, moved, sized } from "../common/ghost.ts";
import { PUZZLE_PLUGINS } from "./rules.ts";
import type { Puzzle } from "./section.ts";
import { isOfStock, playerWalls, stockLeft, whyIllegal, withPlayerWalls } from "./stock.ts";

const STEPS = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5];
const SHIFTS = STEPS.flatMap((x) => STEPS.map((y) => ({ x, y }))).sort((a, b) => length(a.x, a.y) - length(b.x, b.y));

/** A wall that is no longer legal is replaced by one of its kind from today's stock, at the nearest legal place. */
export function withStoredWalls(table: Table, walls: Wall[]): Table {
  const area = { ...areaOf(buildWorld(table, PUZZLE_PLUGINS)), grid: (table.puzzle as Puzzle).grid };
  return walls.reduce(
    (sofar, wall) => {
      const stock = stockLeft(sofar).filter(({ count, factor }) => count > 0 && kindOf(factor) === kindOf(wall.factor));
      const item = stock.find((each) => isOfStock(wall, each)) ?? stock[0];
      if (!item) return sofar;
      const [w, h] =
        height(wall) > width(wall) === item.height > item.width ? [item.width, item.height] : [item.height, item.width];
      const like = sized({ ...wall, factor: item.factor }, w, h, area);
      const places = SHIFTS.map(({ x, y }) => moved(like, x * area.grid, y * area.grid, area));
      const place = places.find((each) => !whyIllegal(sofar, each, area.inside));
      return place ? withPlayerWalls(sofar, [...playerWalls(sofar), place]) : sofar;
    },
    withPlayerWalls(table, []),
  );
}
