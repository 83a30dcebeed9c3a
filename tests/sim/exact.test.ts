import { describe, expect, test } from "vitest";
import { createSimulation, snapshot } from "../../src/index.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { bullets, gas } from "../bench/scenes.mjs";
import { advance, ball, bounces, box, builtIn, energy, expectBalls, json, run, wall } from "../helpers.ts";

/** Each takes a point or a vector to its image. */
const VIEWS = {
  "as given": [1, (x, y) => [x, y]],
  mirrored: [1, (x, y) => [-x, y]],
  transposed: [1, (x, y) => [y, x]],
  "turned half way": [1, (x, y) => [-x, -y]],
  "a billion times smaller": [1e-9, (x, y) => [x * 1e-9, y * 1e-9]],
  "a billion times larger": [1e9, (x, y) => [x * 1e9, y * 1e9]],
};

describe.each(json("tests/fixtures/exact-cases.json"))("the case $name", (scene) => {
  test.each(Object.entries(VIEWS))("%s", (_, [scale, map]) => {
    const moved = ({ x, y, vx, vy }) => {
      const [position, velocity] = [map(x, y), map(vx, vy)];
      return { x: position[0], y: position[1], vx: velocity[0], vy: velocity[1] };
    };
    const walls = scene.table.walls.map(({ left, top, right, bottom, factor }) => {
      const [[x1, y1], [x2, y2]] = [map(left, top), map(right, bottom)];
      return wall(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2), factor);
    });
    const balls = scene.table.balls.map((each) => ({ ...each, ...moved(each), r: each.r * scale }));
    const after = run({ walls, balls, maxSpeed: 1000 * scale }, scene.ticks);
    expectBalls(after, scene.expect.map(moved), 1e-7 * scale);
    expect(bounces(after)).toBe(scene.bounces);
  });
});

test.each([
  ["flush walls", [wall(0, 100, 100, 110, 1.5), wall(100, 100, 200, 110, 1.5)]],
  ["overlapping walls", [wall(0, 100, 120, 110, 1.5), wall(80, 100, 200, 130, 1.5)]],
  ["one wall given twice", [wall(0, 100, 200, 110, 1.5), wall(0, 100, 200, 110, 1.5)]],
])("%s give one bounce, and the factor once", (_, walls) => {
  for (const x of [76, 80, 96, 99.999, 100, 100.001, 104, 120]) {
    for (const vx of [-7, 0, 0.1]) {
      const after = run({ walls, balls: [ball(x - 2.5 * vx, 85, vx, 4)] }, 5);
      expectBalls(after, [{ vx: 1.5 * vx, vy: -6 }]);
      expect(bounces(after)).toBe(1);
    }
  }
});

test("masses share the momentum as they should", () => {
  const after = run({ balls: [ball(0, 0, 4, 0, 5, { mass: 3 }), ball(20, 0, 0, 0, 5, { mass: 1 })] }, 5);
  expectBalls(after, [{ vx: 2 }, { vx: 6 }]);
});

test("simultaneous contacts keep energy and momentum", () => {
  const table = { balls: [ball(0, 0, 2), ball(18, 6), ball(18, -6)] };
  const after = run(table, 20);
  expect(energy(after)).toBeCloseTo(energy(table), 9);
  expect(after.balls.reduce((sum, { vx }) => sum + vx, 0)).toBeCloseTo(2, 12);
  expect(bounces(after)).toBeGreaterThanOrEqual(2);
});

test("balls that start touching bounce at once if they approach", () => {
  expectBalls(run({ balls: [ball(0, 0, 1), ball(10, 0)] }, 1), [ball(0, 0), ball(11, 0, 1)]);
  expectBalls(run({ walls: [wall(5, -9, 6, 9)], balls: [ball(0, 0, 1)] }, 1), [ball(-1, 0, -1)]);
});

test.each([1e3, 1e6, 1e12])("nothing passes a hair-thin wall or a speck at speed %d", (speed) => {
  const shot = ball(0, 0, speed, 0, 0.001);
  expect(run({ walls: [wall(100, -1, 100.000001, 1)], balls: [shot] }, 1).balls[0].vx).toBe(-speed);
  expectBalls(run({ balls: [shot, ball(100, 0, 0, 0, 0.001)] }, 1), [{ vx: 0 }, { vx: speed }], speed * 1e-12);
});

