// What the user has made is never lost, whatever else they do.
import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { encodeLink } from "../../src/table/link.ts";
import { ball, box, builtIn, hash, puzzle, run, someOf, wall } from "../helpers.ts";
import { DESKTOP, PHONE } from "./launch.mjs";
import { failWrites, fillStorage, poll, useBrowser } from "./page.ts";

const open = useBrowser();
const walls = async (player) => (await player.snapshot()).walls;

test("comparing and renaming while rewound keep the later walls, and an edit there says that it drops them", async () => {
  const player = await open("?paused");
  await player.step(10);
  await player.keys("o*3 ,*4 c");
  for (const name of ["Panel", "Table settings"]) await player.press(name);
  await player.type("Name", "Mine");
  await player.step(4);
  expect(await player.snapshot()).toMatchObject({ name: "Mine", walls: { length: 9 } });
  await player.keys(", o");
  expect([await player.message(), (await walls(player)).length]).toEqual([expect.stringContaining("dropped; Undo"), 7]);
  await player.keys("Control+z .");
  expect(await walls(player)).toHaveLength(9);
});

test("a ball added in mid-run survives a restart and a reload, and a crowd comes back at its very tick", async () => {
  const player = await open("?table=crowd&paused");
  await player.step(3);
  await player.keys("b");
  await player.step(2);
  const before = hash(await player.snapshot());
  await player.reload();
  expect(hash(await player.snapshot())).toBe(before);
  await player.keys("n");
  expect((await player.snapshot()).balls.slice(0, -1)).toEqual(run(builtIn("crowd"), 0).balls);
});

test("a crowd that version 1.0.0 stored by its seed opens", async () => {
  const { walls: border, scatter } = builtIn("crowd");
  const start = run(builtIn("crowd"), 0);
  const origin = {
    walls: border,
    balls: [],
    pockets: [],
    area: wall(border[0].left, border[0].top, border[1].right, border[1].bottom),
  };
  const record = {
    version: 1,
    revision: "1",
    savedAt: 1,
    paused: true,
    table: { ...start, balls: [] },
    listed: 0,
    scatter,
    origin,
  };
  const player = await open("?table=gas&paused");
  await player.page.evaluate((text) => localStorage.setItem("carom:table:1", text), JSON.stringify(record));
  await player.keys("t");
  await player.press(/^Crowd 4 walls, 10,000 balls/);
  await poll(async () => hash(await player.snapshot())).toBe(hash(start));
});

test("a table opened from a file, and a game of billiards, are there after a reload", async () => {
  const player = await open("?paused");
  await player.page.setInputFiles("#file", "tests/fixtures/mixed.json");
  await poll(() => player.page.textContent("#table-name")).toBe("mixed");
  const expectKept = async () => {
    const before = await player.snapshot();
    await player.reload();
    expect(await player.snapshot()).toEqual(before);
  };
  await expectKept();
  await player.go("?table=billiards&paused");
  await player.keys("Enter");
  await player.step(1500);
  await expectKept();
  expect((await player.snapshot()).cue.shots).toBe(1);
});

test("with storage full the table is marked, and opening another asks first and offers the file", async () => {
  const player = await open("?paused");
  await player.page.evaluate(fillStorage);
  await player.keys("Enter");
  await player.page.waitForSelector("#unsaved");
  expect(await player.page.textContent("#saved")).toBe("");
  const mine = await player.snapshot();
  await player.keys("t Tab Enter");
  await player.page.waitForSelector("#leaving");
  expect(await player.accessibilityFaults()).toEqual([]);
  await player.keys("Escape");
  expect(await player.snapshot()).toEqual(mine);
  await player.keys("Escape t Tab Enter");
  expect(parseTable(await player.download("Download it, then open"))).toEqual(mine);
  await poll(() => player.page.textContent("#table-name")).toBe("Billiards");
  expect(await player.page.isVisible("#unsaved")).toBe(false);
});

