// Shows each racer's acceleration beside the textbook's. It can be on together with any other mode.

import { type Rect, width } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { ballColor } from "../../render/palette.ts";
import { frictionOf } from "../../sim/measures.ts";
import { ballsOf, railsOf } from "../../sim/queries.ts";
import { areaIn } from "../../view/view.ts";
import { entitiesWith } from "../common/game.ts";
import type { Mode, Page } from "../common/mode.ts";
import { type Race, racersOf, textbook } from "./rules.ts";

function figuresOf(world: Race, ball: number): [string, string] {
  const { acceleration, finishedAt } = world.components.Racer;
  const { motion, formula, acceleration: expected } = textbook(world, ball);
  const measured = world.stats.ticks > 0 ? acceleration[ball].toPrecision(4) : "–";
  const finish = finishedAt[ball] > 0 ? `, home in tick ${Math.ceil(finishedAt[ball])}` : "";
  return [
    `${motion}, μ = ${frictionOf(world, ball, railsOf(world)[0])}${finish}`,
    `${formula} = ${expected.toPrecision(4)}, measured ${measured}`,
  ];
}

export const mode: Mode = {
  isOn: (world) => entitiesWith(world, "Racer").length > 0,
  open: ({ view }): Page<Race> => ({
    actions: {},
    readings: (world) => racersOf(world).map((ball) => figuresOf(world, ball)),
    labelOf: (world, ball) => (racersOf(world).includes(ball) ? numberOf(world, ball) : ""),
    draw: (paint, world) => drawLegend(paint, world, areaIn(view).inside),
  }),
};

/** Balls are numbered as in the Momentum panel and in a CSV. */
const numberOf = (world: Race, ball: number): string => String(ballsOf(world).indexOf(ball));

/** The legend is as wide as this many times the size of its letters. */
const LEGEND_WIDTH = 31;

/** The legend stands under the slope, or under the table if there is room, as on a phone. */
function drawLegend(paint: Painter, world: Race, inside: Rect): void {
  const fitting = (share: number): number => (share * width(inside)) / LEGEND_WIDTH;
  const sizeBelow = Math.min(fitting(1), 1.2 * paint.labelSize());
  const isBelow = paint.viewport.bottom - inside.bottom > 10.5 * sizeBelow;
  const size = isBelow ? sizeBelow : fitting(0.58);
  const left = inside.left + 1.3 * size;
  for (const [i, ball] of racersOf(world).slice(0, 3).entries()) {
    const y = inside.bottom + 3 * size * (isBelow ? i + 0.9 : i - 2.6);
    paint.sphere(left, y, 0.9 * size, ballColor(world, ball));
    paint.text({ x: left, y }, numberOf(world, ball), { size, color: "#0b1018" });
    for (const [line, text] of figuresOf(world, ball).entries())
      paint.text({ x: left + 1.3 * size, y: y + (line - 0.5) * 1.25 * size }, text, { size, align: "left" });
  }
}
