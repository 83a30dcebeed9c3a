import * as library from "../../dist/lib/index.js";
import { deepestOverlap, energy, escaped } from "./metrics.mjs";

/** Carom in the shape of a peer. */
export const carom =
  (rules, { createSimulation, snapshot, step } = library) =>
  (table) => {
    const world = createSimulation({ ...table, rules });
    return { step: () => step(world), balls: () => snapshot(world).balls, free() {} };
  };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const TICKS_A_TURN = 10;

/**
 * Runs each entry, { name, engine, table }, for `ticks`. They take turns, so that a noisy machine slows all alike.
 * The first fifth of the turns warms up and is not timed.
 */
export async function race(entries, ticks) {
  const runners = [];
  for (const entry of entries) runners.push({ ...entry, run: await entry.engine(entry.table), times: [], overlap: 0 });
  const turns = ticks / TICKS_A_TURN;
  for (let turn = 1; turn <= turns; turn++) {
    for (const runner of runners) {
      const ms = timed(() => {
        for (let tick = 0; tick < TICKS_A_TURN; tick++) runner.run.step();
      });
      if (turn > turns / 5) runner.times.push(ms / TICKS_A_TURN);
      if (turn % (turns / 5) === 0) runner.overlap = Math.max(runner.overlap, deepestOverlap(runner.run.balls()));
    }
  }
  return runners.map(({ name, table, run, times, overlap }) => {
    const balls = run.balls();
    run.free();
    return {
      name,
      ms: median(times),
      energy: energy(balls) / energy(table.balls),
      overlap,
      escaped: escaped(balls, table.walls),
    };
  });
}

export function printTable(title, heads, rows) {
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

export const figure = (value) =>
  value && Math.abs(value) < 0.001 ? value.toExponential(0) : Number(value.toPrecision(3));
