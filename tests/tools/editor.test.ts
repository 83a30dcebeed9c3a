import { describe, expect, test } from "vitest";
import { snapshot } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { encloses } from "../../src/math/rect.ts";
import { KINDS } from "../../src/sim/kinds.ts";
import { areaOf } from "../../src/table/area.ts";
import { emptyTable } from "../../src/table/templates.ts";
import { overlapWarning } from "../../src/table/warnings.ts";
import { undoOrRedo } from "../../src/timeline/edit.ts";
import { Refusal } from "../../src/timeline/refusal.ts";
import { restart } from "../../src/timeline/restart.ts";
import { labelled, parseNumber } from "../../src/tools/common/fields.ts";
import { moved, resized, turned } from "../../src/tools/common/ghost.ts";
import { toggleComparison } from "../../src/tools/compare/sides.ts";
import { randomBall, randomObstacle, scatterAnew } from "../../src/tools/editor/random.ts";
import { changeSettings } from "../../src/tools/editor/settings.ts";
import { addThing, changeThing, handleOf, isBorder, removeThing } from "../../src/tools/editor/things.ts";
import { ball, box, builtIn, deepestInObstacle, run, wall } from "../helpers.ts";
import { goTo, open, playTicks, present, reloaded } from "../timeline/driver.ts";

const lab3 = () => open(builtIn("lab3"));
const area = (timeline) => areaOf(timeline.main.world);
const nth = ({ main: { world } }, kind, index) => handleOf(world, kind, KINDS[kind].entitiesOf(world).at(index));
const add = (timeline, kind, thing) => addThing(timeline, kind, thing);
const change = (timeline, kind, index, changes) => changeThing(timeline, nth(timeline, kind, index), changes);

describe("the ghost", () => {
  test.each([
    ["lab3", builtIn("lab3")],
    ["a unit box", emptyTable(1, 1)],
    ["a narrow table", emptyTable(5000, 30)],
  ])("stays on %s whatever is done to it", (_, table) => {
    const [random, room] = [seededRandom(1), area(open(table))];
    let ghost = turned(wall(0, 0, room.grid, 6 * room.grid), room);
    for (let i = 0; i < 2000; i++) {
      const [dx, dy] = [random(), random()].map((value) => Math.round(30 * value - 15) * room.grid);
      ghost = [moved(ghost, dx, dy, room), resized(ghost, dx, dy, room), turned(ghost, room)][i % 3];
      expect(encloses(room.inside, ghost) && ghost.right > ghost.left && ghost.bottom > ghost.top).toBe(true);
    }
  });

  test("comes back after two turns", () => {
    const [ghost, room] = [wall(100, 100, 160, 110), area(lab3())];
    expect(turned(ghost, room)).toEqual(wall(120, 80, 130, 140));
    expect(turned(turned(ghost, room), room)).toEqual(ghost);
  });

  test("keeps a typed place on the axis that is not moved", () => {
    expect(moved(wall(100, 103, 160, 111), 10, 0, area(lab3()))).toEqual(wall(110, 103, 170, 111));
    expect(resized(wall(103, 100, 161, 110), 0, 10, area(lab3()))).toEqual(wall(103, 100, 161, 120));
  });
});

test("a ball under a new wall moves to the nearest free spot, and keeps its velocity", () => {
  const timeline = open({ walls: box(200), balls: [ball(100, 108, 1, 2)] });
  add(timeline, "wall", wall(50, 90, 150, 110));
  const [{ x, y, vx, vy }] = present(timeline).balls;
  expect(Math.hypot(x - 100, y - 108)).toBeCloseTo(7, 0);
  expect([vx, vy, overlapWarning(present(timeline))]).toEqual([1, 2, undefined]);
});

test("a wall finds room for the thousand balls under it", () => {
  const timeline = open(builtIn("crowd"));
  add(timeline, "wall", wall(300, 300, 900, 600));
  expect([present(timeline).balls.length, overlapWarning(present(timeline))]).toEqual([10_000, undefined]);
});

