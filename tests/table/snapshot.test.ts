// Whatever a system does to a world, saving and resuming equals running on, or the tick stops with an error.
import { addComponent, addEntity, hasComponent, removeComponent, removeEntity } from "bitecs";
import { expect, test } from "vitest";
import { addBall, addWall, createSimulation, parseTable, queryInOrder, snapshot, step } from "../../src/index.ts";
import { advance, ball, box, wall } from "../helpers.ts";

const TABLE = {
  gravity: { y: 0.1 },
  walls: [...box(200), wall(20, 150, 60, 160)],
  rails: [{ x: 150, y: 100, r: 4 }],
  balls: [ball(50, 50, 2, 1, 8, { mass: 3 }), ball(100, 60, -1, 2), ball(150, 50, 1, 1, 6, { mass: 49 })],
};

/** A plugin that does each thing at its tick. It is handed the first ball, the peg and the last wall. */
function script(steps, name = "act") {
  const system = (world) => {
    const [balls, rails, walls] = ["Radius", "Rail", "WallRect"].map((each) =>
      queryInOrder(world, [world.components[each]]),
    );
    steps[world.stats.ticks]?.(world, {
      ...world.components,
      balls,
      first: balls[0],
      peg: rails[0],
      last: walls.at(-1),
    });
  };
  const components = { Mark: { place: 0 }, Tether: { to: "entity" } };
  return { plugins: [{ name: "game", components, after: [Object.defineProperty(system, "name", { value: name })] }] };
}

test.each(
  Object.entries({
    "gives a peg a Velocity": {
      5(world, { Velocity, peg }) {
        addComponent(world, peg, Velocity);
        Velocity.x[peg] = -0.5;
      },
    },
    "takes a ball's Velocity, and gives it back": {
      5: (world, { Velocity, first }) => removeComponent(world, first, Velocity),
      15: (world, { Velocity, first }) => addComponent(world, first, Velocity),
    },
    "gives a wall a Velocity that it sets only later": {
      5: (world, { Velocity, last }) => addComponent(world, last, Velocity),
      15: (_, { Velocity, last }) => (Velocity.x[last] = 1),
    },
    "takes Gravity from the table, and writes to it later": {
      5: (world, { Gravity }) => removeComponent(world, world.table, Gravity),
      15: (world, { Gravity }) => (Gravity.y[world.table] = 1),
    },
    "grows a ball whose mass follows its radius": { 15: (_, { Radius, balls }) => (Radius.value[balls[1]] = 9) },
    "grows a ball past the radius whose square is its own mass": {
      5: (_, { Radius, balls }) => (Radius.value[balls[2]] = 7),
      15: (_, { Radius, balls }) => (Radius.value[balls[2]] = 8),
    },
    "asks for the order of a wall and a ball": {
      5: (world) => addWall(world, wall(180, 180, 190, 190)),
      15(world, { Mark, first, last }) {
        for (const each of [first, last]) addComponent(world, each, Mark);
        for (const [i, each] of queryInOrder(world, [Mark]).entries()) Mark.place[each] = i;
      },
    },
    "keeps references to a ball, the table and a bare entity": {
      5(world, { Tether, balls, peg, last }) {
        for (const each of [balls[0], peg, last]) addComponent(world, each, Tether);
        [Tether.to[balls[0]], Tether.to[peg], Tether.to[last]] = [balls[2], world.table, addEntity(world)];
        removeEntity(world, balls[1]);
      },
      15: (_, { Tether, Velocity, first }) => (Velocity.x[Tether.to[first]] = 5),
    },
    "sets the outcome": { 5: (world) => (world.stats.outcome = "won") },
  }),
)("a save is whole after a system %s", (_, steps) => {
  const options = script(steps);
  const saved = JSON.stringify(snapshot(advance(createSimulation(TABLE, options), 10)));
  const resumed = snapshot(advance(createSimulation(parseTable(saved), options), 50));
  expect(JSON.stringify(resumed)).toBe(JSON.stringify(snapshot(advance(createSimulation(TABLE, options), 60))));
  expect(resumed).not.toEqual(snapshot(advance(createSimulation(TABLE), 60)));
});

test.each([
  [({ Radius, first }) => (Radius.value[first] = 0), /Radius.value of entity \d+ is 0; it must be from 1e-15/],
  [({ Rail, peg }) => (Rail.radius[peg] = -1), /Rail.radius of entity \d+ is -1/],
  [
    ({ WallRect, last }) => (WallRect.right[last] = 20),
    /WallRect.right of entity \d+ is 20; it must be greater than left/,
  ],
  [({ SpeedFactor, last }) => (SpeedFactor.value[last] = 0), /SpeedFactor.value of entity \d+ is 0/],
  [({ Color, first }) => (Color.value[first] = 0.5), /Color.value of entity \d+ is 0.5; it must be a whole number/],
  [({ Tether, first }) => (Tether.to[first] = 999), /Tether.to of entity \d+ is 999; it must be an entity/],
])("a value that no file can hold stops the tick, and names the system (%#)", (write, message) => {
  const world = advance(createSimulation(TABLE, script({ 5: (_, given) => write(given) }, "shrink")), 4);
  expect(() => step(world)).toThrow(new RegExp(`plugin "game": after its "after" system shrink, ${message.source}`));
  expect(() => snapshot(world)).toThrow(message);
});

test("taking a component off has the plain effect", () => {
  const world = createSimulation({ ...TABLE, drag: 0.1, balls: [ball(50, 50, 1), ball(100, 50, 1)] });
  const { Gravity, Drag, Velocity, Position, Radius } = world.components;
  const [stopped, free] = queryInOrder(world, [Radius]);
  removeComponent(world, world.table, Gravity, Drag);
  removeComponent(world, stopped, Velocity);
  advance(world, 10);
  expect([stopped, free].map((each) => [Position.x[each], Position.y[each]])).toEqual([
    [50, 50],
    [110, 50],
  ]);
  const resumed = createSimulation(snapshot(world));
  expect(hasComponent(resumed, resumed.table, resumed.components.Gravity)).toBe(false);
});

test("a reference to an entity that is removed becomes none", () => {
  const world = createSimulation(
    { balls: [ball(0, 0, 0, 0, 1, { id: 7 })], components: { Tether: { to: 7 } } },
    script({}),
  );
  const { Tether, Radius } = world.components;
  expect(queryInOrder(world, [Radius])).toEqual([Tether.to[world.table]]);
  removeEntity(world, Tether.to[world.table]);
  addBall(world, ball(9, 9));
  expect([Tether.to[world.table], snapshot(world).components]).toEqual([0, { Tether: {} }]);
});

test.each([
  [{ components: { Tether: { to: 3 } } }, "Tether.to (3) is not the id of anything"],
  [{ balls: [0, 1].map((i) => ball(9 * i, 0, 0, 0, 1, { id: 2 })) }, "balls[1].id (2) is given twice"],
  [{ entities: [{ components: { Position: {}, Velocity: {}, Radius: { value: 0 } } }] }, "Radius.value of entity"],
])("a file that names the impossible is refused (%#)", (table, message) => {
  expect(() => createSimulation(table, script({}))).toThrow(message);
});
