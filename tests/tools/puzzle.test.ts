import { describe, expect, test } from "vitest";
import { ALL_GAMES } from "../../src/allGames.ts";
import { checkFullTable, generatedTable } from "../../src/builtIn.ts";
import { createSimulation, parseTable, step } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { height, width } from "../../src/math/rect.ts";
import { eventsOf } from "../../src/sim/events.ts";
import { isRail } from "../../src/sim/obstacles.ts";
import { areaOf } from "../../src/table/area.ts";
import { kindOf } from "../../src/tools/common/ghost.ts";
import { makePuzzle, puzzleDraftIn, recipeOf } from "../../src/tools/editor/makePuzzle.ts";
import { createAttempt, placeFromStock, takeBack } from "../../src/tools/puzzle/attempt.ts";
import { starsFor } from "../../src/tools/puzzle/chapters.ts";
import { puzzleActions } from "../../src/tools/puzzle/controls.ts";
import { withDate } from "../../src/tools/puzzle/index.ts";
import {
  ghostChangesPath,
  isLegal as isGhostLegal,
  jumpGhost,
  parkGhost,
  planWithGhost,
} from "../../src/tools/puzzle/plan.ts";
import { lossOf } from "../../src/tools/puzzle/result.ts";
import { nextWalls, solve } from "../../src/tools/puzzle/solve.ts";
import { openInEditor, solutionWarning, whyIllegal } from "../../src/tools/puzzle/stock.ts";
import { withStoredWalls } from "../../src/tools/puzzle/stored.ts";
import { createPlayer, hastened } from "../../src/tools/puzzle/trial.ts";
import { ball, box, hash, json, namesIn, puzzle, someOf, text, wall } from "../helpers.ts";
import { open, present, reloaded } from "../timeline/driver.ts";

const NAMES = namesIn("assets/puzzles");
const solution = (name) => checkFullTable({ walls: json(`tests/solutions/${name}.json`) }).walls;

const released = (name) => parseTable(text(`tests/fixtures/puzzles-1.0/${name}.json`));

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

const finish = (work) => {
  for (let next = work.next(); ; next = work.next()) if (next.done) return next.value;
};

/** The share of tries that win, of up to three walls that are each put somewhere on the path as it then is. */
function blindLuck(table, tries) {
  const [player, random] = [createPlayer(hastened(table)), seededRandom(5)];
  const optionsAfter = (walls) =>
    nextWalls({ table, inside: insideOf(table) }, walls, finish(player(walls, true)).legs);
  const pick = (options) => options.slice(Math.floor(random() * options.length)).slice(0, 1);
  const firsts = optionsAfter([]);
  let wins = 0;
  for (let round = 0; round < tries / 10; round++) {
    const walls = pick(firsts);
    if (round % 3 === 2) walls.push(...pick(optionsAfter(walls)));
    const lasts = optionsAfter(walls);
    for (let i = 0; i < 10; i++) wins += finish(player([...walls, ...pick(lasts)])).won;
  }
  return wins / tries;
}

test("there are five chapters of at least four puzzles, each with a solution", () => {
  expect(namesIn("tests/solutions")).toEqual(NAMES);
  for (const chapter of ["bank", "gears", "traffic", "gravity", "loophole"]) {
    expect(NAMES.filter((name) => name.startsWith(chapter)).length).toBeGreaterThanOrEqual(4);
  }
});

test.each(someOf(NAMES, 4))("%s has the par that the solver finds", (name) => {
  const table = puzzle(name);
  const found = finish(solve(table));
  expect([found.length, isLegal(table, found), play(table, found).outcome]).toEqual([table.puzzle.par, true, "won"]);
});

