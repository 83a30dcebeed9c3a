import { describe, expect, test } from "vitest";
import { createSimulation, snapshot, step } from "../../src/index.ts";
import { wallsOf } from "../../src/sim/queries.ts";
import { deepestOverlap } from "../bench/metrics.mjs";
import { advance, ball, box, deepestInObstacle, expectBalls, fastest, run, wall } from "../helpers.ts";

/** 400 balls in a box of 400 by 300, with a piston at its left end. */
function cylinder(piston, more) {
  const { balls } = run({ walls: box(400, 300), scatter: { count: 400, radius: [3, 4], speed: [1, 3] } }, 0);
  const walls = [
    wall(-30, -10, 410, 0),
    wall(-30, 300, 410, 310),
    wall(400, 0, 410, 300),
    { ...wall(-2, 0, 0, 300), ...piston },
  ];
  return { walls, balls, ...more };
}

function expectContained(table) {
  const piston = table.walls[3];
  expect(table.balls.filter(({ x, y }) => x < piston.right || x > 400 || y < 0 || y > 300)).toEqual([]);
  expect(Math.max(deepestOverlap(table.balls), deepestInObstacle(table))).toBeLessThan(1e-6);
}

describe.each(["lab", "exact"])("under %s rules a moving wall", (rules) => {
  test("hands on its velocity, and passes through other walls", () => {
    const walls = [{ ...wall(-10, -50, 0, 50), vx: 1 }, wall(3, 20, 6, 90)];
    const after = run({ rules, walls, balls: [ball(20.5, 0)] }, 40);
    expectBalls(after, [{ vx: 2, vy: 0 }]);
    expect(after.walls[0]).toEqual({ ...wall(30, -50, 40, 50), vx: 1 });
  });

  test("raises no speed above maxSpeed, but keeps the ball ahead of it", () => {
    const speedAfter = (maxSpeed) =>
      run({ rules, maxSpeed, walls: [{ ...wall(-10, -50, 0, 50), vx: 2 }], balls: [ball(20.5, 0)] }, 20).balls[0].vx;
    expect(speedAfter(3)).toBeCloseTo(3, 9);
    expect(speedAfter(1)).toBeCloseTo(2, 9);
  });

  test("lifts a ball that rests on it", () => {
    const table = {
      rules,
      gravity: { y: 0.5 },
      restitution: 0,
      walls: [{ ...wall(-50, 0, 50, 10), vy: -1 }],
      balls: [ball(0, -5)],
    };
    expectBalls(run(table, 100), [{ y: -105, vy: -1 }], 0.3);
  });
});

test.each([
  [0.5, 1],
  [3, 1],
  [40, 1],
  [500, 1],
  [3, 0.5],
  [3, 0],
])("a wall at speed %f waits, close to a ball of restitution %f that it would squeeze", (vx, restitution) => {
  const world = createSimulation({
    restitution,
    walls: [{ ...wall(-10, -500, 0, 500), vx }, wall(100, -500, 101, 500)],
    balls: [ball(50, 0)],
  });
  for (let tick = 0; tick < 20 + 100 / vx; tick++)
    expect(deepestInObstacle(snapshot(advance(world, 1)))).toBeLessThan(1e-6);
  const { walls, balls } = snapshot(world);
  expect(walls[0].right).toBeGreaterThan(89);
  expect(balls[0].x).toBeGreaterThan(walls[0].right);
  expect(balls[0].x).toBeLessThan(100);
});

test("it goes on once the ball has left the gap", () => {
  const after = run(
    { maxSpeed: 20, walls: [{ ...wall(-10, -50, 0, 50), vx: 1 }, wall(30, -50, 31, 50)], balls: [ball(15, 0, 0, 1)] },
    200,
  );
  expect(after.walls[0].left).toBeGreaterThan(100);
});

test.each([
  [
    "two walls that close in",
    {
      walls: [
        { ...wall(-10, -99, 0, 99), vx: 2 },
        { ...wall(60, -99, 70, 99), vx: -3 },
      ],
    },
  ],
  [
    "a wedge",
    {
      walls: [{ ...wall(-10, -99, 0, 99), vx: 1 }, wall(-99, 5, 300, 15)],
      rails: [{ x: -20, y: -40, x2: 200, y2: 5, r: 1 }],
    },
  ],
  ["a peg", { walls: [{ ...wall(-10, -99, 0, 99), vx: 1 }], rails: [{ x: 60, y: 0, r: 3 }] }],
  [
    "a lid under gravity",
    { gravity: { y: 0.2 }, restitution: 0.5, walls: [{ ...wall(-99, -60, 99, -50), vy: 1 }, wall(-99, 5, 99, 15)] },
  ],
])("%s let no ball in or through", (_, table) => {
  const world = createSimulation({ ...table, maxSpeed: 30, balls: [ball(20, 0), ball(31, 0)] });
  for (let tick = 0; tick < 300; tick++) {
    const now = snapshot(advance(world, 1));
    expect(Math.max(deepestOverlap(now.balls), deepestInObstacle(now))).toBeLessThan(1e-6);
    expect(now.balls.every(({ x }) => x > now.walls[0].left)).toBe(true);
  }
});

test.each([
  ["a gas", { maxSpeed: 6 }],
  ["a pile", { gravity: { y: 0.1 }, restitution: 0.5 }],
])("a piston that is driven into %s keeps it all in", (_, more) => {
  const world = createSimulation(cylinder({ vx: 2 }, more));
  for (let part = 0; part < 17; part++) expectContained(snapshot(advance(world, 10)));
  expect(snapshot(world).walls[3].right).toBeGreaterThan(150);
});

describe("a wall whose WallRect is written to", () => {
  const sliding = (by) => (world) => {
    for (const side of ["left", "right"]) world.components.WallRect[side][wallsOf(world)[3]] += by;
  };

  test.each([
    ["before", 1, 200],
    ["after", 9, 25],
    ["before", 60, 30],
  ])("by a system %s the physics, %i a tick, shoves the balls ahead of it", (stage, by, ticks) => {
    const world = createSimulation(cylinder({}), { plugins: [{ name: "piston", [stage]: [sliding(by)] }] });
    for (let tick = 0; tick < ticks; tick++) expectContained(snapshot(advance(world, 1)));
    expect(snapshot(world).walls[3].right).toBeGreaterThan(199);
    expect(fastest(snapshot(world))).toBeLessThan(20);
  });

  test("between steps does so too", () => {
    const world = createSimulation(cylinder({}));
    sliding(150)(world);
    step(world);
    expectContained(snapshot(world));
    expect(snapshot(world).walls[3].right).toBe(150);
  });

  test("jumps over the balls if it goes further than its own length, and closes nothing off", () => {
    const world = createSimulation({
      walls: [...box(400).slice(0, 3), wall(10, 190, 20, 210)],
      balls: [ball(100, 200)],
    });
    sliding(200)(world);
    expectBalls(snapshot(advance(world, 1)), [{ x: 100 }], 0);
  });
});

test("a piston does not heat a gas without end, whatever maxSpeed allows", () => {
  const world = advance(createSimulation(cylinder({ vx: 3 })), 140);
  expect(world.events.count).toBeLessThan(20_000);
  expectContained(snapshot(world));
});
