import { describe, expect, test } from "vitest";
import { addTime, takeTick } from "../../src/game/clock.ts";
import { restart, toggleCompare, travel } from "../../src/game/edit.ts";
import { createGame } from "../../src/game/game.ts";
import { moved, resized, turned } from "../../src/game/ghost.ts";
import { BUDGET_BYTES, firstTick } from "../../src/game/history.ts";
import { Refusal } from "../../src/game/refusal.ts";
import { changeSettings, emptyTable, redeal, switchRules } from "../../src/game/setup.ts";
import {
  addRandomBall,
  addThing,
  changeThing,
  dropObstacle,
  removeThing,
  removeUnderGhost,
} from "../../src/game/things.ts";
import { dueWorlds, seek } from "../../src/game/time.ts";
import { snapshot, step } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { encloses } from "../../src/math/rect.ts";
import { ballsOf, wallsOf } from "../../src/sim/world.ts";
import { checkTable } from "../../src/table/check.ts";
import { overlapWarning } from "../../src/table/overlaps.ts";
import { ball, box, builtIn, run, wall } from "../helpers.ts";

const lab3 = () => createGame(builtIn("lab3"));
const now = (game) => snapshot(game.world);

function play(game, ticks, afterTick = () => {}) {
  for (const world of dueWorlds(game, () => ticks-- > 0, afterTick)) step(world);
}

describe("the ghost", () => {
  test.each([
    ["lab3", builtIn("lab3")],
    ["a unit box", emptyTable(1, 1)],
    ["a narrow table", emptyTable(5000, 30)],
  ])("stays on %s whatever is done to it", (_, table) => {
    const random = seededRandom(1);
    let { ghost, area } = createGame(table);
    for (let i = 0; i < 2000; i++) {
      const [dx, dy] = [random(), random()].map((value) => Math.round(30 * value - 15) * area.grid);
      ghost = [moved(ghost, dx, dy, area), resized(ghost, dx, dy, area), turned(ghost, area)][i % 3];
      expect(encloses(area.inside, ghost) && ghost.right > ghost.left && ghost.bottom > ghost.top).toBe(true);
    }
  });

  test("comes back after two turns", () => {
    const { ghost, area } = lab3();
    expect(turned(ghost, area).bottom - turned(ghost, area).top).toBe(ghost.right - ghost.left);
    expect(turned(turned(ghost, area), area)).toEqual(ghost);
  });
});

test("a ball under a new wall moves to the nearest free spot, and keeps its velocity", () => {
  const game = createGame(checkTable({ walls: box(200), balls: [ball(100, 108, 1, 2)] }));
  addThing(game, "wall", wall(50, 90, 150, 110));
  const [{ x, y, vx, vy }] = now(game).balls;
  expect(Math.hypot(x - 100, y - 108)).toBeCloseTo(7, 0);
  expect([vx, vy, overlapWarning(now(game))]).toEqual([1, 2, undefined]);
});

test("a wall finds room for the thousand balls under it", () => {
  const game = createGame(builtIn("crowd"));
  addThing(game, "wall", wall(300, 300, 900, 600));
  expect([now(game).balls.length, overlapWarning(now(game))]).toEqual([10_000, undefined]);
});

test("a wall that leaves no room is refused, and nothing changes", () => {
  const game = lab3();
  const before = now(game);
  expect(() => addThing(game, "wall", wall(60, 60, 350, 345))).toThrow("nowhere to go");
  expect(() => addThing(game, "wall", wall(90, 60, 80, 70))).toThrow("right (80) must be greater than left (90)");
  expect(now(game)).toEqual(before);
  expect(() => travel(game, "undo")).toThrow("Nothing to undo");
});

test("remove takes the topmost obstacle, and never the border", () => {
  const game = createGame(checkTable({ walls: [...box(200), wall(0, 0, 50, 50), wall(10, 10, 60, 60, 1.5)] }));
  game.ghost = wall(-10, -10, 30, 30);
  removeUnderGhost(game);
  expect(now(game).walls).toEqual([...box(200), wall(0, 0, 50, 50)]);
  removeUnderGhost(game);
  expect(() => removeUnderGhost(game)).toThrow(Refusal);
  expect(now(game).walls).toEqual(box(200));
});

test("random obstacles and balls overlap nothing, until there is no room", () => {
  const [game, random] = [lab3(), seededRandom(2)];
  expect(() => {
    for (let i = 0; i < 500; i++) [dropObstacle, addRandomBall][i % 2](game, random);
  }).toThrow(Refusal);
  expect(now(game).walls.length).toBeGreaterThan(20);
  expect(overlapWarning(now(game))).toBeUndefined();
});

