import {
  addComponent,
  addEntity,
  entityExists,
  getAllEntities,
  getEntityComponents,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
} from "bitecs";
import { describe, expect, test } from "vitest";
import {
  addBall,
  addWall,
  bouncesOf,
  createSimulation,
  parseTable,
  queryInOrder,
  snapshot,
  step,
  TableError,
} from "../../src/index.ts";
import { formatTable } from "../../src/table/format.ts";
import { advance, ball, bounces, box, json, wall } from "../helpers.ts";

const bricks = { name: "bricks", components: { Brick: { hits: 1, worth: 10 }, Paddle: {}, Score: { points: 0 } } };
const create = (table, ...more) => createSimulation(table, { plugins: [bricks, ...more] });

test("components on any entity are loaded with their defaults, and saved again", () => {
  const world = create({
    components: { Score: { points: 5 } },
    walls: [{ ...wall(0, 0, 1, 1), components: { Brick: { hits: 2 }, Paddle: {} } }],
    pockets: [{ x: 9, y: 9, r: 1, components: { Paddle: {} } }],
    balls: [ball(50, 0), ball(90, 0, 0, 0, 5, { components: { Brick: {} } })],
    entities: [{ components: { Position: { x: 1 }, Velocity: { y: 2 }, Score: {} } }],
  });
  const saved = snapshot(advance(world, 3));
  expect(
    [saved, ...saved.walls, ...saved.pockets, ...saved.balls, ...saved.entities].map((each) => each.components),
  ).toEqual([
    { Score: { points: 5 } },
    { Brick: { hits: 2, worth: 10 }, Paddle: {} },
    { Paddle: {} },
    undefined,
    { Brick: { hits: 1, worth: 10 } },
    { Position: { x: 1, y: 6 }, Velocity: { x: 0, y: 2 }, Score: { points: 0 } },
  ]);
  expect(snapshot(create(parseTable(formatTable(saved))))).toEqual(saved);
});

test("plugins run in the order given, around the physics, with that tick's input", () => {
  const calls = [];
  const noting = (name) => (world) =>
    calls.push([name, world.components.Position.x[query(world, [world.components.Radius])[0]], world.input]);
  const plugins = ["a", "b"].map((name) => ({
    name,
    before: [noting(`before ${name}`)],
    after: [noting(`after ${name}`)],
  }));
  const world = createSimulation({ balls: [ball(0, 0, 1)] }, { plugins });
  step(world, { left: true });
  step(world);
  expect(calls.map(([name, x]) => `${name} ${x}`).slice(0, 4)).toEqual([
    "before a 0",
    "before b 0",
    "after a 1",
    "after b 1",
  ]);
  expect(calls.map(([, , input]) => input)).toEqual([...Array(4).fill({ left: true }), ...Array(4).fill({})]);
});

test("one plugin serves many worlds, and a table that uses none of it is saved as without it", () => {
  const mixed = json("tests/fixtures/mixed.json");
  const [a, b] = [create(mixed), create(mixed)];
  a.components.Score.points[a.table] = 3;
  expect(b.components.Score.points[b.table]).toBe(0);
  expect(formatTable(snapshot(advance(b, 20)))).toBe(formatTable(snapshot(advance(createSimulation(mixed), 20))));
});

test.each(["lab", "exact"])(
  "under %s rules, whatever has a Position and a Velocity moves, however many there are",
  (rules) => {
    const world = create({ rules });
    const { Position, Velocity, Brick } = world.components;
    const sparks = Array.from({ length: 500 }, (_, i) => {
      const spark = addEntity(world, Position, Velocity, Brick);
      Velocity.x[spark] = i;
      Brick.hits[spark] += i;
      return spark;
    });
    advance(world, 2);
    expect(sparks.map((spark) => [Position.x[spark], Brick.hits[spark]])).toEqual(sparks.map((_, i) => [2 * i, i + 1]));
  },
);

test("a recycled id, and a component that is added again, start from the defaults", () => {
  const world = create({});
  const { Brick } = world.components;
  const first = addWall(world, { ...wall(0, 0, 1, 1), components: { Brick: { hits: 7 } } });
  removeEntity(world, first);
  step(world);
  const second = addBall(world, { x: 0, y: 0, r: 1 });
  expect([second, hasComponent(world, second, Brick)]).toEqual([first, false]);
  addComponent(world, second, Brick);
  expect(Brick.hits[second]++).toBe(1);
  removeComponent(world, second, Brick);
  addComponent(world, second, Brick);
  expect(Brick.hits[second]).toBe(1);
});

test("an id in a tick's events names no other entity, whatever is removed and added meanwhile", () => {
  const seen = [];
  const merge = (world) => {
    for (const { ball: a, other: b } of bouncesOf(world)) {
      for (const each of [a, b]) removeEntity(world, each);
      seen.push(
        [a, b],
        addBall(world, ball(0, 100)),
        [a, b].map((each) => entityExists(world, each)),
      );
    }
  };
  step(createSimulation({ balls: [ball(0, 0, 9), ball(15, 0)] }, { plugins: [{ name: "merge", after: [merge] }] }));
  const [pair, added, exist] = seen;
  expect([pair.includes(added), exist]).toEqual([false, [false, false]]);
});

test("queryInOrder gives table order, where a query does not", () => {
  const world = create({ balls: [0, 1, 2, 3].map((i) => ball(20 * i, 0)) });
  const { Radius, Position } = world.components;
  removeEntity(world, query(world, [Radius])[0]);
  query(world, [Radius]);
  addBall(world, ball(80, 0));
  const places = (entities) => [...entities].map((each) => Position.x[each]);
  expect(places(query(world, [Radius]))).not.toEqual([20, 40, 60, 80]);
  expect(places(queryInOrder(world, [Radius]))).toEqual([20, 40, 60, 80]);
});

