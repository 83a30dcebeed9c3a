import { removeEntity } from "bitecs";
import { describe, expect, test } from "vitest";
import { bouncesOf, createSimulation, parseTable, snapshot, step } from "../../src/index.ts";
import { wallsOf } from "../../src/sim/queries.ts";
import { formatTable } from "../../src/table/format.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { gas, pile } from "../bench/scenes.mjs";
import {
  advance,
  ball,
  box,
  deepestInObstacle,
  expectBalls,
  fastest,
  json,
  run,
  totalEnergy,
  wall,
} from "../helpers.ts";

const DOWN = { x: 0, y: 0.5 };
const FLOOR = wall(-1000, 0, 1000, 10);

test.each(json("tests/fixtures/gravity-cases.json"))("$name", ({ table, ticks, expect: balls, within }) => {
  const after = run(table, ticks);
  expectBalls(
    after,
    balls.map(({ x, y }) => ({ x, y })),
    within.position,
  );
  expectBalls(
    after,
    balls.map(({ vx, vy }) => ({ vx, vy })),
    within.velocity,
  );
});

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  test("free flight follows the parabola", () => {
    const after = run({ rules, gravity: { x: -0.25, y: 0.5 }, balls: [ball(0, 0, 3, -7)] }, 40);
    expectBalls(after, [{ x: 120 - 200, y: -280 + 400, vx: -7, vy: 13 }], 0);
  });

  test.each([0.01, 3, 104.7])("an elastic ball dropped from %f keeps its energy for 20,000 ticks", (height) => {
    const table = { rules, gravity: DOWN, walls: box(200), balls: [ball(50, 195 - height, 0.7)] };
    expect(Math.abs(totalEnergy(run(table, 20_000), 200) / totalEnergy(run(table, 0), 200) - 1)).toBeLessThan(1e-9);
  });

  test.each([0, 0.5, 0.9])("a ball with restitution %f comes to rest, and its bounces end", (restitution) => {
    const world = advance(
      createSimulation({ rules, gravity: DOWN, restitution, walls: [FLOOR], balls: [ball(0, -105)] }),
      600,
    );
    const before = snapshot(world);
    expectBalls(before, [{ y: -5.25 }], 0.25);
    expectBalls(before, [{ vy: 0 }]);
    expect(snapshot(advance(world, 100))).toEqual({ ...before, stats: { ...before.stats, ticks: 700 } });
  });

  test("a wall's own restitution replaces the table's, and its factor comes afterwards", () => {
    const walls = [{ ...wall(20, -50, 30, 50, 1.5), restitution: 0.5 }];
    expectBalls(run({ rules, restitution: 0.1, walls, balls: [ball(0, 0, 4, 1)] }, 10), [{ vx: -3, vy: 1.5 }]);
  });

  test.each([0, 1])("a red floor of restitution %i does not speed up a ball that slides on it", (restitution) => {
    const after = run(
      { rules, gravity: DOWN, restitution, walls: [{ ...FLOOR, factor: 1.5 }], balls: [ball(0, -5, 2)] },
      200,
    );
    expectBalls(after, [{ x: 400, vx: 2, vy: 0 }], 1e-6);
    expect(after.stats.wallBounces).toBe(0);
  });

  test("a pocket judges a falling ball by its true speed", () => {
    const sunk = (speed) =>
      run({ rules, gravity: DOWN, pockets: [{ x: 0, y: 110, r: 10, speed }], balls: [ball(0, 0)] }, 20).stats.sunk;
    expect([sunk([9.99, 10.01]), sunk([9, 9.9])]).toEqual([1, 0]);
  });
});