test("a wall that leaves no room, is unsound or is there already is refused, and nothing changes", () => {
  const timeline = lab3();
  const before = present(timeline);
  expect(() => add(timeline, "wall", wall(60, 60, 350, 345))).toThrow("nowhere to go");
  expect(() => add(timeline, "wall", wall(90, 60, 80, 70))).toThrow("right (80) must be greater than left (90)");
  expect(() => add(timeline, "wall", before.walls[5])).toThrow("in that very place");
  expect(present(timeline)).toEqual(before);
  expect(() => undoOrRedo(timeline, "undo")).toThrow("Nothing to undo");
});

test("the border is the walls that were it on opening", () => {
  const timeline = open({ walls: [...box(200), wall(0, 0, 50, 50)] });
  add(timeline, "wall", wall(-30, -30, 230, -20));
  const roles = [0, 3, 4, 5].map((index) => isBorder(timeline.main.world, nth(timeline, "wall", index)));
  expect([roles, area(timeline).inside]).toEqual([
    [true, true, false, false],
    { left: 0, top: 0, right: 200, bottom: 200 },
  ]);
});

test("random obstacles and balls overlap nothing, until there is no room", () => {
  const [timeline, random] = [lab3(), seededRandom(2)];
  const { world } = timeline.main;
  expect(() => {
    for (let i = 0; i < 250; i++) {
      add(timeline, "wall", randomObstacle(world, wall(0, 0, 60, 10), area(timeline), random));
      add(timeline, "ball", randomBall(timeline, area(timeline), random));
    }
  }).toThrow(Refusal);
  expect(present(timeline).walls.length).toBeGreaterThan(20);
  expect(overlapWarning(present(timeline))).toBeUndefined();
});

test("every edit can be undone and redone, bit for bit", () => {
  const timeline = lab3();
  const edits = [
    () => add(timeline, "wall", wall(100, 80, 160, 90)),
    () => add(timeline, "pocket", { x: 300, y: 300, r: 25 }),
    () => add(timeline, "ball", ball(200, 200, 1, 1)),
    () => change(timeline, "ball", 0, ball(80, 80, 2, 1, 4, { mass: 3, color: "#123456" })),
    () => removeThing(timeline, nth(timeline, "ball", 0)),
    () => removeThing(timeline, nth(timeline, "wall", 4)),
    () => changeSettings(timeline, { maxSpeed: 5, drag: 0.01 }),
    () => scatterAnew(timeline, area(timeline), { count: 20, seed: 9 }),
    () => restart(timeline, "Restart"),
  ];
  for (const edit of edits) {
    const before = present(playTicks(timeline, 30));
    edit();
    const after = present(timeline);
    expect(after).not.toEqual(before);
    undoOrRedo(timeline, "undo");
    expect(present(timeline)).toEqual(before);
    undoOrRedo(timeline, "redo");
    expect(present(timeline)).toEqual(after);
  }
});

test("a restart keeps what was made in mid-run, and leaves the rest of the start alone", () => {
  const timeline = lab3();
  const start = present(timeline);
  playTicks(timeline, 100);
  change(timeline, "ball", 1, { color: "#123456" });
  expect(change(timeline, "ball", 2, { vx: 7 })).toContain("for this run");
  add(timeline, "ball", ball(70, 70, 0, 0, 2));
  change(timeline, "ball", -1, { vx: 3 });
  restart(timeline, "Restart");
  const balls = [...start.balls.with(1, { ...start.balls[1], color: "#123456" }), ball(70, 70, 3, 0, 2, { mass: 4 })];
  expect(present(timeline)).toEqual({ ...start, balls });
});

test("a new count or seed keeps the balls placed or changed by hand, also after a reload", () => {
  const first = playTicks(lab3(), 10);
  add(first, "ball", ball(70, 70, 0, 0, 2));
  change(first, "ball", 3, { color: "#123456" });
  const timeline = reloaded(first);
  for (const [changes, count] of [
    [{ seed: 5 }, 13],
    [{ count: 30 }, 30],
    [{ count: 2 }, 2],
  ]) {
    scatterAnew(timeline, area(timeline), changes);
    const { balls } = present(timeline);
    expect([balls.length, balls.filter(({ r, color }) => r === 2 || color).length]).toEqual([count, 2]);
  }
  expect(() => scatterAnew(timeline, area(timeline), { count: 1 })).toThrow("2 balls are not random ones");
});

