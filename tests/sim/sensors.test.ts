import { removeEntity } from "bitecs";
import { describe, expect, test } from "vitest";
import {
  addBall,
  addPocket,
  addRail,
  addZone,
  createSimulation,
  crossingsOf,
  fork,
  parseTable,
  queryInOrder,
  random,
  snapshot,
  step,
  touchesOf,
} from "../../src/index.ts";
import { formatTable } from "../../src/table/format.ts";
import { advance, ball, box, expectBalls, run, wall } from "../helpers.ts";

const kindsOf = (list) => list.map(({ kind }) => kind);

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  test("a fast ball that crosses a thin zone and a round one within a tick enters and leaves each, in order", () => {
    const world = createSimulation({ rules });
    const round = addZone(world, { x: 70, y: 3, r: 5 });
    const thin = addZone(world, { left: 20, top: -5, right: 20.5, bottom: 5 });
    addZone(world, { x: 50, y: 0, r: 5, layers: 2 });
    const flier = addBall(world, ball(0, 0, 100));
    const at = (kind, other, time) => ({ kind, ball: flier, other, time: expect.closeTo(time, 12) });
    expect(crossingsOf(advance(world, 1))).toEqual([
      at("enter", thin, 0.2),
      at("leave", thin, 0.205),
      at("enter", round, 0.66),
      at("leave", round, 0.74),
    ]);
    expect(crossingsOf(advance(world, 1))).toEqual([]);
  });

  test("entering and leaving take turns, and agree with where the balls are", () => {
    const zones = [
      { left: 20, top: 0, right: 50, bottom: 60 },
      { x: 60, y: 60, r: 25 },
    ];
    const scatter = {
      count: 12,
      radius: [2, 4],
      speed: [0.01, 4],
      area: { left: 0, top: 86, right: 100, bottom: 130 },
    };
    const world = createSimulation({ rules, gravity: { y: -0.05 }, walls: box(100, 130), zones, scatter });
    const inside = new Set();
    let count = 0;
    for (let tick = 0; tick < 500; tick++) {
      for (const { kind, ball: each, other } of crossingsOf(advance(world, 1))) {
        expect(inside.has(`${each} ${other}`)).toBe(kind === "leave");
        inside[kind === "enter" ? "add" : "delete"](`${each} ${other}`);
        count++;
      }
    }
    const { balls } = snapshot(world);
    const truly = [({ x, y }) => x >= 20 && x <= 50 && y <= 60, ({ x, y }) => Math.hypot(x - 60, y - 60) <= 25];
    expect([inside.size, count > 30]).toEqual([truly.flatMap((isIn) => balls.filter(isIn)).length, true]);
  });

  test("a sunk ball is a crossing, and its id names nothing else in that tick", () => {
    const world = createSimulation({ rules });
    const [pocket, sunk] = [addPocket(world, { x: 10, y: 0, r: 4 }), addBall(world, ball(0, 0, 8))];
    step(world);
    expect(addBall(world, ball(99, 99))).not.toBe(sunk);
    expect(crossingsOf(world)).toEqual([{ kind: "sink", ball: sunk, other: pocket, time: rules === "lab" ? 1 : 0.75 }]);
  });

  test("things on other layers meet no ball, and cover no seam", () => {
    const apart = { layers: 6 };
    const table = {
      rules,
      walls: [{ ...wall(20, -9, 30, 9), ...apart }, wall(90, -20, 99, 20), { ...wall(80, -20, 90, 20), ...apart }],
      rails: [{ x: 40, y: 0, r: 4, ...apart }],
      pockets: [{ x: 50, y: 0, r: 4, ...apart }],
      balls: [ball(0, 0, 2), ball(65, 0, 0, 0, 5, { layers: 0x80000000 })],
    };
    expect(run(table, 50)).toMatchObject({ balls: [{ vx: -2 }, { vx: 0 }], stats: { wallBounces: 1, ballBounces: 0 } });
  });

  test("many bounces of one pair are one touch", () => {
    const world = advance(
      createSimulation({ rules, walls: box(11, 99), balls: [ball(5.5, 50, rules === "lab" ? 1 : 40)] }),
      1,
    );
    expect(kindsOf(touchesOf(world))).toEqual(["wall", "wall"]);
  });
});

