// Loaded, with its charting library, only when the charts are first opened.

import uPlot from "uplot";
import { potentialEnergy, totalEnergy } from "../readings/potential.ts";
import "uplot/dist/uPlot.min.css";
import { spinEnergyOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { replaysOf } from "../../timeline/timeline.ts";
import { byId, reading, rounded, setRows, setText } from "../../view/dom.ts";
import type { View } from "../../view/view.ts";
import { axisLabels } from "../readings/axis.ts";
import { historyOf, type Sample } from "../readings/history.ts";
import { ledgerOf } from "../readings/ledger.ts";
import { speedHistogram } from "../readings/speeds.ts";

const styleOf = (name: string): string => getComputedStyle(byId("charts")).getPropertyValue(name);

/**
 * The charts by element id. A chart copies the page's colours and text size, so it is remade when that `look` changes.
 */
const charts = new Map<string, { chart: uPlot; look: string }>();

function createChart(id: string, series: uPlot.Series[]): uPlot {
  const textSize = 0.85 * Number.parseFloat(styleOf("font-size"));
  const axis: uPlot.Axis = {
    stroke: styleOf("--quiet"),
    font: `${textSize}px system-ui, sans-serif`,
    grid: { stroke: styleOf("--raised"), width: 1 },
    ticks: { show: false },
    values: (_, values) => axisLabels(values),
  };
  const hasBars = series.some(({ paths }) => paths);
  const options: uPlot.Options = {
    width: 1,
    height: 1,
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, min, max) => (hasBars ? [0, max + min] : [min, Math.max(max, min + 1)]) },
      // The y axis includes zero, so that rounding error does not look like a trend.
      y: { range: (_, min, max) => [Math.min(min, 0), Math.max(max, 0) * 1.15 || 1] },
    },
    axes: [
      { ...axis, size: 1.8 * textSize, space: 4.2 * textSize },
      { ...axis, size: 3.8 * textSize, space: 2.2 * textSize },
    ],
    series: [{}, ...series.map((each) => ({ width: textSize / 6, points: { show: false }, ...each }))],
  };
  return new uPlot(options, undefined, byId(id));
}

function plot(id: string, series: uPlot.Series[], data: uPlot.AlignedData): void {
  const look = styleOf("font-size") + styleOf("--accent");
  if (charts.get(id)?.look !== look) {
    charts.get(id)?.chart.destroy();
    charts.set(id, { chart: createChart(id, series), look });
  }
  const chart = charts.get(id)?.chart as uPlot;
  const { clientWidth: width, clientHeight: height } = byId(id);
  if (width !== chart.width || height !== chart.height) chart.setSize({ width, height });
  chart.setData(data);
}

function showGasCharts(ticks: number[], samples: Sample[]): void {
  const now = samples[samples.length - 1];
  for (const figure of byId("charts").querySelectorAll<HTMLElement>(".of-gas")) figure.hidden = now.area === undefined;
  if (now.area === undefined) return;
  const column = (name: keyof Sample): (number | null)[] =>
    samples.map((sample) => (Number.isFinite(sample[name]) ? (sample[name] as number) : null));
  const lines = [
    { stroke: styleOf("--accent") },
    { stroke: styleOf("--gold"), dash: [10, 6] },
    { stroke: styleOf("--text"), dash: [2, 5] },
  ];
  plot("pressure-chart", lines, [ticks, column("pressure"), column("discs"), column("ideal")]);
  plot("temperature-chart", lines.slice(0, 1), [ticks, column("temperature")]);
  const [pressure, discs, ideal] = [now.pressure, now.discs, now.ideal].map(reading);
  setText("pressure-note", `Now ${pressure}. Dashes: hard discs, ${discs}. Dots: an ideal gas, ${ideal}.`);
  setText("temperature-note", `Now ${reading(now.temperature)}: the mean kinetic energy.`);
}

export function showCharts({ timeline, side }: View): void {
  const replay = replaysOf(timeline)[side] ?? timeline.main;
  const { world } = replay;
  const ledger = ledgerOf(world);
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${rounded(value)}`;
  const ifAny = (name: string, value: number): [string, string][] =>
    Math.abs(value) > 1e-12 * Math.abs(ledger.opening) ? [[name, signed(value)]] : [];
  const [ticks, samples] = historyOf(timeline, replay);
  showGasCharts(ticks, samples);
  plot("energy-chart", [{ stroke: styleOf("--accent") }], [ticks, samples.map(({ energy }) => energy)]);
  const potential = potentialEnergy(world);
  const spin = ballsOf(world).reduce((sum, ball) => sum + spinEnergyOf(world, ball), 0);
  setRows("ledger", [
    [`Energy at tick ${ledger.since}`, rounded(ledger.opening)],
    ["Gained at red walls", signed(ledger.red)],
    ["Lost at blue walls", signed(ledger.blue)],
    ...ifAny("Work of moving obstacles", ledger.work),
    ...ifAny("Lost in soft contacts", ledger.soft),
    ...ifAny("Lost to friction", ledger.friction),
    ...ifAny("Lost to drag", ledger.drag),
    ...ifAny("Lost to pockets", ledger.pockets),
    ...ifAny("Changed by edits and shots", ledger.outside),
    ["Error", ledger.missedEvents ? "too many bounces to tell" : String(Number(ledger.error.toPrecision(2)))],
    ["Energy now", rounded(totalEnergy(world))],
    ...(spin ? [["of which spin", rounded(spin)] as [string, string]] : []),
    ...(potential ? [["of which potential", rounded(potential)] as [string, string]] : []),
  ]);
  const { speeds, counts, expected } = speedHistogram(world);
  const bars = { fill: `${styleOf("--accent")}99`, width: 0, paths: uPlot.paths.bars?.({ size: [0.85] }) };
  plot("speed-chart", [bars, { stroke: styleOf("--text") }], [speeds, counts, expected ?? speeds.map(() => null)]);
  setText(
    "speed-note",
    expected
      ? "The line is the Maxwell-Boltzmann distribution in two dimensions."
      : "With equal masses, the Maxwell-Boltzmann curve shows here.",
  );
}