test.each([
  ["the lab's table", builtIn("lab3")],
  [
    "a scatter in one corner",
    { walls: box(400), scatter: { count: 9, area: { left: 0, top: 0, right: 150, bottom: 150 } } },
  ],
])("a seed typed in the editor gives the balls that it gives in a file: %s", (_, table) => {
  const timeline = open(table);
  scatterAnew(timeline, area(timeline), { seed: 9 });
  expect(present(timeline)).toEqual(run({ ...table, scatter: { ...table.scatter, seed: 9 } }, 0));
});

describe("a number field", () => {
  test.each([
    [" 2.5 ", 2.5],
    ["−.5", -0.5],
    ["１２", 12],
    ["1e3", 1000],
    ["0,5", 0.5],
    ["-0,500", -0.5],
    ["1234,567", 1234.567],
    ["1.500", 1.5],
    ["1 000", 1000],
    ["1,500,000", 1.5e6],
    ["1,500.25", 1500.25],
    ["1.500,25", 1500.25],
  ])("reads %j", (text, value) => {
    expect(parseNumber("Width", text)).toBe(value);
  });

  test("says why 1,500 will not do", () => {
    expect(() => parseNumber("Width", "1,500")).toThrow('Width ("1,500") could mean 1500 or 1.5. Type one of those.');
  });

  test.each(["2,5,1", "1 00", "1,500,5", "0x10", "", "1e999"])("refuses %j", (text) => {
    expect(() => parseNumber("Width", text)).toThrow(`Width ("${text}") must be a number`);
  });

  test.each([
    ["Ball count", (timeline) => scatterAnew(timeline, area(timeline), { count: 5000 })],
    ["Ball count", (timeline) => scatterAnew(timeline, area(timeline), { count: 1.5 })],
    ["Max speed", (timeline) => changeSettings(timeline, { maxSpeed: -1 })],
    ["Radius", (timeline) => change(timeline, "ball", 0, { r: 0 })],
  ])("is called %s in a refusal", (label, commit) => {
    expect(() => labelled(label, () => commit(lab3()))).toThrow(new RegExp(`^${label} \\(`));
  });
});

test("a partition that is dragged, or typed, across a gas leaves every ball on its side", () => {
  const timeline = open({ walls: [...box(400, 300), wall(100, 0, 104, 300)], scatter: { count: 400, radius: [3, 4] } });
  const before = present(timeline).balls.map(({ x }) => x < 100);
  const partition = { kind: "wall", serial: 5 };
  for (const left of [120, 230, 60]) {
    changeThing(timeline, partition, { left, right: left + 4 });
    const { balls } = present(playTicks(timeline, 30));
    expect(balls.map(({ x }) => x < left)).toEqual(before);
  }
  const kept = present(timeline);
  expect(() => changeThing(timeline, partition, { left: 390, right: 394 })).toThrow("No room");
  expect(present(timeline)).toEqual(kept);
});

test("a rail moves the balls from under it, and survives an undo, a restart and a reload, as does gravity", () => {
  const timeline = playTicks(open({ walls: box(200), balls: [ball(100, 100)] }), 5);
  const rail = { x: 50, y: 50, x2: 150, y2: 150, r: 2, factor: 1.5 };
  addThing(timeline, "rail", rail);
  expect(deepestInObstacle(present(timeline))).toBe(0);
  changeSettings(timeline, { gravity: { x: 0, y: 0.2 }, restitution: 0.5 });
  const then = present(playTicks(timeline, 200));
  expect(present(reloaded(timeline))).toEqual(then);
  restart(timeline, "Restart");
  expect(present(timeline)).toMatchObject({ rails: [rail], gravity: { y: 0.2 }, restitution: 0.5 });
  undoOrRedo(timeline, "undo");
  expect(present(timeline)).toEqual(then);
});