describe("energy under gravity", () => {
  const drift = (table, ticks, floor) =>
    Math.abs(totalEnergy(run(table, ticks), floor) / totalEnergy(run(table, 0), floor) - 1);

  test("one ball among pegs and rails keeps it for 20,000 ticks", () => {
    const rails = [
      { x: 60, y: 150, r: 12 },
      { x: 130, y: 120, r: 4 },
      { x: 90, y: 200, x2: 200, y2: 150, r: 2 },
    ];
    expect(
      drift({ gravity: { x: 0, y: 0.3 }, walls: box(200), rails, balls: [ball(31, 20, 2.3, 0.4)] }, 20_000, 200),
    ).toBeLessThan(1e-9);
  });

  test("a gas of 400 keeps it for 3,000", () => {
    const table = { ...gas(400), gravity: { x: 0, y: 0.1 } };
    expect(drift(table, 3000, table.walls[3].top)).toBeLessThan(1e-5);
  });

  test("an elastic ball slides down a ramp of red rails with no bounce", () => {
    const rails = Array.from({ length: 10 }, (_, i) => ({
      x: 8 * i,
      y: 6 * i,
      x2: 8 * i + 8,
      y2: 6 * i + 6,
      r: 1,
      factor: 2,
    }));
    const after = run({ gravity: DOWN, rails, balls: [ball(7.6, -1.8)] }, 20);
    expectBalls(after, [{ x: 55.6, y: 34.2, vx: 4.8, vy: 3.6 }], 1e-6);
    expect(after.stats.wallBounces).toBe(0);
  });

  test("an elastic column stands", () => {
    const balls = [0, 1, 2, 3, 4].map((i) => ball(0, -5 - 10 * i));
    expectBalls(run({ gravity: DOWN, walls: [FLOOR], balls }, 500), balls);
  });
});

test("a dead ball slides over the seams of a floor, fast or slow, and feels none", () => {
  const walls = Array.from({ length: 60 }, (_, i) => wall(10 * i - 10, 0, 10 * i, 10));
  for (const vx of [0.7, 3, 11]) {
    const after = run({ gravity: DOWN, restitution: 0, walls, balls: [ball(0, -5, vx)] }, 50);
    expectBalls(after, [{ x: 50 * vx, vx, vy: 0 }], 1e-6);
    expect(after.stats.wallBounces).toBe(0);
  }
});

test("soft balls in a row hand a blow on, each time by their restitution", () => {
  const after = run({ restitution: 0.99, balls: [ball(-20, 0, 1), ball(0, 0), ball(10, 0), ball(20, 0)] }, 30);
  expect(after.balls[3].vx).toBeCloseTo(0.995 ** 3, 9);
});