test("a bounce inside a zone and out again is seen, and so is a shove into one", () => {
  const zones = [{ left: 90, top: 0, right: 100, bottom: 100 }];
  expect(
    kindsOf(crossingsOf(advance(createSimulation({ walls: box(100), zones, balls: [ball(80, 50, 30)] }), 1))),
  ).toEqual(["enter", "leave"]);
  const world = createSimulation({ zones, balls: [ball(88, 50)] });
  const rail = addRail(world, { x: 70, y: 50, r: 10 });
  world.components.Position.x[rail] = world.components.Rail.x2[rail] = 78;
  expect(kindsOf(crossingsOf(advance(world, 1)))).toEqual(["enter"]);
});

test.each(["exact", "lab"])(
  "a shove into a zone by an after system is seen in the next tick, also from a save: %s",
  (rules) => {
    const push = (world) => {
      const { Position, Rail } = world.components;
      const [rail] = queryInOrder(world, [Rail]);
      Position.x[rail] = Rail.x2[rail] = 78;
    };
    const options = { plugins: [{ name: "pusher", after: [push] }] };
    const table = {
      rules,
      zones: [{ left: 90, top: 0, right: 100, bottom: 100 }],
      rails: [{ x: 70, y: 50, r: 10 }],
      balls: [ball(88, 50)],
    };
    const world = advance(createSimulation(table, options), 1);
    for (const each of [createSimulation(snapshot(world), options), world]) {
      expect([1, 2].map(() => kindsOf(crossingsOf(advance(each, 1))))).toEqual([["enter"], []]);
      expect(snapshot(each).balls[0].components).toBeUndefined();
    }
  },
);

test("sleeping balls touch, whether or not they press on each other, and a saved world says the same", () => {
  const balls = [ball(10, 90, 0, 0, 10), ball(30, 90, 0, 0, 10), ball(80, 90, 0, 0, 10), ball(80, 60, 0, 0, 10)];
  const world = advance(createSimulation({ gravity: { y: 0.2 }, restitution: 0.2, walls: box(100), balls }), 200);
  const expected = ["wall", "wall", "ball", "wall", "wall", "ball"];
  expect([kindsOf(touchesOf(world)), kindsOf(touchesOf(createSimulation(snapshot(world))))]).toEqual([
    expected,
    expected,
  ]);
  removeEntity(world, touchesOf(world).at(-1).other);
  expect(touchesOf(world)).toHaveLength(5);
});

test("the gentlest meeting is a touch, and a near miss is none", () => {
  const world = createSimulation({ balls: [ball(0, 0, 1e-4), ball(10.00015, 0), ball(0, 10.01)] });
  expect([1, 1, 1].map((ticks) => touchesOf(advance(world, ticks)).length)).toEqual([0, 1, 0]);
  expect(world.stats.ballBounces).toBe(1);
});

test("chance is a part of the world, and a fork goes its own way", () => {
  const world = createSimulation({ seed: 5, walls: box(100), balls: [ball(50, 50, 3, 1)] });
  const first = random(world);
  const [saved, copy] = [createSimulation(parseTable(formatTable(snapshot(world)))), fork(world)];
  const second = random(world);
  expect([random(saved), random(copy), first === second, first === random(createSimulation({}))]).toEqual([
    second,
    second,
    false,
    false,
  ]);
  advance(copy, 20);
  expectBalls(snapshot(world), [{ x: 50 }]);
  expect(snapshot(advance(world, 20))).toEqual(snapshot(copy));
});

test.each([
  [{ friction: -1 }, "friction (-1) must be from 0 to 100"],
  [{ rollingResistance: 2 }, "rollingResistance (2) must be from 0 to 1"],
  [{ balls: [ball(0, 0, 0, 0, 1, { layers: 1.5 })] }, "balls[0].layers (1.5) must be a whole number"],
  [{ rails: [{ x: 0, y: 0, r: 1, spin: 2000 }] }, "rails[0].spin (2000) must be from -1,000 to 1,000"],
  [{ zones: [{ x: 0, y: 0, r: 1, left: 0 }] }, "zones[0] needs either x, y and r, or left, top, right and bottom"],
  [{ zones: [{ left: 5, top: 0, right: 1, bottom: 1 }] }, "zones[0].right (1) must be greater than left (5)"],
])("%j is refused", (table, message) => {
  expect(() => createSimulation(table)).toThrow(message);
});