test("a puzzle's recipe is in the form after a reload", async () => {
  const player = await open("?paused");
  await player.keys("p");
  for (const name of ["Panel", "Table settings"]) await player.press(name);
  await player.type("Red walls", 2);
  await player.type("Bounces", 7);
  await player.press("Make puzzle");
  const { puzzle: made } = await player.snapshot();
  await player.reload();
  for (const name of ["Panel", "Open in the editor", "Table settings"]) await player.press(name);
  expect(await Promise.all(["red", "bounces"].map((name) => player.page.inputValue(`[name=${name}]`)))).toEqual([
    "2",
    "7",
  ]);
  await player.press("Make puzzle");
  expect((await player.snapshot()).puzzle).toEqual(made);
});

test("a double click does not delete a table, and a deletion can be undone", async () => {
  const player = await open("?paused");
  await player.keys("Enter");
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
  await player.keys("t");
  await player.page.getByRole("button", { name: "Delete" }).dblclick();
  expect(await player.storedTables()).toHaveLength(1);
  await player.press("Really?");
  await poll(player.storedTables).toHaveLength(0);
  await player.press("Undo");
  await poll(player.storedTables).toHaveLength(1);
  await player.reload();
  expect([await player.storedTables(), await walls(player)]).toMatchObject([{ length: 1 }, { length: 7 }]);
});

test("a shared puzzle that is played twice is stored once", async () => {
  const link = `#${await encodeLink(puzzle("loophole-5"))}`;
  const player = await open(link);
  await player.keys("Enter");
  await player.go(link);
  await player.keys("Enter");
  expect([await player.storedTables(), await walls(player)]).toMatchObject([
    { length: 1 },
    { length: puzzle("loophole-5").walls.length + 2 },
  ]);
});

test.each([
  ["mouse", DESKTOP],
  ["touch", PHONE],
])("by %s, a number typed for one wall goes to that wall when another is tapped", async (_, device) => {
  const player = await open("?paused", device);
  await player.load({ walls: [...box(400), wall(50, 50, 150, 100), wall(250, 250, 350, 300)], balls: [ball(20, 20)] });
  await player.tap(100, 75);
  await player.page.getByLabel("Speed factor").fill("1.25");
  await player.tap(300, 275);
  expect((await walls(player)).slice(4).map(({ factor }) => factor)).toEqual([1.25, 1]);
  expect(await player.page.getByLabel("Speed factor").inputValue()).toBe("1");
});

async function withSettings(address) {
  const player = await open(address);
  for (const name of ["Panel", "Table settings"]) await player.press(name);
  return player;
}

test("Saved shows once the write has landed, and the browser is asked to keep it", async () => {
  const player = await open("?paused", DESKTOP, () => {
    Object.assign(navigator.storage ?? {}, { persist: async () => Object.assign(window, { hasAsked: true }) });
  });
  await player.keys("Enter");
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
  expect(await player.page.evaluate(() => window.hasAsked)).toBe(true);
  // A transaction that is kept busy holds up the next write.
  await player.page.evaluate(async () => {
    const database = await new Promise(
      (done) => (indexedDB.open("carom-tables").onsuccess = ({ target }) => done(target.result)),
    );
    const store = database.transaction("tables", "readwrite").objectStore("tables");
    const keepBusy = () => window.isReleased || Object.assign(store.count(), { onsuccess: keepBusy });
    keepBusy();
  });
  await player.keys("o");
  expect(await player.page.textContent("#saved")).toBe("Saving…");
  await player.page.evaluate(() => Object.assign(window, { isReleased: true }) && 0);
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
});

test("a connection that has been closed is opened again", async () => {
  const player = await open("?paused", DESKTOP, () => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.connection = this;
      return transaction.apply(this, given);
    };
  });
  await player.keys("Enter");
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
  await player.page.evaluate(() => window.connection.close());
  await player.keys("o");
  await poll(player.storedTables).toMatchObject([{ summary: { walls: 8 } }]);
});

test.each([false, true])("a new ball count is there after a reload at once (writes fail: %s)", async (writesFail) => {
  const player = await withSettings("?table=crowd&paused");
  await player.type("Ball count", 10);
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
  if (writesFail) await player.page.evaluate(failWrites);
  await player.page.getByLabel("Ball count").fill("3000");
  await player.page.keyboard.press("Enter");
  await player.reload();
  expect((await player.snapshot()).balls).toHaveLength(3000);
});