test("a partition can be nudged into balls that lie in a row up to the far wall", () => {
  const balls = Array.from({ length: 9 }, (_, i) => ball(115 + 10 * i, 195));
  const timeline = open({ walls: [...box(200), wall(100, 0, 110, 200)], balls });
  changeThing(timeline, { kind: "wall", serial: 5 }, { left: 120, right: 130 });
  expect(present(timeline).balls.filter(({ x }) => x > 130)).toHaveLength(9);
  expect(overlapWarning(present(timeline))).toBeUndefined();
});

describe("a moving wall that is edited in mid-run", () => {
  const mover = { kind: "wall", serial: 1 };
  const moving = () => playTicks(open({ walls: [{ ...wall(0, 0, 10, 50), vx: 1 }] }), 200);
  const afterRestart = (timeline) => restart(timeline) && present(timeline).walls[0];

  test.each([
    ["its Right", { right: 230 }, wall(0, 0, 30, 50)],
    ["its Left", { left: 190 }, wall(0, 0, 20, 50)],
    ["a turn", wall(180, 20, 230, 30), wall(0, 0, 50, 10)],
    ["a move", wall(100, 70, 110, 120, 2), wall(0, 0, 10, 50, 2)],
  ])("starts where it did, at the size that %s gave it", (_, changes, start) => {
    const timeline = moving();
    changeThing(timeline, mover, changes, true);
    expect(afterRestart(timeline)).toEqual({ ...start, vx: 1 });
  });

  test("says that its place is for this run", () => {
    expect(changeThing(moving(), mover, { left: 100, right: 110 })).toBe("Changed a wall, for this run.");
    expect(changeThing(moving(), mover, { right: 230 })).toBe("Changed a wall.");
  });

  test.each([{ right: 230 }, { left: 205 }])("is as on the screen once it is stopped and given %j", (changes) => {
    const timeline = moving();
    changeThing(timeline, mover, { vx: 0 }, true);
    changeThing(timeline, mover, changes, true);
    expect(afterRestart(timeline)).toEqual({ ...wall(200, 0, 210, 50), ...changes });
  });
});

test("a setting that is typed in the past is the one that Restart keeps", () => {
  const timeline = playTicks(lab3(), 50);
  changeSettings(timeline, { gravity: { x: 0.1, y: 0.2 } });
  changeSettings(goTo(timeline, 0), { gravity: { y: 0.5 } });
  expect(present(reloaded(timeline)).gravity).toEqual({ x: 0.1, y: 0.5 });
  restart(timeline);
  expect(present(timeline).gravity).toEqual({ x: 0.1, y: 0.5 });
});

test.each([0, 20])("at tick %i, typing a wall's edges in turn shoves no ball with a shape in between", (tick) => {
  const timeline = playTicks(open({ walls: [...box(400), wall(50, 100, 70, 120)], balls: [ball(250, 110)] }), tick);
  const messages = Object.entries({ right: 320, left: 300, bottom: 320, top: 300 }).map(([edge, value]) =>
    changeThing(timeline, nth(timeline, "wall", 4), { [edge]: value }, true),
  );
  expect(messages[0]).toBe("Changed a wall. It moved a ball out of its way.");
  const expected = { walls: { 4: wall(300, 300, 320, 320) }, balls: [{ x: 250, y: 110 }] };
  expect(present(timeline)).toMatchObject(expected);
  expect(present(reloaded(timeline))).toMatchObject(expected);
  restart(timeline);
  expect(present(timeline)).toMatchObject(expected);
  undoOrRedo(timeline, "undo");
  expect(overlapWarning(present(timeline))).toBeUndefined();
});

test("each side of a comparison moves its own balls from under a new wall", () => {
  const timeline = lab3();
  toggleComparison(timeline);
  add(playTicks(timeline, 300), "wall", wall(70, 150, 340, 215));
  const sides = [present(timeline), snapshot(timeline.followers[0].world)];
  expect(sides.map((side) => [side.walls.length, deepestInObstacle(side)])).toEqual([
    [7, 0],
    [7, 0],
  ]);
  expect(sides[0].balls.filter(({ x }, i) => x === sides[1].balls[i].x)).toEqual([]);
});
