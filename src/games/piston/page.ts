// The piston: compress a gas, and watch its pressure and temperature.

import { entitiesWith, OPENS_IN_EDITOR, openInEditorWithout } from "../../kit/game.ts";
import type { Mode, Page } from "../../kit/mode.ts";
import { pressureOn } from "../../kit/pressure.ts";
import { centre, height, width } from "../../math/rect.ts";
import { brief } from "../../math/round.ts";
import { COLORS } from "../../render/palette.ts";
import { wallRect } from "../../sim/bodies.ts";
import { temperatureOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { formatCount } from "../../table/error.ts";
import { type Cylinder, pistonsOf } from "./rules.ts";

export const mode: Mode = {
  isOn: (world) => entitiesWith(world, "Piston").length > 0 && pistonsOf(world as Cylinder).length > 0,
  isExclusive: true,
  ...OPENS_IN_EDITOR,
  open: ({ view }): Page<Cylinder> => ({
    actions: { edit: () => openInEditorWithout(view.timeline, "Piston") },
    keys: { push: ["ArrowRight"], pull: ["ArrowLeft"] },
    pointer: true,
    hints: () => [
      { key: "→", label: "Push" },
      { key: "←", label: "Pull" },
      { touch: "Hold a finger where the piston is to go" },
      ["charts"],
      ["run"],
      ["restart"],
    ],
    status: (world) =>
      Object.values(gasOf(world))
        .map((row) => row.join(" "))
        .join(" · "),
    readings(world) {
      // The readout has the temperature of every table already.
      const { area, pressure, ratio } = gasOf(world);
      return [area, pressure, ratio];
    },
    drawUnder(paint, world) {
      const wall = wallRect(world, pistonsOf(world)[0]);
      const { y } = centre(wall);
      const left = world.components.Piston.min[pistonsOf(world)[0]] - 3 * width(wall);
      paint.fill(
        { left, top: y - width(wall) / 3, right: wall.left + width(wall) / 2, bottom: y + width(wall) / 3 },
        COLORS.plain,
      );
    },
  }),
};

/** For an ideal gas in two dimensions the last figure is 1. */
function gasOf(world: Cylinder): Record<"area" | "pressure" | "temperature" | "ratio", [string, string]> {
  const [piston] = pistonsOf(world);
  const wall = wallRect(world, piston);
  const area = (world.components.Piston.end[piston] - wall.right) * height(wall);
  const [pressure, temperature] = [pressureOn(world, piston), temperatureOf(world)];
  return {
    area: ["Area", formatCount(Math.round(area))],
    pressure: ["Pressure", brief(pressure).toPrecision(3)],
    temperature: ["Temperature", brief(temperature).toPrecision(3)],
    ratio: ["PA / NT", ((pressure * area) / (ballsOf(world).length * temperature) || 0).toFixed(1)],
  };
}
