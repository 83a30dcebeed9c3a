import { describe, expect, test } from "vitest";
import { createSimulation, step } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { makePuzzle, recipeOf } from "../../src/modes/editor/makePuzzle.ts";
import { createAttempt, placeFromStock, takeBack } from "../../src/modes/puzzle/attempt.ts";
import {
  ghostChangesPath,
  isLegal as isGhostLegal,
  jumpGhost,
  parkGhost,
  planWithGhost,
} from "../../src/modes/puzzle/plan.ts";
import { openInEditor, solutionWarning, whyIllegal } from "../../src/modes/puzzle/stock.ts";
import { eventsOf } from "../../src/sim/events.ts";
import { areaOf } from "../../src/table/area.ts";
import { checkTable } from "../../src/table/check.ts";
import { ball, box, json, namesIn, puzzle, wall } from "../helpers.ts";
import { open, present, reloaded } from "../timeline/driver.ts";

const NAMES = namesIn("assets/puzzles");
const solution = (name) => checkTable({ walls: json(`tests/solutions/${name}.json`) }).walls;

const withWalls = (table, walls) => ({
  ...table,
  walls: [...table.walls, ...walls],
  puzzle: { ...table.puzzle, fixedWalls: table.walls.length },
});
const insides = new WeakMap();
const insideOf = (table) => insides.get(table) ?? insides.set(table, areaOf(createSimulation(table)).inside).get(table);
const isLegal = (table, walls) => !solutionWarning(withWalls(table, walls), insideOf(table));

function play(table, walls = [], onTick = () => {}) {
  const world = createSimulation(withWalls(table, walls));
  while (world.stats.outcome === "playing" && world.stats.ticks < 10_000) {
    step(world);
    onTick(world);
  }
  return world.stats;
}

function randomPlacement(table, random) {
  const [inside, { grid }] = [insideOf(table), table.puzzle];
  const pick = (min, max) => grid * Math.floor((min + random() * (max - min)) / grid);
  const walls = [];
  for (const { width, height, factor, count } of table.puzzle.stock) {
    for (const wanted = walls.length + count; walls.length < wanted; ) {
      const [x, y] = [pick(inside.left, inside.right), pick(inside.top, inside.bottom)];
      const [w, h] = random() < 0.5 ? [width, height] : [height, width];
      if (isLegal(table, [...walls, wall(x, y, x + w, y + h, factor)])) walls.push(wall(x, y, x + w, y + h, factor));
    }
  }
  return walls;
}

test("there are four chapters of at least four puzzles, each with a solution", () => {
  expect(namesIn("tests/solutions")).toEqual(NAMES);
  for (const chapter of ["bank", "gears", "traffic", "loophole"]) {
    expect(NAMES.filter((name) => name.startsWith(chapter)).length).toBeGreaterThanOrEqual(4);
  }
});

describe.each(NAMES)("%s", (name) => {
  const [table, walls] = [puzzle(name), solution(name)];

  test("is lost when left alone", () => {
    expect(play(table).outcome).toBe("lost");
  });

  test("has a legal solution that wins, and hits no corner", () => {
    const corners = [];
    const watch = (world) => corners.push(...eventsOf(world).filter(({ kind, nx, ny }) => kind === "wall" && nx && ny));
    expect(isLegal(table, walls)).toBe(true);
    expect(play(table, walls, watch).outcome).toBe("won");
    expect(corners).toEqual([]);
  });

  test("is also won by a neighbouring placement", () => {
    const { grid } = table.puzzle;
    const neighbours = walls.flatMap(({ left, top, right, bottom, factor }, i) =>
      [
        [grid, 0],
        [-grid, 0],
        [0, grid],
        [0, -grid],
      ].map(([x, y]) => walls.with(i, wall(left + x, top + y, right + x, bottom + y, factor))),
    );
    expect(neighbours.some((each) => isLegal(table, each) && play(table, each).outcome === "won")).toBe(true);
  });

  test("opens with the ghost on a legal place, off the path", () => {
    const attempt = createAttempt(open(table));
    parkGhost(attempt);
    expect(isGhostLegal(attempt)).toBe(true);
    expect(ghostChangesPath(attempt)).toBe(false);
  });
});

test.each(NAMES.filter((name) => !name.startsWith("bank")))("under one in 20 random placements wins %s", (name) => {
  const [table, random] = [puzzle(name), seededRandom(5)];
  const results = Array.from({ length: 400 }, () => play(table, randomPlacement(table, random)).outcome);
  expect(results.filter((outcome) => outcome === "won").length).toBeLessThan(20);
});

test.each(NAMES.filter((name) => name.startsWith("loophole")))("the exact rules close %s", (name) => {
  expect(play({ ...puzzle(name), rules: "exact" }, solution(name)).outcome).toBe("lost");
});

