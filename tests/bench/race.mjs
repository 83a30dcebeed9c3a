import * as library from "../../dist/lib/index.js";
import { deepestOverlap, energy, escaped } from "./metrics.mjs";
import { FLIP_TICKS } from "./scenes.mjs";

/** Carom in the shape of a peer. */
export const carom =
  (rules, { createSimulation, snapshot, step } = library) =>
  (table) => {
    const world = createSimulation({ ...table, rules });
    const { Rail, Spin } = world.components;
    const flippers = library.queryInOrder(world, [Rail]).filter((rail) => Spin.value[rail] !== 0);
    return {
      step() {
        step(world);
        if (world.stats.ticks % FLIP_TICKS === 0) for (const flipper of flippers) Spin.value[flipper] *= -1;
      },
      balls: () => snapshot(world).balls,
      free() {},
    };
  };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * Runs each entry, { name, engine, table }, for `ticks`. They take turns, so that a noisy machine slows all alike.
 * The first fifth of the turns warms up and is not timed.
 */
export async function race(entries, ticks) {
  const ticksATurn = Math.max(10, ticks / 100);
  const runners = [];
  for (const entry of entries) runners.push({ ...entry, run: await entry.engine(entry.table), times: [], overlap: 0 });
  const turns = ticks / ticksATurn;
  for (let turn = 1; turn <= turns; turn++) {
    for (const runner of runners) {
      const ms = timed(() => {
        for (let tick = 0; tick < ticksATurn; tick++) runner.run.step();
      });
      if (turn > turns / 5) runner.times.push(ms / ticksATurn);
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
