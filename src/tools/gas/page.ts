// A table of many balls as a gas: its pressure and temperature beside the theory's, and the controls to change them.

import { temperatureOf } from "../../sim/measures.ts";
import type { World } from "../../sim/world.ts";
import { formatCount } from "../../table/error.ts";
import { reading, rounded, setRows } from "../../view/dom.ts";
import { sideIn, worldIn } from "../../view/view.ts";
import { showFields } from "../common/fields.ts";
import { entitiesWith } from "../common/game.ts";
import { gasOf, gaugePlugin, isGas } from "../common/gas.ts";
import type { Mode } from "../common/mode.ts";
import { gasFields, setTemperature } from "./controls.ts";

/** One press multiplies or divides the temperature by this. */
const HEAT_STEP = 1.25;

const panel = `
<details data-before="readout-section" id="gas-section" class="lesson" data-flag="numbers">
  <summary>Gas</summary>
  <dl id="gas-readings"></dl>
  <div class="row">
    <button type="button" data-command="heat"></button>
    <button type="button" data-command="cool"></button>
  </div>
  <div id="gas-fields" class="fields"></div>
  <p class="note">
    Temperature T is the mean kinetic energy of a ball. Pressure is the force on a unit length of wall, averaged since
    the last change, so give it a few seconds. Discs leave each other less room than points, and so press harder.
  </p>
</details>`;

export const mode: Mode = {
  plugins: [gaugePlugin],
  isOn: isGas,
  sitsOutGames: true,
  commands: { heat: { label: "Heat" }, cool: { label: "Cool" } },
  panel,
  open(host) {
    const { view } = host;
    const isTheGas = host.builtIn?.name === "gas";
    const heatBy = (factor: number) => (): string =>
      setTemperature(view.timeline, factor * temperatureOf(worldIn(view)));
    return {
      actions: { heat: heatBy(HEAT_STEP), cool: heatBy(1 / HEAT_STEP) },
      hints: () => (isTheGas || host.isLesson() ? [["heat"], ["cool"], ["numbers"], ["charts"]] : []),
      readings: pressureRows,
      status: (world) => (entitiesWith(world, "Piston").length > 0 ? gasLaw(world) : ""),
      showPanel() {
        if (!host.isShowing("gas-section")) return;
        const { temperature, area } = gasOf(sideIn(view));
        setRows("gas-readings", [
          ["Temperature (T)", rounded(temperature)],
          ["Area (A)", area < Infinity ? rounded(area) : "open"],
          ...pressureRows(sideIn(view)),
        ]);
        const fields = gasFields(view);
        showFields(host, "gas-fields", String(fields.length), fields);
      },
    };
  },
};

/** For an ideal gas in two dimensions the last figure is 1. */
function gasLaw(world: World): string {
  const { area, pressure, temperature, ideal } = gasOf(world);
  const ratio = (pressure / ideal || 0).toFixed(1);
  return `Area ${formatCount(Math.round(area))} · Pressure ${pressure.toPrecision(3)} · Temperature ${temperature.toPrecision(3)} · PA / NT ${ratio}`;
}

function pressureRows(world: World): [string, string][] {
  const { pressure, ideal, discs } = gasOf(world);
  return [
    ["Pressure, measured", reading(pressure)],
    ["Pressure of an ideal gas, NT / A", reading(ideal)],
    ["Pressure of hard discs", reading(discs)],
  ];
}
