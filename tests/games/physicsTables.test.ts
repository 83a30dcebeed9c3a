// The claim in each table's caption.
import { expect, test } from "vitest";
import { ledgerOf } from "../../src/app/readings/ledger.ts";
import { createSimulation, effectsOf, snapshot, step } from "../../src/index.ts";
import { temperatureOf } from "../../src/sim/measures.ts";
import { wallsOf } from "../../src/sim/queries.ts";
import { pressureOn, pressurePlugin, spaceOfBalls } from "../../src/tools/common/pressure.ts";
import { deepestOverlap } from "../bench/metrics.mjs";
import { advance, ball, box, builtIn, deepestInObstacle, fastest, run, wall } from "../helpers.ts";
import { goTo, open, playTicks, present, reloaded } from "../timeline/driver.ts";

test("bounce: each ball comes back to e² of its height", () => {
  const table = builtIn("bounce");
  const world = advance(createSimulation(table), 51);
  const peaks = table.balls.map(() => 0);
  for (let tick = 0; tick < 60; tick++) {
    for (const [i, { y }] of snapshot(advance(world, 1)).balls.entries())
      peaks[i] = Math.max(peaks[i], (366 - y) / 320);
  }
  for (const [i, { restitution }] of table.walls.slice(4).entries()) expect(peaks[i]).toBeCloseTo(restitution ** 2, 2);
});

test("galton: every ball comes to rest in a bin, and the counts follow a bell curve", () => {
  const after = run(builtIn("galton"), 2200);
  const counts = after.entities.map(
    ({ components: { Counter: bin } }) =>
      after.balls.filter(({ x, y }) => x > bin.left && x < bin.right && y > bin.top).length,
  );
  const sum = (term) => counts.reduce((total, count, i) => total + count * term(i), 0);
  expect([sum(() => 1), fastest(after)]).toEqual([500, 0]);
  const mean = sum((i) => i) / 500;
  const variance = sum((i) => (i - mean) ** 2) / 500;
  expect(Math.abs(mean - 10)).toBeLessThan(0.5);
  for (const [i, count] of counts.entries()) {
    const expected = (500 * Math.exp(-((i - mean) ** 2) / 2 / variance)) / Math.sqrt(2 * Math.PI * variance);
    expect(Math.abs(count - expected)).toBeLessThan(3 * Math.sqrt(expected) + 1);
  }
});

test("piston: half the area gives twice the temperature and four times the pressure, from the piston's work", () => {
  const timeline = playTicks(open(builtIn("piston")), 400);
  const { world } = timeline.main;
  const read = () => [temperatureOf(world), pressureOn(world, wallsOf(world)[4])];
  const before = read();
  playTicks(playTicks(timeline, 400, { push: true }), 600);
  expect(present(timeline).walls[4].right).toBe(300);
  // The balls' own area and the piston's finite speed add a little to both.
  const [hotter, harder] = read().map((value, i) => value / before[i]);
  expect(Math.abs(hotter / 2 - 1)).toBeLessThan(0.12);
  expect(Math.abs(harder / 4 - 1)).toBeLessThan(0.25);
  expect(ledgerOf(world).work / ledgerOf(world).opening).toBeCloseTo(hotter - 1, 9);
  playTicks(timeline, 100, { pointer: { x: 260, y: 0, down: true } });
  expect(present(timeline).walls[4].right).toBe(260);
});

test("hourglass: the pile pours through the neck and rests at a slope, and no grain overlaps another", () => {
  const world = createSimulation(builtIn("hourglass"));
  for (let part = 0; part < 16; part++) {
    const now = snapshot(advance(world, 100));
    expect(Math.max(deepestOverlap(now.balls), deepestInObstacle(now))).toBeLessThan(1e-6);
  }
  const after = snapshot(world);
  expect([after.balls.filter(({ y }) => y > 250).length, fastest(after)]).toEqual([600, 0]);
  const topNear = (middle) => Math.min(...after.balls.filter(({ x }) => Math.abs(x - middle) < 15).map(({ y }) => y));
  expect(Math.min(topNear(50), topNear(250)) - topNear(150)).toBeGreaterThan(20);
});

