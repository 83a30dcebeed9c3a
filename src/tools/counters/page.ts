// Shows how many balls are in each of a table's counters. This mode can run alongside any other.

import { centre, type Rect, width } from "../../math/rect.ts";
import { queryInOrder } from "../../sim/queries.ts";
import { entitiesWith } from "../common/game.ts";
import type { Mode, Page } from "../common/mode.ts";
import { areaOfCounter, type Counted, countIn } from "./rules.ts";

/** More labels would not fit on the table, and each count loops over every ball. */
const MAX_SHOWN = 60;

const areasOf = (world: Counted): Rect[] =>
  queryInOrder(world, [world.components.Counter])
    .slice(0, MAX_SHOWN)
    .map((counter) => areaOfCounter(world, counter));

export const mode: Mode = {
  isOn: (world) => entitiesWith(world, "Counter").length > 0,
  open: (): Page<Counted> => ({
    actions: {},
    readings: (world) => [
      [
        "Counts",
        areasOf(world)
          .map((area) => countIn(world, area))
          .join(" "),
      ],
    ],
    draw(paint, world) {
      for (const [i, area] of areasOf(world).entries()) {
        // Narrow counters alternate their labels between two lines, so that the labels do not overlap.
        const line = width(area) < paint.pixels(28) ? i % 2 : 0;
        paint.label({ x: centre(area).x, y: area.top + paint.pixels(10 + 17 * line) }, String(countIn(world, area)));
      }
    },
  }),
};