test.each(
  someOf(
    [
      ["Gravity y", "0.25", { gravity: { y: 0.25 } }],
      ["Name", "Typed", { name: "Typed" }],
    ],
    2,
  ),
)("a half-typed %s goes to its own table, however that is left", async (label, text, typed) => {
  const ways = [
    (player) => player.reload(),
    (player) => player.page.goBack(),
    (player) => player.dropFile("other.json", "{}"),
  ];
  for (const leave of someOf(ways, 2)) {
    const player = await withSettings("?paused");
    await player.keys("t");
    await player.press(/^Newton/);
    await player.page.getByLabel(label, { exact: true }).fill(text);
    await leave(player);
    if (!String(leave).includes("reload")) {
      await poll(() => player.page.textContent("#table-name")).toMatch(/Lab 3|other/);
      await player.page.click("#table-name");
      expect(await player.snapshot()).not.toMatchObject(typed);
      await player.keys("t");
      await player.page.locator("#own-tables .own", { hasText: /Typed|Newton/ }).click();
    }
    await poll(player.snapshot).toMatchObject({ ...typed, balls: { length: builtIn("cradle").balls.length } });
  }
});

test("a file that is open in two tabs and edited in one is still there in the other, and opens afresh again", async () => {
  const first = await open("?paused");
  const second = await first.newTab("?paused");
  const openFile = async (tab) => {
    await tab.page.bringToFront();
    await tab.dropFile("mine.json", JSON.stringify({ walls: box(400) }));
    await poll(async () => [await tab.page.textContent("#saved"), (await walls(tab)).length]).toEqual(["Saved", 4]);
  };
  for (const tab of [second, first]) await openFile(tab);
  await first.keys("o");
  await poll(first.storedTables).toMatchObject([{ summary: { walls: 5 } }]);
  await second.page.bringToFront();
  await second.reload();
  expect([await second.message(), (await walls(second)).length]).toEqual(["Opened mine.", 5]);
  await openFile(second);
  expect(await second.storedTables()).toHaveLength(2);
});

test("a link that is made in the past says what it lacks", async () => {
  const player = await open("?paused");
  await player.step(10);
  await player.keys("o ,");
  for (const name of ["Panel", "Share and export", /^Copy link$/]) await player.press(name);
  await poll(player.message).toContain("It lacks the 1 edit after this tick");
});

test.each([
  ["keyboard", DESKTOP],
  ["touch", PHONE],
])(
  "by %s, zones and a turning rail are made, and outlast a mid-run edit, Restart, undo and a reload",
  async (by, device) => {
    const player = await open("?paused", device);
    await player.load({ walls: box(600, 400), balls: [ball(50, 350)] });
    if (by === "keyboard") await player.keys("Shift+P ArrowDown*12 Shift+W ArrowDown*12 q s 0*3");
    else {
      for (const name of ["Panel", "Zones"]) await player.press(name);
      await player.drag([100, 40], [200, 100]);
      await player.tap(400, 100);
      await player.press("Rails");
      await player.drag([300, 250], [360, 250]);
      await player.tap(330, 250);
      for (let presses = 0; presses < 3; presses++) await player.press("Spin ↻");
    }
    const start = await player.snapshot();
    expect(start).toMatchObject({ zones: [{ left: expect.any(Number) }, { r: 40 }], rails: [{ spin: 0.03 }] });
    await player.step(30);
    await player.type("Own friction", 0.5);
    await player.type("Radius", 9);
    await player.type("Layers", 1.5);
    expect(await player.message()).toBe("Layers (1.5) must be a whole number.");
    const moment = await player.snapshot();
    expect(moment.rails[0].y2).not.toBe(start.rails[0].y2);
    await player.reload();
    expect(await player.snapshot()).toEqual(moment);
    await player.keys("n");
    expect(await player.snapshot()).toEqual({ ...start, rails: [{ ...start.rails[0], friction: 0.5, r: 9 }] });
    await player.keys("Control+z");
    expect(await player.snapshot()).toEqual(moment);
  },
);
