import { addComponents, addEntity, query, removeEntity } from "bitecs";
import { describe, expect, test } from "vitest";
import { createSimulation, snapshot, step } from "../../src/index.ts";
import { stepInSlices } from "../../src/sim/step.ts";
import { applyDrag } from "../../src/sim/systems/applyDrag.ts";
import { beginTick } from "../../src/sim/systems/beginTick.ts";
import { collideBalls } from "../../src/sim/systems/collideBalls.ts";
import { collideWalls } from "../../src/sim/systems/collideWalls.ts";
import { fillGrid } from "../../src/sim/systems/fillGrid.ts";
import { moveBalls } from "../../src/sim/systems/moveBalls.ts";
import { pile } from "../bench/scenes.mjs";
import { advance, ball, expectBalls, json, run, wall } from "../helpers.ts";

const mixed = json("tests/fixtures/mixed.json");

describe("each system alone", () => {
  const scene = {
    walls: [wall(100, 40, 110, 60)],
    balls: [ball(0, 0, 2), ball(11, 0, -2), ball(94, 50, 2)],
  };
  /** On a table where no system before it has anything to do. */
  function alone(system, balls = scene.balls, more = {}) {
    const world = createSimulation({ ...scene, balls, rules: "lab", ...more });
    beginTick(world);
    fillGrid(world);
    system(world);
    return snapshot(world);
  }

  test("ball-ball collision turns the pair, and leaves the ball at the wall", () => {
    expectBalls(alone(collideBalls), [ball(0, 0, -2), ball(11, 0, 2), ball(94, 50, 2)], 0);
  });

  test("ball-wall collision turns the ball at the wall, and leaves the pair", () => {
    expectBalls(alone(collideWalls), [ball(0, 0, 2), ball(11, 0, -2), ball(94, 50, -2)], 0);
  });

  test("movement adds the velocity", () => {
    expectBalls(alone(moveBalls, [ball(0, 0, 2, -3)]), [ball(2, -3, 2, -3)], 0);
  });

  test("drag takes its share of the speed", () => {
    expectBalls(alone(applyDrag, [ball(0, 0, 4, -8)], { drag: 0.25 }), [ball(0, 0, 3, -6)], 0);
  });
});

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  test("a tick is ball-ball collision, ball-wall collision, then movement", () => {
    const calls = [];
    // All three balls touch something as the tick begins.
    const balls = [ball(95, 0, 2), ball(0, 0, 2), ball(10, 0, -2)];
    const world = createSimulation({ rules, walls: [wall(100, -50, 110, 50)], balls });
    const record = (system, ...given) => {
      calls.push(system.name.replace("moveToEnd", "moveBalls"));
      return system(...given);
    };
    Array.from(stepInSlices(world, {}, record));
    expect(calls.filter((name) => /^(collide|move)Balls|collideWalls/.test(name))).toEqual(
      rules === "lab"
        ? ["collideBalls", "collideWalls", "moveBalls"]
        : ["moveBalls", "collideBalls", "moveBalls", "collideWalls", "moveBalls"],
    );
  });

  const falling = {
    gravity: { y: 0.5 },
    restitution: 0.5,
    walls: [wall(-99, 20, 99, 30), { ...wall(-40, 0, -30, 20), vx: 1 }],
    balls: [ball(0, 0), ball(0, -20)],
  };
  const solving = rules === "exact" ? ["holdPiles writes Velocity"] : ["repayEnergy writes Velocity"];
  test.each([
    [mixed, ["applyDrag writes Velocity"]],
    [falling, ["applyGravity writes Velocity", "moveWalls writes PlacedRect", "moveWalls writes WallRect", ...solving]],
  ])("collision changes only velocities, and only movement changes positions", (table, others) => {
    const world = createSimulation({ ...table, rules });
    const read = () =>
      Object.entries(world.components).map(([name, store]) => [
        name,
        Buffer.concat(
          Object.values(store).map((values) => Buffer.from(values.buffer, values.byteOffset, values.byteLength)),
        ),
      ]);
    const writes = new Set();
    const watch = (system, ...given) => {
      const before = read();
      const result = system(...given);
      for (const [i, [name, bytes]] of read().entries()) {
        if (!bytes.equals(before[i][1]))
          writes.add(`${system.name.replace(/moveToEnd|sinkBall$/, "moveBalls")} writes ${name}`);
      }
      return result;
    };
    for (let tick = 0; tick < 40; tick++) Array.from(stepInSlices(world, {}, watch));
    expect([...writes].sort()).toEqual(
      [...others, "collideBalls writes Velocity", "collideWalls writes Velocity", "moveBalls writes Position"].sort(),
    );
  });

  test("worlds stepped in turns, and queried in between, do not disturb each other", () => {
    const tables = [1, 2].map((seed) => ({ ...mixed, rules, scatter: { ...mixed.scatter, seed } }));
    const worlds = tables.map((table) => createSimulation(table));
    for (let tick = 0; tick < 100; tick++) {
      for (const world of worlds) query(advance(world, 1), [world.components.Velocity]);
    }
    expect(worlds.map(snapshot)).toEqual(tables.map((table) => run(table, 100)));
  });

  test("a user's own bitecs code can add, change and remove balls between steps", () => {
    const world = createSimulation({ rules, walls: [wall(100, -1e4, 110, 1e4)], balls: [ball(0, 0), ball(0, 20)] });
    const { Position, Velocity, Radius } = world.components;
    const [first, second] = query(world, [Position, Velocity, Radius]);
    removeEntity(world, first);
    Velocity.x[second] = -1;
    for (let i = 0; i < 100; i++) {
      const entity = addEntity(world);
      addComponents(world, entity, [Position, Velocity, Radius]);
      [Position.x[entity], Position.y[entity], Radius.value[entity]] = [94, 50 + 20 * i, 5];
      [Velocity.x[entity], Velocity.y[entity]] = [2, 0];
    }
    step(world);
    const added = Array.from({ length: 100 }, (_, i) => ({ y: 50 + 20 * i, vx: -2, mass: 25 }));
    expectBalls(snapshot(world), [{ x: -1, y: 20 }, ...added]);
  });

  test("a slow tick can be interrupted, and gives the same bytes if others run in between", () => {
    const heap = { rules, balls: Array.from({ length: 150 }, (_, i) => ball(50 + i / 50, 50, i % 7, i % 3)) };
    const [world, other] = [heap, { ...mixed, rules }].map((each) => createSimulation(each));
    let interruptions = 0;
    world.whileSlow = () => interruptions++;
    for (const _ of stepInSlices(world, {})) interruptions = advance(other, 1).stats.ticks;
    expect(interruptions).toBeGreaterThan(3);
    expect(snapshot(world)).toEqual(run(heap, 1));
  });

  test("so does a tick that is solving a pile, and one that is given up leaves nothing behind", () => {
    const table = { ...pile(900), rules };
    const [world, other] = [table, { ...mixed, rules }].map((each) => createSimulation(each));
    for (let tick = 0; tick < 70; tick++) {
      stepInSlices(createSimulation({ ...mixed, gravity: { y: 1 } }), {}).next();
      for (const _ of stepInSlices(world, {})) advance(other, 1);
    }
    expect(snapshot(world)).toEqual(run(table, 70));
  });

  describe("a pocket", () => {
    const roll = (pocket, more) =>
      run({ rules, pockets: [{ x: 50, y: 0, r: 10, ...pocket }], balls: [ball(0, 0, 3, 0, 5, more)] }, 30);

    test.each([
      ["takes any ball", {}, {}, 1],
      ["takes a ball within its band", { speed: [3, 4] }, {}, 1],
      ["lets a faster ball pass", { speed: [1, 2] }, {}, 0],
      ["lets a slower ball pass", { speed: [4, 5] }, {}, 0],
      ["takes a ball of its colour", { color: "#F80" }, { color: "#ff8800" }, 1],
      ["lets another colour pass", { color: "#ff8800" }, { color: "#0088ff" }, 0],
      ["needs the ball's centre", { y: 11 }, {}, 0],
    ])("%s", (_, pocket, more, sunk) => {
      const { stats, balls } = roll(pocket, more);
      expect([stats.sunk, balls.length]).toEqual([sunk, 1 - sunk]);
    });

    test(`${rules === "lab" ? "can" : "cannot"} be skipped by a fast ball`, () => {
      const { stats } = run({ rules, pockets: [{ x: 50, y: 0, r: 10 }], balls: [ball(0, 0, 900)] }, 1);
      expect(stats.sunk).toBe(rules === "lab" ? 0 : 1);
    });
  });

  test("drag brings a ball to a full stop", () => {
    const [{ x, vx }] = run({ rules, drag: 0.1, balls: [ball(0, 0, 10)] }, 300).balls;
    expect(vx).toBe(0);
    expect(x).toBeCloseTo(100, 4);
  });
});
