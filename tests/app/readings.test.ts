import { describe, expect, test } from "vitest";
import { axisLabels } from "../../src/app/readings/axis.ts";
import { historyOf } from "../../src/app/readings/history.ts";
import { checksOf, ledgerOf, withLedger } from "../../src/app/readings/ledger.ts";
import { speedHistogram } from "../../src/app/readings/speeds.ts";
import { createSimulation } from "../../src/index.ts";
import { ballsOf } from "../../src/sim/queries.ts";
import { slowCause, speedWarning } from "../../src/table/warnings.ts";
import { undoOrRedo } from "../../src/timeline/edit.ts";
import { restart } from "../../src/timeline/restart.ts";
import { lastBounceOf } from "../../src/tools/editor/lastBounce.ts";
import { addThing } from "../../src/tools/editor/things.ts";
import { findTunnel } from "../../src/tools/tunnelling/find.ts";
import { advance, ball, box, builtIn, codeBlocks, json, wall } from "../helpers.ts";
import { mixedTable } from "../sim/mixedTables.ts";
import { goTo, open, playTicks } from "../timeline/driver.ts";

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  const mixed = () => open({ ...json("tests/fixtures/mixed.json"), rules });

  test("the energy ledger adds up, across an edit", () => {
    const timeline = playTicks(mixed(), 250);
    addThing(timeline, "ball", ball(100, 100, 2, 0, 3));
    expect(ledgerOf(timeline.main.world).outside).toBeCloseTo(18, 6);
    const ledger = ledgerOf(playTicks(timeline, 250).main.world);
    expect([ledger.red, ledger.blue, ledger.drag, ledger.pockets].map(Math.sign)).toEqual([1, -1, -1, -1]);
    expect(ledger.outside).toBeCloseTo(18, 6);
    expect(Math.abs(ledger.error / ledger.opening)).toBeLessThan(1e-10);
  });

  test("after a rewind, an undo or a restart, every reading is that tick's", () => {
    const timeline = mixed();
    const { world } = timeline.main;
    const read = () => ({
      ledger: ledgerOf(world),
      checks: checksOf(world),
      chart: historyOf(timeline, timeline.main),
      bounces: ballsOf(world).map((each) => lastBounceOf(world, each)),
    });
    const readings = [read()];
    for (let tick = 0; tick < 300; tick++) readings.push(playTicks(timeline, 1) && read());
    expect(readings[300].chart[0]).toEqual([...readings.keys()]);
    for (const tick of [299, 1, 150]) expect(goTo(timeline, tick) && read()).toEqual(readings[tick]);
    addThing(timeline, "ball", ball(100, 100, 2, 0, 3));
    playTicks(timeline, 100);
    undoOrRedo(timeline, "undo");
    expect(goTo(timeline, 290) && read()).toEqual(readings[290]);
    restart(timeline, "");
    expect(read()).toEqual(readings[0]);
  });
});

test("the search for a tunnel adds nothing to the checks made", () => {
  const { world } = playTicks(open({ rules: "lab", walls: box(100), balls: [ball(90, 50, 40)] }), 1).main;
  const checks = checksOf(world);
  expect(findTunnel(world)).toBeDefined();
  expect([checksOf(world), world.grids.results.checks > checks]).toEqual([checks, true]);
});

test.each([
  [
    [0, 5000, 10_000],
    ["0", "5K", "10K"],
  ],
  [
    [12_000, 12_020, 12_040],
    ["12K", "12.02K", "12.04K"],
  ],
  [
    [0.0001, 0.00015, 0.0002],
    ["1e-4", "1.5e-4", "2e-4"],
  ],
])("the axis %j has no label twice", (values, labels) => {
  expect(axisLabels(values)).toEqual(labels);
});

describe("warnings", () => {
  const red = box(300).map((wall) => ({ ...wall, factor: 1.5 }));
  const causeOf = (table, ticks) => slowCause(advance(createSimulation(table), ticks), "Max speed");

  test("a slow tick is put down to its cause", () => {
    expect(causeOf({ walls: red, scatter: { count: 10 } }, 700)).toMatch(/^Red walls .* Lower Max speed/);
    expect(causeOf({ balls: [ball(0, 0), ball(1, 0)] }, 1)).toContain("overlap");
    expect(causeOf(builtIn("gas"), 50)).toBeUndefined();
  });

  test("up to the speed that draws a warning, red walls keep their balls", () => {
    const table = (maxSpeed) => ({ walls: red, maxSpeed, scatter: { count: 4, radius: [5, 5] } });
    expect(speedWarning(createSimulation(table(6e9)), "maxSpeed")).toContain(
      "maxSpeed lets red walls raise a speed above 5e+9",
    );
    const world = advance(createSimulation(table(5e9)), 200);
    const { x, y } = world.components.Position;
    expect(speedWarning(createSimulation(table(5e9)), "maxSpeed")).toBeUndefined();
    for (const each of ballsOf(world))
      expect(Math.max(Math.abs(x[each] - 150), Math.abs(y[each] - 150))).toBeLessThan(145.001);
  });
});

test("a gas of equal masses settles into the Maxwell-Boltzmann curve", () => {
  const world = createSimulation(builtIn("gas"));
  const misfit = ({ counts, expected }) =>
    counts.reduce((sum, count, i) => sum + Math.abs(count - expected[i]), 0) / 800;
  expect(misfit(speedHistogram(world))).toBeGreaterThan(1);
  expect(misfit(speedHistogram(advance(world, 500)))).toBeLessThan(0.2);
  expect(speedHistogram(createSimulation(builtIn("lab3"))).expected).toBeUndefined();
});

test.each([false, true])("with friction and spin the ledger accounts for all energy; rails move: %s", (isDriven) => {
  let friction = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const world = advance(createSimulation(mixedTable(seed, isDriven), { plugins: withLedger([]) }), 100);
    const ledger = ledgerOf(world);
    expect(Math.abs(ledger.error), `seed ${seed}`).toBeLessThan(
      1e-7 * (Math.abs(ledger.opening) + Math.abs(ledger.work)),
    );
    friction += ledger.friction;
  }
  expect(friction).toBeLessThan(-1000);
});

test("a ball that slides until it rolls loses 2/7 of its energy to friction", () => {
  const [table] = codeBlocks("docs/rules.md", "json").map((code) => JSON.parse(code));
  const { friction, opening } = ledgerOf(advance(createSimulation(table, { plugins: withLedger([]) }), 40));
  expect(-friction / (opening - 25 * 0.5 * 15)).toBeCloseTo(2 / 7, 3);
});

test("in a crowd, a ball's last bounce is known for the tick in which it happens", () => {
  const bouncer = ball(-20, 5, -4, 0, 2);
  const crowd = Array.from({ length: 20_000 }, (_, i) => ball(10 * (i % 200), 10 * Math.floor(i / 200), 0, 0, 1));
  const [alone, among] = [[bouncer], [bouncer, ...crowd]].map((balls) => {
    const timeline = open({ walls: [wall(-40, 0, -28, 10)], balls });
    const { world } = timeline.main;
    return [1, 2, 3].map(() => playTicks(timeline, 1) && lastBounceOf(world, ballsOf(world)[0]));
  });
  expect(alone[1]).toMatchObject({ tick: 2, vxBefore: -4, vx: 4 });
  expect(among).toEqual([undefined, expect.objectContaining(alone[1]), undefined]);
});
