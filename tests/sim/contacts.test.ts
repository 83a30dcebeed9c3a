// Small tables whose right answers follow from mechanics, and where bounces taken two bodies at a time would go wrong.
import { describe, expect, test } from "vitest";
import { createSimulation, snapshot, step } from "../../src/index.ts";
import { between, seededRandom } from "../../src/math/random.ts";
import { wallAt } from "../../src/render/walls.ts";
import { wallRect } from "../../src/sim/bodies.ts";
import { wallsOf } from "../../src/sim/queries.ts";
import { deepestOverlap } from "../bench/metrics.mjs";
import {
  advance,
  ball,
  bounces,
  box,
  deepestInObstacle,
  energy,
  expectBalls,
  fastest,
  run,
  runsOf,
  totalEnergy,
  wall,
} from "../helpers.ts";

const DOWN = { x: 0, y: 0.2 };
const FLOOR = wall(-5000, 0, 5000, 10);
const END = wall(100, -50, 110, 50);
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

describe("soft balls", () => {
  test.each([1, 3, 10, 100, 1e4, 1e6])("a dead ball of mass %d drives another to a wall, and both stop", (mass) => {
    const balls = [ball(0, 0, 4, 0, 5, { mass }), ball(30, 0, 0, 0, 5, { mass: 1 })];
    expectBalls(run({ restitution: 0, walls: [END], balls }, 80), [ball(85, 0), ball(95, 0)], 1e-9);
    const onFloor = balls.map((each) => ({ ...each, y: -5 }));
    const after = run({ restitution: 0, gravity: DOWN, walls: [END, FLOOR], balls: onFloor }, 80);
    expectBalls(after, [{ vx: 0 }, { vx: 0 }], 1e-6);
  });

  /** The same two, bounce by bounce on a line, until they part or have as good as stopped. */
  function byHand(mass, restitution) {
    let [heavy, light] = [4, 0];
    for (let count = 0; count < 1e5 && heavy > light; count++) {
      const push = ((1 + restitution) * (heavy - light)) / (mass + 1);
      [heavy, light] = [heavy - push, light + mass * push];
      if (light > 0) light *= -restitution;
    }
    return [{ vx: heavy }, { vx: light }];
  }

  test.each([3, 10, 100].flatMap((mass) => [0.1, 0.5, 0.7, 0.9, 0.99].map((e) => [mass, e])))(
    "with mass %d and restitution %f, every bounce has that restitution",
    (mass, restitution) => {
      for (const x of [30, 95]) {
        const balls = [ball(0, 0, 4, 0, 5, { mass }), ball(x, 0, 0, 0, 5, { mass: 1 })];
        expectBalls(run({ restitution, walls: [END], balls }, 3000), byHand(mass, restitution), 0.02);
      }
    },
  );

  test.each([5, 30, 120])("a dead ball and a row of %d go on as one", (count) => {
    const row = Array.from({ length: count }, (_, i) => ball(20 + 10 * i, 0));
    const after = run({ restitution: 0, balls: [ball(0, 0, 4), ...row] }, 10);
    expectBalls(after, Array(count + 1).fill({ vx: 4 / (count + 1) }), 1e-6);
  });

  test("a fast one loses its share at each of many bounces in a tick", () => {
    const after = run({ restitution: 0.9, walls: box(20), balls: [ball(10, 10, 900)] }, 1);
    expect(bounces(after)).toBeGreaterThan(20);
    expect(fastest(after)).toBeCloseTo(900 * 0.9 ** bounces(after), 9);
  });
});

