// Shows each racer's acceleration beside the textbook's. It can be on together with any other mode.

import { width } from "../../math/rect.ts";
import { ballColor } from "../../render/palette.ts";
import { frictionOf } from "../../sim/measures.ts";
import { railsOf } from "../../sim/queries.ts";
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
    labelOf: (world, ball) => String(racersOf(world).indexOf(ball) + 1 || ""),
    draw(paint, world) {
      const { inside } = areaIn(view);
      // The labels stand under the slope, or under the table if there is room, as on a phone.
      const isBelow = paint.viewport.bottom - inside.bottom > paint.pixels(130);
      const line = Math.max(paint.pixels(36), 0.065 * width(inside));
      const half = Math.max(0.22 * width(inside), paint.pixels(150));
      const left = inside.left + paint.pixels(22);
      const x = left + half;
      for (const [i, ball] of racersOf(world).slice(0, 3).entries()) {
        const y = inside.bottom + (isBelow ? i + 0.8 : i - 2.6) * line;
        paint.sphere(left, y, paint.pixels(11), ballColor(world, ball));
        paint.label({ x: left, y }, String(i + 1), "ink");
        paint.label({ x, y }, figuresOf(world, ball).join("\n"));
      }
    },
  }),
};
