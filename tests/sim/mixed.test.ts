import { describe, expect, test } from "vitest";
import { createSimulation, parseTable, snapshot } from "../../src/index.ts";
import { formatTable } from "../../src/table/format.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { advance, deepestInObstacle, run, runsOf } from "../helpers.ts";
import { mixedTable } from "./mixedTables.ts";

const SEEDS = Array.from({ length: runsOf(6, 60) }, (_, i) => i + 1);

const onLayer = (list, bit) => list.filter(({ layers = 1 }) => layers & bit);

const energyOf = ({ balls, gravity = { x: 0, y: 0 } }) =>
  balls.reduce(
    (sum, { mass, x, y, vx, vy, r, spin = 0 }) =>
      sum +
      mass * ((vx * vx + vy * vy) / 2 + (r * r * spin * spin) / 5 + gravity.x * (300 - x) + gravity.y * (300 - y)),
    0,
  );

/** What is first wrong in a run of this table, if anything. */
function faultOf(table, isDriven) {
  const world = createSimulation(table);
  let least = energyOf(table);
  for (let part = 0; part < 30; part++) {
    const now = snapshot(advance(world, 10));
    const at = `at tick ${now.stats.ticks}`;
    if (escaped(now.balls, table.walls) > 0) return `a ball has escaped ${at}`;
    for (const bit of [1, 2]) {
      const balls = onLayer(now.balls, bit);
      const depth = Math.max(
        deepestOverlap(balls),
        deepestInObstacle({ ...now, balls, rails: onLayer(now.rails, bit) }),
      );
      if (depth > 1e-6) return `an overlap of ${depth} ${at}`;
    }
    // Resting balls are held a little apart, which may lift them by 2% of a radius.
    const { x = 0, y = 0 } = now.gravity ?? {};
    const allowed = now.balls.reduce((sum, { mass, r }) => sum + 0.02 * r * mass * (x + y), 1e-9 * least);
    if (!isDriven && energyOf(now) > least + allowed)
      return `the energy has risen from ${least} to ${energyOf(now)} ${at}`;
    least = Math.min(least, energyOf(now));
  }
  return undefined;
}

describe.each([false, true])("on random tables, with moving rails: %s", (isDriven) => {
  test("no ball escapes or overlaps, and nothing gains energy unless it is driven", () => {
    const faults = SEEDS.map((seed) => [seed, faultOf(mixedTable(seed, isDriven), isDriven)]);
    expect(faults.filter(([, fault]) => fault).join("\n")).toBe("");
  });

  test.each(["lab", "exact"])("saving and resuming under %s rules changes no byte", (rules) => {
    for (const seed of SEEDS) {
      const table = { ...mixedTable(seed, isDriven), rules };
      expect(formatTable(run(parseTable(formatTable(run(table, 70))), 30)), `seed ${seed}`).toBe(
        formatTable(run(table, 100)),
      );
    }
  });
});