test.each([
  ["out of bounces", {}, { pockets: [{ x: 100, y: 20, r: 10 }] }],
  ["too fast for this pocket", { speed: [1, 2] }],
  ["too slow for this pocket", { speed: [4, 5] }],
  ["wrong pocket", { color: "#ff0000" }],
  ["out of time", {}, { balls: [ball(20, 100)] }],
  ["off the table", {}, { walls: [], balls: [ball(20, 100, -3)] }],
])("a loss says why: %s", (reason, pocket, more) => {
  const base = { walls: box(200), balls: [ball(20, 100, 3)], pockets: [{ x: 100, y: 100, r: 10, ...pocket }] };
  expect(play(checkTable({ ...base, puzzle: { stock: [], bounces: 2 }, ...more }))).toMatchObject({
    outcome: "lost",
    reason,
  });
});

test("a move must come from the stock, sit on the grid and cover nothing", () => {
  const stock = [{ width: 40, height: 20 }];
  const table = checkTable({
    walls: [...box(200), wall(100, 0, 120, 60)],
    balls: [ball(30, 30)],
    pockets: [{ x: 170, y: 170, r: 10 }],
    puzzle: { stock, bounces: 3 },
  });
  const why = (...args) => whyIllegal(table, wall(...args), insideOf(table));
  expect([why(40, 100, 80, 120), why(40, 100, 60, 140)]).toEqual([undefined, undefined]);
  expect(why(40, 100, 80, 120, 1.5)).toContain("stock");
  expect(why(41, 100, 81, 120)).toContain("grid");
  expect(why(200, 100, 240, 120)).toContain("on the table");
  expect(why(80, 20, 120, 40)).toContain("another");
  expect(why(20, 20, 60, 40)).toContain("ball");
  expect(why(160, 160, 200, 180)).toContain("pocket");
  expect(isLegal(table, [wall(40, 100, 80, 120), wall(40, 140, 80, 160)])).toBe(false);
});

describe("the preview", () => {
  const planned = (name) => {
    const attempt = createAttempt(open(puzzle(name)));
    [attempt.ghost] = solution(name);
    const before = present(attempt.timeline);
    const events = planWithGhost(attempt)[0].points.flatMap(({ event }) => event?.kind ?? []);
    expect(present(attempt.timeline)).toEqual(before);
    return events;
  };

  test("shows the whole path in the first chapter", () => {
    expect(planned("bank-3")).toEqual(["wall", "wall", "wall", "pocket"]);
  });

  test("later stops one bounce after the ghost", () => {
    expect(planned("gears-3")).toEqual(["wall", "wall", "wall"]);
    expect(play(puzzle("gears-3"), solution("gears-3")).wallBounces).toBe(5);
  });
});

test("the ghost jumps to legal places that change the path", () => {
  const attempt = createAttempt(open(puzzle("bank-1")));
  const places = new Set();
  for (let jump = 0; jump < 4; jump++) {
    jumpGhost(attempt, 1);
    expect(isGhostLegal(attempt)).toBe(true);
    places.add(JSON.stringify(planWithGhost(attempt)));
  }
  expect(places.size).toBe(4);
});

const ownTable = () => open({ walls: box(400), balls: [ball(20, 200, 3)], pockets: [{ x: 300, y: 300, r: 9 }] });

test("a player's own table becomes a puzzle, whose walls can be placed and taken back", () => {
  const timeline = ownTable();
  makePuzzle(timeline, { plain: 1, red: 0, blue: 0, bounces: 3 }, wall(0, 0, 60, 10), 10);
  const attempt = createAttempt(timeline);
  placeFromStock(attempt);
  expect(() => placeFromStock(attempt)).toThrow("stock");
  takeBack(attempt, attempt.ghost);
  expect(() => takeBack(attempt, attempt.ghost)).toThrow("no wall");
  expect(present(timeline)).toMatchObject({ puzzle: { bounces: 3, fixedWalls: 4 }, walls: box(400) });
});

test.each(["gears-4", "loophole-5"])(
  "%s, opened in the editor, reloaded and made a puzzle again, is the same",
  (name) => {
    const first = open(puzzle(name));
    const before = present(first);
    openInEditor(first);
    const timeline = reloaded(first);
    expect(present(timeline).puzzle).toBeUndefined();
    makePuzzle(timeline, recipeOf(timeline.main.world.settings.puzzleDraft), wall(0, 0, 1, 1), 1);
    const sorted = (table) => ({
      ...table,
      puzzle: { ...table.puzzle, stock: table.puzzle.stock.toSorted((a, b) => a.factor - b.factor) },
    });
    expect(sorted(present(timeline))).toEqual(sorted(before));
  },
);
