// Storage, files and addresses: bad input names its cause, and no work is lost.
import { expect, test } from "vitest";
import { ball, hash, json, someOf, text } from "../helpers.ts";
import { DESKTOP } from "./launch.mjs";
import { CANVAS_COLORS, fillStorage, poll, useBrowser } from "./page.ts";

const open = useBrowser();

async function ownTables(player) {
  await player.keys("t");
  await player.page.waitForSelector("#own-tables li");
  const names = await player.page
    .locator("#own-tables .own")
    .evaluateAll((cards) => cards.map((card) => card.lastChild.previousSibling.data));
  await player.keys("Escape");
  return names.sort();
}

test("opening a built-in table or a file never overwrites an own table", async () => {
  const player = await open("?paused");
  await player.keys("Enter");
  const mine = await player.snapshot();
  await player.keys("t");
  await player.press("Lab 3 The classic lab");
  await player.keys("o");
  await player.page.setInputFiles("#file", "tests/fixtures/mixed.json");
  await poll(() => player.page.textContent("#table-name")).toBe("mixed");
  await player.keys("o");
  expect(await ownTables(player)).toEqual(["Lab 3", "Lab 3 (2)", "mixed"]);
  await player.keys("t");
  await player.page.locator("#own-tables .own").last().click();
  await poll(player.snapshot).toEqual(mine);
});

test.each(someOf(["c", "m", "n", "m Control+z"], 3))(
  "going back past some edits, then %s, loses none from storage",
  async (keys) => {
    const player = await open("?paused");
    await player.step(10);
    await player.keys(`o*3 , ${keys}`);
    await player.reload();
    expect((await player.snapshot()).walls).toHaveLength(9);
  },
);

test("a crowd, too big to store ball by ball, comes back the same, with walls or without", async () => {
  const player = await open("?table=crowd&paused");
  const expectKept = async () => {
    const before = hash(await player.snapshot());
    await player.reload();
    expect(hash(await player.snapshot())).toBe(before);
  };
  await player.keys("Enter");
  await expectKept();
  await player.load({ balls: [ball(0, 0), ball(2000, 2000)] });
  for (const name of ["Panel", "Table settings"]) await player.press(name);
  await player.type("Ball count", 3000);
  await expectKept();
});

test("a save that failed is tried again on leaving", async () => {
  const player = await open("?paused");
  await player.page.evaluate(fillStorage);
  await player.keys("Enter");
  await player.page.waitForSelector("#unsaved");
  await player.page.evaluate(() => localStorage.clear());
  await player.go("?paused");
  expect((await player.snapshot()).walls).toHaveLength(7);
});

test("a half-built try comes back with the wall that is left in hand, on a legal place", async () => {
  const player = await open("?table=loophole-5");
  await player.keys("2 Enter");
  await player.reload();
  await player.keys("Enter");
  expect((await player.snapshot()).walls.slice(-2).map(({ factor }) => factor)).toEqual([1.5, 1]);
});

test("two tabs that change one table both keep their work", async () => {
  const first = await open("?paused");
  await first.keys("Enter");
  const second = await first.newTab("?paused");
  await second.keys("b");
  await first.page.bringToFront();
  await first.keys("o");
  await poll(first.message).toContain("saved as a copy");
  for (const [tab, counts] of [
    [first, [8, 12]],
    [second, [7, 13]],
  ]) {
    await tab.page.bringToFront();
    await tab.reload();
    const { walls, balls } = await tab.snapshot();
    expect([walls.length, balls.length]).toEqual(counts);
  }
});