describe("a slow hit that nothing presses together is a bounce", () => {
  const pair = [ball(0, -5, 0.3), ball(14, -5)];
  test.each([
    ["at restitution 0.9", { restitution: 0.9 }, 0.9],
    ["at 0.99", { restitution: 0.99 }, 0.99],
    ["with a little drag", { drag: 1e-9 }, 1],
    ["on a soft floor", { walls: [{ ...FLOOR, restitution: 0.2 }] }, 1],
    ["with a blue wall far away", { walls: [FLOOR, wall(4000, -900, 4010, -800, 0.8)] }, 1],
    ["in free fall", { restitution: 0.9, walls: [] }, 0.9],
  ])("%s", (_, fields, e) => {
    const after = run({ gravity: DOWN, walls: [FLOOR], balls: pair, ...fields }, 40);
    expectBalls(after, [{ vx: 0.15 * (1 - e) }, { vx: 0.15 * (1 + e) }], 1e-4);
    expect(after.stats.ballBounces).toBe(1);
  });

  test("one above the other, in free fall", () => {
    const after = run({ gravity: DOWN, restitution: 0.9, balls: [ball(0, 0, 0, 0.3), ball(0, 14)] }, 40);
    expectBalls(after, [{ vy: 8.015 }, { vy: 8.285 }]);
  });

  test.each(["exact", "lab"])("against a red side wall, under %s rules", (rules) => {
    const table = {
      rules,
      gravity: DOWN,
      restitution: 0.9,
      walls: [FLOOR, wall(9, -50, 20, 0, 1.5)],
      balls: [pair[0]],
    };
    expectBalls(run(table, 40), [{ vx: -0.3 * 0.9 * 1.5 }], 1e-6);
  });

  test("along a row on a floor, as without gravity", () => {
    const balls = [pair[0], ball(14, -5), ball(24, -5), ball(34, -5)];
    const expected = run({ restitution: 0.9, balls }, 60).balls.map(({ vx }) => ({ vx }));
    expectBalls(run({ gravity: DOWN, restitution: 0.9, walls: [FLOOR], balls }, 60), expected, 1e-3);
  });

  test.each([100, 101, 102, 103])("a ball dropped from %d on a small stack bounces", (height) => {
    const stack = [ball(0, -5), ball(0, -15), ball(0, -25)].map((each) => ({ ...each, mass: 1000 }));
    const world = createSimulation({
      gravity: DOWN,
      restitution: 0.9,
      walls: [FLOOR],
      balls: [ball(0, -height), ...stack],
    });
    expect(snapshot(advance(world, 30)).balls[0].vy).toBeLessThan(-3);
  });
});

describe("elastic balls that lie on a floor keep their energy", () => {
  const walls = [wall(-10, 100, 130, 110), wall(-10, -900, 0, 100), wall(120, -900, 130, 100)];
  function worstError(balls, gravity, ticks) {
    const world = createSimulation({ gravity: { y: gravity }, walls, balls });
    const [first, kinetic] = [totalEnergy(snapshot(world), 100), energy({ balls }) / 2];
    const errors = seeds(50).map(() => Math.abs(totalEnergy(snapshot(advance(world, ticks / 50)), 100) - first));
    return Math.max(...errors) / kinetic;
  }

  test.each([0.01, 0.5, 1, 2, 4, 9])("when one slides into a smaller one at %f", (vx) => {
    expect(worstError([ball(50, 90, vx, 0, 10), ball(80, 95)], 1, 20_000)).toBeLessThan(1e-6);
  });

  test.each(seeds(12))("with any sizes and speeds: seed %d", (seed) => {
    const random = seededRandom(seed);
    const balls = [20, 60, 100].map((x) => {
      const r = between(random, 3, 14);
      return ball(x, 100 - r, between(random, -3, 3), 0, r);
    });
    expect(worstError(balls, [1, 0.2][seed % 2], 5000)).toBeLessThan(1e-6);
  });
});

describe("a close fit slides", () => {
  const shaft = [wall(-10, -100, 0, 500), wall(40, -100, 50, 500), wall(-10, 500, 50, 510)];
  test.each([0, 1e-9, 1e-6])("two balls side by side, with %f to spare", (room) => {
    const table = { gravity: DOWN, walls: shaft, balls: [ball(10, 0, 1, 0, 10), ball(30, 0, 0, 0, 10 - room)] };
    // With any room at all, one soon rides up the other, as real balls would.
    const [first, second] = run(table, 50).balls;
    expect(Math.abs((first.y + second.y) / 2 - 250)).toBeLessThan(room === 0 ? 1e-9 : 2);
    const later = run(table, 140);
    expect(Math.max(deepestOverlap(later.balls), deepestInObstacle(later))).toBeLessThan(1e-7);
    expect(totalEnergy(later, 500) / totalEnergy(run(table, 0), 500)).toBeCloseTo(1, 6);
    if (room === 0) expectBalls(later, [{ y: 0 }, { y: 0 }], 1e-6);
  });

  test.each([
    [1, 0],
    [0.6, 0.8],
    [-5 / 13, 12 / 13],
  ])("a ball between two rails along (%f, %f)", (ux, uy) => {
    const at = (along, across) => ({ x: along * ux - across * uy, y: along * uy + across * ux });
    const rails = [-6, 6].map((side) => ({ ...at(-50, side), x2: at(500, side).x, y2: at(500, side).y, r: 1 }));
    const table = { rails: [...rails, { ...at(96, 0), r: 1 }], balls: [ball(0, 0, at(3, 1).x, at(3, 1).y)] };
    expectBalls(run(table, 20), [at(60, 0)], 1e-6);
    expectBalls(run(table, 45), [at(45, 0)], 1e-6);
    expect(fastest(run(table, 45))).toBeCloseTo(Math.sqrt(10), 9);
  });
});