describe.each(NAMES)("%s", (name) => {
  const [table, walls] = [puzzle(name), solution(name)];

  test("is lost when left alone", () => {
    expect(play(table).outcome).toBe("lost");
  });

  test("has a solution at par, and more stock than that", () => {
    expect(walls.length).toBe(table.puzzle.par);
    expect(table.puzzle.stock.reduce((sum, { count }) => sum + count, 0)).toBeGreaterThan(table.puzzle.par);
  });

  test("has a legal solution that wins, and hits no corner", () => {
    const corners = [];
    const watch = (world) =>
      corners.push(
        ...eventsOf(world).filter(({ kind, other, nx, ny }) => kind === "wall" && nx && ny && !isRail(world, other)),
      );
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

test.each(
  someOf(
    NAMES.filter((name) => !name.startsWith("bank")),
    4,
  ),
)("%s needs two walls, and under 1 in 100 blind tries wins it", (name) => {
  expect(puzzle(name).puzzle.par).toBeGreaterThanOrEqual(2);
  expect(blindLuck(puzzle(name), 300)).toBeLessThan(0.01);
});

describe("the daily puzzle", () => {
  test.each([
    ["2026-12-26", "e0a184e3da1f6700"],
    ["2027-01-15", "0a553a1b0edfc32e"],
    ["2028-02-29", "d5ada6130022902c"],
  ])("of %s is the same in every release", (date, pinned) => {
    expect(hash({ ...generatedTable(`daily-${date}`, ALL_GAMES), version: 1 })).toBe(pinned);
  });

  test.each(
    someOf(
      ["daily-2027-01-01", "daily-2027-01-02", "daily-2027-01-03", "practice-0", "daily-2031-07-04", "practice-77"],
      3,
    ),
  )("%s takes two walls, and no luck", (name) => {
    const table = generatedTable(name, ALL_GAMES);
    const walls = finish(solve(table));
    expect([walls.length, isLegal(table, walls), play(table, walls).outcome]).toEqual([2, true, "won"]);
    expect(blindLuck(table, 1000)).toBeLessThan(0.01);
  });

  test("goes by the player's calendar, and takes only real dates", () => {
    expect([0, 23].map((hour) => withDate("daily", new Date(2027, 0, 15, hour, 30)))).toEqual([
      "daily-2027-01-15",
      "daily-2027-01-15",
    ]);
    for (const name of ["daily-2027-02-30", "daily-27-1-5", "daily-"])
      expect(() => generatedTable(name, ALL_GAMES)).toThrow("by its date");
  });
});

test("the solver gives up on a sealed pocket, and sets the player's own walls aside", () => {
  const sealed = { ...puzzle("loophole-1"), rules: "exact" };
  expect(finish(solve(sealed, 20_000))).toBeUndefined();
  expect(finish(solve(withWalls(puzzle("bank-1"), [wall(100, 160, 180, 180)])))).toHaveLength(1);
});

test.each(NAMES.filter((name) => !name.startsWith("gravity")))(
  "a try at %s that version 1 stored opens with all its walls",
  (name) => {
    const old = released(`${name}-solved`).walls.slice(released(name).walls.length);
    const walls = withStoredWalls(puzzle(name), old).walls.slice(puzzle(name).walls.length);
    expect([walls.map(({ factor }) => factor), isLegal(puzzle(name), walls)]).toEqual([
      old.map(({ factor }) => factor),
      true,
    ]);
    if (isLegal(puzzle(name), old)) expect(walls).toEqual(old);
  },
);

test("stars go by par", () => {
  expect([undefined, 1, 2, 3, 4, 9].map((walls) => starsFor(walls, 2))).toEqual([0, 3, 3, 2, 1, 1]);
});

test("a table that has stopped is known to be lost long before the time is out", () => {
  const table = released("traffic-3");
  let stuckAt;
  const stats = play(table, [wall(100, 220, 180, 240)], (world) => {
    if (lossOf(world)) stuckAt ??= [world.stats.ticks < 300, lossOf(world)];
  });
  expect([stuckAt, stats.reason, stats.ticks]).toEqual([[true, "Nothing moves any more"], "out of time", 3000]);
});

test.each([
  ["sliding", { x: 50, y: 150, x2: 50, y2: 250, r: 5, vx: 1 }],
  ["turning", { x: 85, y: 300, x2: 85 - 130 * Math.sin(0.5), y2: 300 - 130 * Math.cos(0.5), r: 5, spin: 0.01 }],
])("a ball that waits for a %s rail is not stuck, and the solver's quick trial wins too", (_, rail) => {
  const pockets = [{ x: 300, y: 200, r: 20 }];
  const table = checkFullTable({
    walls: box(400),
    rails: [rail],
    balls: [ball(100, 200, 0, 0, 10)],
    pockets,
    puzzle: { stock: [], bounces: 4, ticks: 192 },
  });
  const losses = new Set();
  expect([play(table, [], (world) => losses.add(lossOf(world))).outcome, ...losses]).toEqual(["won", undefined]);
  expect(finish(createPlayer(hastened(table))([])).won).toBe(true);
});

test.each([
  ["Nothing moves", ball(20, 200)],
  ["with no wall", ball(20, 300, 3)],
])("Make puzzle refuses a table: %s", (message, only) => {
  const timeline = open({ walls: box(400), balls: [only], pockets: [{ x: 300, y: 300, r: 9 }] });
  expect(() => makePuzzle(timeline, recipeOf(), wall(0, 0, 60, 10), 10)).toThrow(message);
  expect(present(timeline).puzzle).toBeUndefined();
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
  expect(play(checkFullTable({ ...base, puzzle: { stock: [], bounces: 2 }, ...more }))).toMatchObject({
    outcome: "lost",
    reason,
  });
});

test("a move must come from the stock, sit on the grid and cover nothing", () => {
  const stock = [{ width: 40, height: 20 }];
  const table = checkFullTable({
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
    const attempt = createAttempt(open(released(name)));
    attempt.ghost = released(`${name}-solved`).walls.at(-1);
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
    expect(play(released("gears-3"), released("gears-3-solved").walls.slice(-1)).wallBounces).toBe(5);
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
    makePuzzle(timeline, recipeOf(puzzleDraftIn(timeline)), wall(0, 0, 1, 1), 1);
    const sorted = (table) => ({
      ...table,
      puzzle: { ...table.puzzle, par: undefined, stock: table.puzzle.stock.toSorted((a, b) => a.factor - b.factor) },
    });
    expect(sorted(present(timeline))).toEqual(sorted(before));
  },
);

test.each([...someOf(NAMES, 5), "daily-2027-01-02"])("the hinted solution of %s wins, by Enter and Space", (name) => {
  const table = generatedTable(name, ALL_GAMES) ?? puzzle(name);
  const timeline = open(table);
  const attempt = createAttempt(timeline);
  parkGhost(attempt);
  const element = { clientWidth: 800, clientHeight: 600 };
  const view = { timeline, layers: [], panes: [{ element }], camera: { x: 0, y: 0, zoom: 1 } };
  const keys = puzzleActions({ view, announce() {} }, attempt);
  const walls = finish(solve(table));
  for (const wanted of walls) {
    const has = (size) => Math.abs(size(attempt.ghost) - size(wanted)) < 1e-9;
    for (let tries = 0; tries < 20 && !(has(width) && has(height) && has(({ factor }) => factor)); tries++) {
      if (tries % 2 === 0) keys[kindOf(wanted.factor)]();
      else keys.turn();
    }
    for (let presses = 0; presses < 200; presses++) {
      const [dx, dy] = [wanted.left - attempt.ghost.left, wanted.top - attempt.ghost.top];
      if (dx || dy) keys.move(dx ? (dx > 0 ? "ArrowRight" : "ArrowLeft") : dy > 0 ? "ArrowDown" : "ArrowUp");
    }
    keys.place();
  }
  keys.run();
  const start = present(timeline);
  expect(start.walls.slice(table.walls.length)).toMatchObject(walls);
  expect(play(table, start.walls.slice(table.walls.length)).outcome).toBe("won");
});