describe("piles", () => {
  const hopper = {
    gravity: { x: 0, y: 0.2 },
    restitution: 0.3,
    walls: box(200, 400),
    rails: [
      { x: 0, y: 150, x2: 88, y2: 230, r: 2 },
      { x: 200, y: 150, x2: 112, y2: 230, r: 2 },
    ],
    balls: Array.from({ length: 240 }, (_, i) =>
      ball(10 + 9 * (i % 20) + (i % 7) / 9, 10 + 9 * Math.floor(i / 20), 0, 0, 3 + (i % 5) / 5),
    ),
  };
  const unequal = pile(300);
  unequal.balls = unequal.balls.map((each, i) => ({ ...each, mass: i % 3 ? 1 : 100 }));
  const column = (massAt) => ({
    gravity: DOWN,
    restitution: 0.5,
    walls: box(100, 300),
    balls: Array.from({ length: 10 }, (_, i) => ball(50, 290 - 13 * i, 0, 0, 5, { mass: massAt(i) })),
  });

  test.each([
    ["2,000 poured balls", pile(2000), 700],
    ["500 under strong gravity", { ...pile(500), gravity: DOWN }, 700],
    ["dead balls", { ...pile(300, 2), restitution: 0 }, 1000],
    ["lively balls", { ...pile(200, 3), restitution: 0.9 }, 1500],
    [
      "elastic balls on a dead floor",
      { ...pile(60), restitution: 1, walls: pile(60).walls.map((each) => ({ ...each, restitution: 0 })) },
      3000,
    ],
    ["a hopper", hopper, 1500],
    ["masses of 100 to 1, mixed", unequal, 1500],
    ["a column of ten", column(() => 1), 400],
    ["a column with 100 to 1 on top", column((i) => (i === 9 ? 100 : 1)), 400],
    [
      "a row that fills its box",
      {
        gravity: DOWN,
        restitution: 0.5,
        walls: box(100),
        balls: Array.from({ length: 10 }, (_, i) => ball(5 + 10 * i, 80)),
      },
      200,
    ],
  ])("%s come to rest, with no overlap and none lost", (_, table, ticks) => {
    const world = createSimulation(table);
    for (let part = 0; part < 20; part++) {
      const now = snapshot(advance(world, ticks / 20));
      expect(Math.max(deepestOverlap(now.balls), deepestInObstacle(now))).toBeLessThan(1e-6);
    }
    const rested = snapshot(world);
    expect([rested.balls.length, escaped(rested.balls, table.walls), fastest(rested)]).toEqual([
      table.balls.length,
      0,
      0,
    ]);
    expect(snapshot(advance(world, 50)).balls).toEqual(rested.balls);
  });

  test("a resting pile falls freely once its floor is gone, from the world or from the file", () => {
    const world = advance(createSimulation(pile(300)), 900);
    const rested = snapshot(world);
    expect(fastest(rested)).toBe(0);
    removeEntity(world, wallsOf(world)[3]);
    for (const after of [snapshot(advance(world, 30)), run({ ...rested, walls: rested.walls.slice(0, 3) }, 30)]) {
      expectBalls(
        after,
        rested.balls.map(({ y }) => ({ y: y + 45 })),
        3,
      );
    }
  });

  test("a resting pile wakes to a blow, to a tilt and to a new velocity", () => {
    const rested = run(pile(300), 900);
    const changes = [
      (world) => (world.components.Gravity.x[world.table] = 0.01),
      (world) => (world.components.Velocity.y[20] = -5),
      (world) => (world.components.Gravity.y[world.table] = -0.1),
    ];
    for (const change of changes) {
      const world = advance(createSimulation(rested), 10);
      change(world);
      expect(snapshot(advance(world, 5)).balls).not.toEqual(rested.balls);
    }
  });

  test("saving and loading in mid-pour, or at rest, changes no byte", () => {
    const world = createSimulation(hopper);
    for (const ticks of [60, 140, 1300]) {
      const copy = parseTable(formatTable(snapshot(advance(world, ticks))));
      expect(copy.loads.length).toBeGreaterThan(0);
      expect(formatTable(run(copy, 20))).toBe(formatTable(snapshot(advance(world, 20))));
    }
  });
});

test("a bounce on a rail is listed as one, with its normal", () => {
  const world = createSimulation({ rails: [{ x: 10, y: 0, r: 2 }], balls: [ball(0, 0, 4)] });
  step(world);
  expect(bouncesOf(world)).toMatchObject([{ kind: "rail", time: 0.75, x: 3, y: 0, nx: -1, ny: 0 }]);
  expect(world.stats.wallBounces).toBe(1);
});

test("under lab rules a rail is its bounding box", () => {
  const table = { rails: [{ x: 20, y: 40, x2: 60, y2: 0, r: 1 }], balls: [ball(0, 5, 2)] };
  expectBalls(run({ ...table, rules: "lab" }, 40), [{ vx: -2, vy: 0 }]);
  expectBalls(run(table, 40), [{ vx: 0, vy: -2 }]);
});

test("a table with none of the new fields saves none", () => {
  const table = { gravity: { x: 0, y: 0 }, restitution: 1, rails: [], walls: [{ ...FLOOR, vx: 0 }] };
  expect(run(table, 1)).toEqual(run({ walls: [FLOOR] }, 1));
});

test("an elastic ball that slides into a wall, or into its like, goes on sliding with the same energy", () => {
  const after = run({ gravity: DOWN, walls: box(200), balls: [ball(150, 195, 3), ball(50, 195)] }, 65);
  expectBalls(after, [
    { vx: 0, vy: 0, y: 195 },
    { vx: -3, vy: 0, y: 195 },
  ]);
  expect([after.stats.wallBounces, after.stats.ballBounces]).toEqual([1, 1]);
});
