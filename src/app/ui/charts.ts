// Loaded, with its charting library, only when the charts are first opened.

import uPlot from "uplot";
import { potentialEnergy, totalEnergy } from "../readings/potential.ts";
import "uplot/dist/uPlot.min.css";
import { replaysOf } from "../../timeline/timeline.ts";
import { byId, rounded, setRows, setText } from "../../view/dom.ts";
import type { View } from "../../view/view.ts";
import { axisLabels } from "../readings/axis.ts";
import { energyHistory } from "../readings/energy.ts";
import { ledgerOf } from "../readings/ledger.ts";
import { speedHistogram } from "../readings/speeds.ts";

const ACCENT = "#5eead4";
const HEIGHT = 120;

function createChart(id: string, series: uPlot.Series[], bars: boolean): uPlot {
  const axis: uPlot.Axis = {
    stroke: "#a3b1c6",
    grid: { stroke: "#212c3e", width: 1 },
    ticks: { show: false },
    values: (_, values) => axisLabels(values),
  };
  const options: uPlot.Options = {
    width: byId(id).clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, min, max) => (bars ? [0, max + min] : [min, Math.max(max, min + 1)]) },
      // From zero, so that rounding error does not look like a trend.
      y: { range: (_, min, max) => [Math.min(min, 0), Math.max(max, 0) * 1.15 || 1] },
    },
    axes: [
      { ...axis, size: 22 },
      { ...axis, size: 46 },
    ],
    series: [{}, ...series.map((each) => ({ width: 2, points: { show: false }, ...each }))],
  };
  return new uPlot(options, undefined, byId(id));
}

const energyChart = createChart("energy-chart", [{ stroke: ACCENT }], false);
const speedChart = createChart(
  "speed-chart",
  [{ fill: "#5eead499", width: 0, paths: uPlot.paths.bars?.({ size: [0.85] }) }, { stroke: "#ffffff" }],
  true,
);

function plot(chart: uPlot, data: uPlot.AlignedData): void {
  const width = chart.root.parentElement?.clientWidth ?? chart.width;
  if (width !== chart.width) chart.setSize({ width, height: HEIGHT });
  chart.setData(data);
}

export function showCharts({ timeline, side }: View): void {
  const replay = replaysOf(timeline)[side] ?? timeline.main;
  const { world } = replay;
  const ledger = ledgerOf(world);
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${rounded(value)}`;
  const ifAny = (name: string, value: number): [string, string][] =>
    Math.abs(value) > 1e-12 * Math.abs(ledger.opening) ? [[name, signed(value)]] : [];
  plot(energyChart, energyHistory(timeline, replay));
  const potential = potentialEnergy(world);
  setRows("ledger", [
    [`Energy at tick ${ledger.since}`, rounded(ledger.opening)],
    ["Gained at red walls", signed(ledger.red)],
    ["Lost at blue walls", signed(ledger.blue)],
    ...ifAny("Work of moving walls", ledger.work),
    ...ifAny("Lost in soft contacts", ledger.soft),
    ...ifAny("Lost to drag", ledger.drag),
    ...ifAny("Lost to pockets", ledger.pockets),
    ...ifAny("Changed by edits and shots", ledger.outside),
    ["Error", ledger.missedEvents ? "too many bounces to tell" : String(Number(ledger.error.toPrecision(2)))],
    ["Energy now", rounded(totalEnergy(world))],
    ...(potential ? [["of which potential", rounded(potential)] as [string, string]] : []),
  ]);
  const { speeds, counts, expected } = speedHistogram(world);
  plot(speedChart, [speeds, counts, expected ?? speeds.map(() => null)]);
  setText(
    "speed-note",
    expected
      ? "The line is the Maxwell-Boltzmann distribution in two dimensions."
      : "With equal masses, the Maxwell-Boltzmann curve shows here.",
  );
}
