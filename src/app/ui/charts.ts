// Loaded, with its charting library, only when the charts are first opened.
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { ledgerError } from "../../game/ledger.ts";
import { speedHistogram } from "../../game/speeds.ts";
import type { EnergyRecord } from "../energy.ts";
import { byId, rounded, setRows, setText } from "./dom.ts";

const ACCENT = "#5eead4";
const HEIGHT = 120;
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

function createChart(id: string, series: uPlot.Series[], bars: boolean): uPlot {
  const axis: uPlot.Axis = {
    stroke: "#a3b1c6",
    grid: { stroke: "#212c3e", width: 1 },
    ticks: { show: false },
    values: (_, values) =>
      values.map((value) => (value && Math.abs(value) < 0.001 ? value.toExponential(0) : compact.format(value))),
  };
  const options: uPlot.Options = {
    width: byId(id).clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, min, max) => (bars ? [0, max + min] : [min, Math.max(max, min + 1)]) },
      // From zero, so that rounding error does not look like a trend.
      y: { range: (_, __, max) => [0, max * 1.15 || 1] },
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
  [{ fill: "#5eead499", width: 0, paths: uPlot.paths.bars?.({ size: [0.85] }) }, { stroke: "#ffd166" }],
  true,
);

function plot(chart: uPlot, data: uPlot.AlignedData): void {
  const width = chart.root.parentElement?.clientWidth ?? chart.width;
  if (width !== chart.width) chart.setSize({ width, height: HEIGHT });
  chart.setData(data);
}

export function showCharts({ ledger, ticks, energies, game }: EnergyRecord): void {
  const energy = energies[energies.length - 1];
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${rounded(value)}`;
  plot(energyChart, [ticks, energies]);
  setRows("ledger", [
    [`Energy at tick ${ticks[0]}`, rounded(ledger.opening)],
    ["Gained at red walls", signed(ledger.red)],
    ["Lost at blue walls", signed(ledger.blue)],
    ["Lost to drag", signed(ledger.drag)],
    ["Lost to pockets", signed(ledger.pockets)],
    ["Error", String(Number(ledgerError(ledger, energy).toPrecision(2)))],
    ["Energy now", rounded(energy)],
  ]);
  const { speeds, counts, expected } = speedHistogram(game.world);
  plot(speedChart, [speeds, counts, expected ?? speeds.map(() => null)]);
  setText(
    "speed-note",
    expected
      ? "The line is the Maxwell-Boltzmann distribution in two dimensions."
      : "With equal masses, the Maxwell-Boltzmann curve shows here.",
  );
}