test("pachinko: wherever the balls are dropped, all find a pocket, and pockets and bumpers pay", () => {
  for (const x of [14, 210, 330]) {
    const world = createSimulation(builtIn("pachinko"));
    for (let tick = 0; tick < 1600; tick++) step(world, { pointer: { x, y: 0, down: tick % 40 === 0 } });
    const { components, balls, stats } = snapshot(world);
    expect([components.Pachinko.balls, balls.length, stats.sunk]).toEqual([0, 0, 12]);
    expect(components.Pachinko.score).toBeGreaterThanOrEqual(120);
  }
});

test("pachinko shows a wall's prize where the ball hits it", () => {
  const walls = [{ left: 300, right: 400, top: 300, bottom: 310, components: { Prize: {} } }];
  const world = createSimulation({ components: { Pachinko: {} }, walls, balls: [{ x: 350, y: 292, vy: 5, r: 5 }] });
  expect(effectsOf(advance(world, 1))).toMatchObject([{ x: 350, y: 275, text: "+10" }]);
});

test("a game of pachinko is rewound and reloaded whole", () => {
  const timeline = playTicks(playTicks(open(builtIn("pachinko")), 30, { left: true }), 200, { drop: true });
  const then = present(timeline);
  expect(then.components.Pachinko).toMatchObject({ x: 80, balls: 11 });
  expect(present(reloaded(timeline))).toEqual(then);
  expect(present(goTo(goTo(timeline, 5), 230))).toEqual(then);
});

test("a program's own plugin may take the name of a built-in game's component", () => {
  const world = createSimulation(
    { components: { Prize: { gold: 2 } } },
    { plugins: [{ name: "mine", components: { Prize: { gold: 0 } } }] },
  );
  expect(snapshot(advance(world, 1)).components).toEqual({ Prize: { gold: 2 } });
});

test("the floor under a resting pile bears its weight", () => {
  const balls = [0, 1, 2].map((i) => ball(50, 90 - 12 * i));
  const { world } = playTicks(open({ gravity: { y: 0.5 }, restitution: 0, walls: box(100), balls }), 1500).main;
  expect(pressureOn(world, wallsOf(world)[1]) * 100).toBeCloseTo(3 * 25 * 0.5, 0);
});

test.each(["lab", "exact"])(
  "under %s rules the ledger accounts for gravity, soft bounces, moving walls and pockets",
  (rules) => {
    const { world } = playTicks(
      open({
        rules,
        gravity: { x: 0.01, y: 0.2 },
        restitution: 0.7,
        maxSpeed: 12,
        walls: [...box(300), { ...wall(20, 280, 120, 290), vy: -0.5 }],
        rails: [
          { x: 150, y: 200, x2: 250, y2: 150, r: 3, factor: 1.5 },
          { x: 200, y: 60, r: 9, factor: 0.8 },
        ],
        pockets: [{ x: 280, y: 280, r: 20 }],
        scatter: { count: 25 },
      }),
      300,
    ).main;
    const { error, opening, red, work, soft, pockets } = ledgerOf(world);
    expect([red, work, soft, pockets].map(Math.sign)).toEqual([1, 1, -1, -1]);
    expect(Math.abs(error / opening)).toBeLessThan(1e-9);
  },
);

test.each([
  ["in the open air", 10],
  ["by thick side walls", 50],
])("pressure leaves out the ends of a wall that are %s", (_, side) => {
  const walls = [wall(-50, -10, 150, 0), wall(0, 102, 100, 112), wall(-side, 0, 0, 112), wall(100, 0, 100 + side, 112)];
  const table = { walls, balls: [ball(50, 51, 0, 50, 1, { mass: 1 })] };
  const world = advance(createSimulation(table, { plugins: [pressurePlugin] }), 2000);
  expect(pressureOn(world, wallsOf(world)[0])).toBeCloseTo(0.25, 2);
});

test("an obstacle is reached on all its free faces, and a closed room without a ball on none", () => {
  const walls = [...box(100), wall(60, 0, 70, 100), wall(20, 20, 30, 50), wall(25, 40, 40, 60)];
  const world = createSimulation({ walls, balls: [ball(8, 8)] });
  expect(spaceOfBalls(world).lengths).toEqual([60, 60, 100, 0, 100, 65, 55]);
});