test("a fast ball that passes its speed down a row, from wall to wall, loses no time", () => {
  const row = [ball(20, 50, 50_000), ball(50, 50), ball(60, 50), ball(70, 50)];
  const slow = row.map((each) => ({ ...each, vx: each.vx / 1000 }));
  const expected = run({ walls: box(100), balls: slow }, 1000).balls.map(({ x }) => ({ x }));
  expectBalls(run({ walls: box(100), balls: row }, 1), expected, 1e-6);
});

test("Galperin's blocks make 314,159 bounces", () => {
  const balls = [ball(20, 0, 0, 0, 5, { mass: 1 }), ball(50, 0, -1, 0, 5, { mass: 1e10 })];
  expect(bounces(run({ walls: [wall(-10, -50, 0, 50)], balls }, 300))).toBe(314_159);
  expect(bounces(run(builtIn("pi"), 3000))).toBe(314_159);
});

test.each([
  ["a gas", gas(2000), 300],
  ["bullets in a thin box", bullets(), 300],
])("%s keeps its balls, its energy and its distance", (_, table, ticks) => {
  const world = createSimulation(table);
  for (let tick = 0; tick < ticks; tick += 20) {
    const now = snapshot(advance(world, 20));
    expect(escaped(now.balls, now.walls)).toBe(0);
    expect(deepestOverlap(now.balls)).toBeLessThan(1e-7);
    expect(Math.abs(energy(now) / energy(table) - 1)).toBeLessThan(1e-9);
  }
});

describe("tight spots", () => {
  const row = [5, 15, 25, 35, 45].map((x, i) => ball(x, 50, i === 0 ? 3 : 0));
  test.each([
    ["a channel exactly its width", { walls: box(200, 10), balls: [ball(50, 5, 1, 1)] }],
    ["a channel 1e-9 wider", { walls: box(200, 10 + 1e-9), balls: [ball(50, 5, 1, 1)] }],
    ["a channel too narrow", { walls: box(200, 8), balls: [ball(50, 4, 1, 1)] }],
    ["a cell exactly its size", { walls: box(10), balls: [ball(5, 5, 1, 2)] }],
    ["a jammed row", { walls: box(50, 100), balls: row }],
    ["two balls with one centre", { walls: box(100), balls: [ball(50, 50, 1), ball(50, 50, -1, 1)] }],
    [
      "a pile on one spot",
      { walls: box(100), balls: Array.from({ length: 40 }, (_, i) => ball(50, 50, i % 7, i % 3)) },
    ],
    ["a ball inside a wall", { walls: [...box(100), wall(30, 30, 70, 70)], balls: [ball(45, 50, 1, 0.5)] }],
  ])("%s: no hang, no NaN, no escape, and the energy is kept", (_, table) => {
    const after = run(table, 100);
    expect(escaped(after.balls, after.walls)).toBe(0);
    expect(energy(after) / energy(table)).toBeCloseTo(1, 9);
  });

  test.each([10, 10 + 1e-9, 10 + 1e-6])("a ball slides along a channel %d wide", (width) => {
    expectBalls(run({ walls: box(200, width), balls: [ball(50, 5, 1, 1)] }, 20), [{ x: 70, y: 5 }], 2e-6);
  });

  test("overlapping balls come apart, and a ball gets out of a wall", () => {
    const [a, b] = run({ balls: [ball(0, 0, 1), ball(0, 0, 0, 1)] }, 20).balls;
    expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeGreaterThan(10);
    expect(run({ walls: [wall(0, 0, 100, 100)], balls: [ball(20, 50, 1)] }, 30).balls[0].x).toBeLessThan(-5);
  });

  test.each([100, 10.001, 10])("between two red walls %d apart, a ball stays in and under maxSpeed", (gap) => {
    const walls = [wall(-1, 0, 0, 100, 1.5), wall(gap, 0, gap + 1, 100, 1.5)];
    const [{ x, vx }] = run({ walls, balls: [ball(5, 50, 1)] }, gap > 11 ? 400 : 10).balls;
    expect(Math.abs(vx)).toBeLessThanOrEqual(1000 + 1e-9);
    expect(Math.abs(x - gap / 2)).toBeLessThanOrEqual(gap / 2 - 5 + 1e-9);
  });
});