test.each([
  ["full", `() => { ${fillStorage} }`],
  [
    "blocked",
    () => {
      const get = () => {
        throw new DOMException("", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
    },
  ],
])("with storage %s, the page says so and the game goes on", async (state, prepare) => {
  const player = await open("?paused", DESKTOP, `if (location.protocol === "http:") (${prepare})()`);
  await player.keys("Enter");
  await poll(player.message).toContain(`Browser storage is ${state}`);
  await player.keys(".");
  expect(await player.snapshot()).toMatchObject({ walls: { length: 7 }, stats: { ticks: 1 } });
});

test.each(
  someOf(
    [
      ["damaged", { run: 5 }],
      ["newer Carom", { version: 3 }],
      ["must be a number", { run: { start: { drag: "x" }, log: [], end: 0 } }],
    ],
    3,
  ),
)("a stored table that cannot be read is reported (%s), and left as it is", async (message, damage) => {
  const player = await open("?paused");
  await player.keys("Enter");
  await player.go("?table=gas&paused");
  await ownTables(player);
  const [spoilt] = await player.storedTables(damage);
  await player.go("?paused");
  expect(await player.message()).toContain(message);
  await player.keys("Enter");
  await poll(player.storedTables).toHaveLength(2);
  expect(await player.storedTables()).toContainEqual(spoilt);
});

test("address options apply, and bad ones name their cause", async () => {
  const player = await open("?table=gas&rules=lab&balls=7&seed=3&paused");
  expect(await player.snapshot()).toMatchObject({
    name: "Gas",
    rules: "lab",
    balls: { length: 7 },
    stats: { ticks: 0 },
  });
  for (const [address, message] of [
    ["?table=<b>x", 'no built-in table "<b>x"'],
    ["?table=crowd&balls=250001", "from 0 to 250,000"],
    ["?table=lab3&balls=5000", "do not fit"],
    ["?rules=fuzzy", '"lab" or "exact"'],
    ["?seed=-1", 'seed ("-1")'],
    ["#t=H4sIAAAA", "damaged or cut short"],
  ]) {
    await player.go(address);
    expect([await player.message(), (await player.snapshot()).name]).toEqual([
      expect.stringContaining(message),
      "Lab 3",
    ]);
  }
});

test("a dropped file opens; a bad one leaves the table as it is", async () => {
  const player = await open("?paused");
  await player.dropFile("one.txt", "1\r\n0.5 0.75 0 0 0.1 1 255 200 0\r\n");
  await poll(() => player.page.textContent("#table-name")).toBe("one");
  expect(await player.colorAt(0.5, 0.25)).toBe(0xffc800 & CANVAS_COLORS);
  await player.dropFile("bad.json", '{"drag": 2}');
  await poll(player.message).toBe("Cannot open bad.json: drag (2) must be from 0 to 1.");
  expect((await player.snapshot()).name).toBe("one");
});

test("a table too big for a link offers the file", async () => {
  const player = await open("?table=crowd&paused");
  for (const name of ["Panel", "Share and export", "Copy link"]) await player.press(name);
  await poll(player.message).toMatch(/too big for a link.*Download file/);
});

// Never change the files in tests/fixtures/v1: they stand for what users have saved.
test("what version 1 saved opens whole: a table, a puzzle, a link and browser storage", async () => {
  const [table, puzzle] = ["table", "puzzle"].map((name) => ({
    ...json(`tests/fixtures/v1/${name}.json`),
    version: 2,
  }));
  const player = await open(`?paused${text("tests/fixtures/v1/link.txt").trim()}`);
  expect(await player.snapshot()).toMatchObject(table);
  for (const saved of [table, puzzle]) {
    await player.load({ ...saved, version: 1 });
    expect(await player.snapshot()).toMatchObject(saved);
  }
  await player.step(1000);
  expect((await player.snapshot()).stats.outcome).toBe("won");

  await player.page.evaluate((dump) => Object.assign(localStorage, dump), json("tests/fixtures/v1/storage.json"));
  await player.go("");
  expect(await player.snapshot()).toMatchObject(table);
  expect(await player.page.getAttribute("[data-command=mute]", "aria-pressed")).toBe("true");
  await player.keys("l");
  expect(await player.page.textContent("#chapters .solved")).toContain("★★★");
  await player.press("About turn");
  const attempt = await player.snapshot();
  expect(attempt.walls).toHaveLength(attempt.puzzle.fixedWalls + 1);
});

test("what version 1.1 saved opens whole: the new physics, a run of Fence by link and from storage, and stars", async () => {
  const [table, end] = ["table", "fence-end"].map((name) => ({
    ...json(`tests/fixtures/v1.1/${name}.json`),
    version: 2,
  }));
  const player = await open(`?paused${text("tests/fixtures/v1.1/fence-link.txt").trim()}`);
  await player.step(end.stats.ticks);
  expect(await player.snapshot()).toEqual(end);
  await player.load({ ...table, version: 1 });
  expect(await player.snapshot()).toEqual(table);
  await player.page.evaluate((dump) => Object.assign(localStorage, dump), json("tests/fixtures/v1.1/storage.json"));
  await player.go("?table=fence");
  expect(await player.snapshot()).toEqual(end);
  await player.keys("l");
  await poll(() => player.page.locator("#chapters .solved").allTextContents()).toEqual([
    "First bounce★★☆",
    "Shift up★★★",
  ]);
});