test("every edit can be undone and redone, bit for bit", () => {
  const game = lab3();
  const firstBall = () => ({ kind: "ball", entity: ballsOf(game.world)[0] });
  const edits = [
    () => addThing(game, "wall", game.ghost),
    () => addThing(game, "pocket", { x: 300, y: 300, r: 25 }),
    () => addRandomBall(game, seededRandom(1)),
    () => changeThing(game, firstBall(), ball(80, 80, 2, 1, 4, { mass: 3, color: "#123456" })),
    () => removeThing(game, firstBall()),
    () => removeThing(game, { kind: "wall", entity: wallsOf(game.world)[4] }),
    () => switchRules(game),
    () => changeSettings(game, { name: "Mine", drag: 0.01 }),
    () => redeal(game, 20, 9),
    () => restart(game),
  ];
  for (const edit of edits) {
    play(game, 30);
    const before = now(game);
    edit();
    const after = now(game);
    expect(after).not.toEqual(before);
    travel(game, "undo");
    expect(now(game)).toEqual(before);
    travel(game, "redo");
    expect(now(game)).toEqual(after);
  }
});

test("restart keeps the player's obstacles, and brings the balls back", () => {
  const game = lab3();
  const start = now(game);
  play(game, 100);
  addThing(game, "wall", wall(60, 60, 62, 62));
  restart(game);
  expect(now(game)).toEqual({ ...start, walls: [...start.walls, wall(60, 60, 62, 62)] });
});

test("restart keeps even the obstacles that a rewind has left behind", () => {
  const game = lab3();
  play(game, 100);
  addThing(game, "wall", wall(60, 60, 62, 62));
  seek(game, 0);
  restart(game);
  expect(now(game).walls).toHaveLength(7);
});

test.each(["lab", "exact"])("going back under %s rules gives each earlier state, across edits", (rules) => {
  const game = createGame({ ...builtIn("lab3"), rules, pockets: [{ x: 300, y: 100, r: 12 }] });
  const random = seededRandom(3);
  const states = [now(game)];
  for (const edit of [dropObstacle, addRandomBall, switchRules, dropObstacle]) {
    play(game, 170, () => states.push(now(game)));
    edit(game, random);
    states[states.length - 1] = now(game);
  }
  for (const tick of [679, 0, 680, 169, 170, 171, 339, 511, 240, 1]) {
    seek(game, tick);
    expect(now(game)).toEqual(states[tick]);
  }
  play(game, 679);
  expect(now(game)).toEqual(states[680]);
});

test("the history keeps within its budget by forgetting the oldest states", () => {
  const game = createGame(checkTable({ walls: box(5000), scatter: { count: 50_000, radius: [2, 3] } }));
  for (let i = 0; i < 20; i++) {
    play(game, 1);
    switchRules(game);
  }
  const bytes = (holders) => holders.reduce((sum, { state }) => sum + (state?.table.balls.byteLength ?? 0), 0);
  for (const holders of [game.history.kept, game.history.undo])
    expect(bytes(holders)).toBeLessThanOrEqual(BUDGET_BYTES);
  expect(firstTick(game.history)).toBeGreaterThan(0);
  seek(game, 0);
  expect(game.world.stats.ticks).toBe(firstTick(game.history));
});

test("a comparison runs both rules from one state, and shares edits and rewinds", () => {
  const game = lab3();
  play(game, 20);
  toggleCompare(game);
  const start = now(game);
  play(game, 50);
  addThing(game, "wall", game.ghost);
  expect(snapshot(game.twin).walls).toEqual([...start.walls, game.ghost]);
  seek(game, 60);
  expect([now(game), snapshot(game.twin)]).toEqual([run(start, 40), run({ ...start, rules: "exact" }, 40)]);
  seek(game, 19);
  expect(snapshot(game.twin).balls).toEqual(now(game).balls);
});

describe("the clock", () => {
  function ticksIn(frames, speed = 1) {
    const clock = { owed: 0, speed };
    let ticks = 0;
    for (const ms of frames) for (addTime(clock, ms, 30); takeTick(clock); ) ticks++;
    return ticks;
  }

  test.each([30, 60, 144, 240])("keeps one pace at %d Hz", (hertz) => {
    const tenSeconds = Array(10 * hertz).fill(1000 / hertz);
    expect([1 / 8, 1, 8].map((speed) => ticksIn(tenSeconds, speed))).toEqual([41, 333, 2666]);
  });

  test("does not make up for a hidden tab", () => {
    expect(ticksIn([60_000])).toBe(3);
  });
});