describe.each([0, 0.1, 1234.567])("a symmetric hit, %f from the origin, stays symmetric", (x) => {
  test.each([-30, -33, -28.7])("on a gap between two walls, from %f", (y) => {
    const walls = [wall(x - 50, 0, x - 6, 10), wall(x + 6, 0, x + 50, 10)];
    expectBalls(run({ walls, balls: [ball(x, y, 0, 5, 10)] }, 10), [{ vx: 0, vy: -5 }]);
    expectBalls(run({ walls, restitution: 0.5, balls: [ball(x, y, 0, 5, 10)] }, 10), [{ vx: 0, vy: -2.5 }]);
    expectBalls(run({ walls, gravity: DOWN, balls: [ball(x, y, 0, 5, 10)] }, 10), [{ x, vx: 0 }]);
  });

  test("on two balls that touch", () => {
    const after = run({ balls: [ball(x, x, 5), ball(x + 30, x + 5), ball(x + 30, x - 5)] }, 10);
    expectBalls(after, [
      { vx: -1, vy: 0 },
      { vx: 3, vy: Math.sqrt(3) },
      { vx: 3, vy: -Math.sqrt(3) },
    ]);
    expect(bounces(after)).toBe(2);
  });

  test("on a rack of fifteen", () => {
    const rack = seeds(5).flatMap((row) =>
      seeds(row).map((i) => ball(x + 50 + row * Math.sqrt(75), x + 10 * i - 5 * row - 5)),
    );
    const table = { balls: [ball(x, x, 9), ...rack] };
    const after = run(table, 8);
    const sideways = after.balls.map(({ vy }) => vy).sort((a, b) => a - b);
    for (const [i, vy] of sideways.entries()) expect(vy).toBeCloseTo(-sideways.at(-1 - i), 8);
    expect(energy(after) / energy(table)).toBeCloseTo(1, 12);
  });
});

test.each([
  [40, 0.3, 40],
  [12, 0.3, 15],
  [25, 0.7, 10],
  [25, 0, 10],
])("every pile of %d balls at restitution %f falls asleep", (count, restitution, tries) => {
  const awake = seeds(runsOf(tries / 5, 4 * tries)).filter((seed) => {
    const scatter = { count, seed, radius: [7, 12], speed: [0, 1] };
    return fastest(run({ gravity: DOWN, restitution, walls: box(200, 300), scatter }, 4000)) > 0;
  });
  expect(awake).toEqual([]);
});

describe.each(["before", "after"])("a floor that a system lowers in `%s`", (stage) => {
  const lower = (world) => {
    for (const side of ["top", "bottom"]) world.components.WallRect[side][wallsOf(world)[0]] += 2;
  };
  const options = { plugins: [{ name: "lift", [stage]: [lower] }] };
  const table = { gravity: DOWN, restitution: 0.6, walls: [wall(-50, 0, 50, 10)], balls: [ball(0, -5), ball(20, -90)] };

  test.each(["exact", "lab"])("carries its balls down, under %s rules", (rules) => {
    const after = snapshot(advance(createSimulation({ ...table, rules }, options), 400));
    expect(after.walls[0].top).toBe(800);
    expectBalls(after, Array(2).fill({ y: stage === "before" ? 795 : 793 }), 0.5);
    expectBalls(after, Array(2).fill({ vy: 2 }), 0.01);
  });

  test("is saved in mid-ride", () => {
    const world = advance(createSimulation(table, options), 100);
    const copy = createSimulation(JSON.parse(JSON.stringify(snapshot(world))), options);
    expect(snapshot(advance(copy, 50))).toEqual(snapshot(advance(world, 50)));
  });

  test("is drawn between two ticks, and so are the balls", () => {
    const world = advance(createSimulation(table, options), 4);
    const [floor] = wallsOf(world);
    const before = world.components.Position.y.slice();
    step(world);
    expect(wallAt(world, floor, wallRect(world, floor), 0.25).top).toBe(8.5);
    expect([world.tick.startY, world.tick.clock[floor + 1]]).toEqual([before, 1]);
  });
});