describe("bouncesOf", () => {
  test("gives each bounce once, in order, with its place and its unit normal", () => {
    const world = createSimulation({ walls: [wall(30, -9, 31, 9)], balls: [ball(0, 0, 20), ball(15, 0)] });
    const [[target], [first, second]] = ["WallRect", "Radius"].map((name) =>
      queryInOrder(world, [world.components[name]]),
    );
    expect(bouncesOf(world)).toEqual([]);
    expect(bouncesOf(advance(world, 1))).toEqual([
      { kind: "ball", ball: first, other: second, time: 0.25, x: 5, y: 0, nx: -1, ny: 0 },
      { kind: "wall", ball: second, other: target, time: 0.75, x: 25, y: 0, nx: -1, ny: 0 },
    ]);
  });

  test.each(["lab", "exact"])("does not depend on the grid, under %s rules", (rules) => {
    const gas = snapshot(createSimulation({ rules, walls: box(300), scatter: { count: 150, radius: [3, 6] } }));
    // They meet nothing, but the grid is laid out to suit them.
    const strays = Array.from({ length: 400 }, (_, i) => ({ x: 100 * i, y: 9000, r: 20 }));
    const [alone, withStrays] = [[], strays].map((more) => {
      const world = createSimulation({ ...gas, balls: [...gas.balls, ...more] });
      return Array.from({ length: 20 }, () => bouncesOf(advance(world, 1))).flat();
    });
    expect(alone.length).toBeGreaterThan(100);
    expect(withStrays).toEqual(alone);
  });

  test.each(["lab", "exact"])("agrees with the stats under %s rules", (rules) => {
    const world = createSimulation({ ...json("tests/fixtures/mixed.json"), rules });
    let count = 0;
    for (let tick = 0; tick < 200; tick++) {
      const times = bouncesOf(advance(world, 1)).map(({ time }) => time);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      count += times.length;
    }
    expect([count, count > 100]).toEqual([bounces(world), true]);
  });
});

describe("a mistake is named", () => {
  const writing = (stage, write) => ({
    name: "mine",
    [stage]: [(world) => write(world.components, queryInOrder(world, [world.components.Radius])[0])],
  });
  test.each([
    [{ name: "bricks" }, 'plugin "bricks": that name is taken'],
    [{ name: "mine", components: { Brick: {} } }, 'plugin "mine": the component name Brick is taken'],
    [{ name: "mine", components: { Position: { z: 0 } } }, "Position is taken"],
    [{ name: "mine", components: { Fuel: { litres: Number.NaN } } }, "Fuel.litres (NaN) must be a finite number"],
    [{ name: "mine", components: { Fuel: { litres: "3" } } }, "Fuel.litres (3) must be a finite number"],
    [{ name: "mine", components: { Fuel: { data: 0 } } }, 'Fuel cannot have a field named "data"'],
    [{ name: "mine", components: { Fuel: 1 } }, "Fuel must list its fields"],
    [{ name: "mine", after: () => {} }, "after must be a list of functions"],
    [{ components: {} }, "plugins[1] must have a name"],
    [
      writing("before", ({ Velocity }, each) => (Velocity.x[each] = Number.NaN)),
      /"mine".*Velocity.x of entity \d+ is NaN/,
    ],
    [
      writing("after", ({ Brick }, each) => (Brick.hits[each] = Infinity)),
      /"mine".*Brick.hits of entity \d+ is Infinity/,
    ],
  ])("in a plugin (%#)", (plugin, message) => {
    expect(() => step(create({ walls: box(100), balls: [ball(50, 50)] }, plugin))).toThrow(message);
  });

  test.each([
    [
      { walls: [{ ...wall(0, 0, 1, 1), components: { Brik: {} } }] },
      "walls[0].components.Brik is a component that no plugin declares",
    ],
    [{ components: { Score: { point: 1 } } }, "components.Score.point is not a known field (Score has points)"],
    [{ balls: [ball(0, 0, 0, 0, 1, { components: { Radius: { value: -1 } } })] }, "Radius is built in"],
  ])("in a table, though parseTable accepts it (%#)", (table, message) => {
    const parsed = parseTable(JSON.stringify(table));
    expect(() => create(parsed)).toThrow(TableError);
    expect(() => create(parsed)).toThrow(message);
  });

  test("in what is added, and nothing is left behind", () => {
    const world = create({ walls: Array(10_000).fill(wall(0, 0, 1, 1)) });
    const before = snapshot(world);
    expect(() => addBall(world, { x: Number.NaN, y: 0, r: 1 })).toThrow("x (NaN) must be a number");
    expect(() => addBall(world, ball(0, 0, 0, 0, 1, { components: { Brik: {} } }))).toThrow("Brik");
    expect(() => addWall(world, wall(0, 0, 1, 1))).toThrow("at most 10,000 walls");
    expect(snapshot(world)).toEqual(before);
  });
});

test("bitecs lists a world's entities, and an entity's components", () => {
  const plugins = [{ name: "game", components: { Star: { points: 1 } } }];
  const world = createSimulation({ balls: [{ x: 0, y: 0, r: 1, components: { Star: { points: 5 } } }] }, { plugins });
  const { Star, Radius } = world.components;
  const [table, star, ...others] = getAllEntities(world);
  const has = (component) => getEntityComponents(world, star).includes(component);
  expect([table, others, has(Star), has(Radius)]).toEqual([world.table, [], true, true]);
  removeComponent(world, star, Star);
  expect([has(Star), has(Radius), Star.points[star]]).toEqual([false, true, 1]);
});
