// Keys, touches and pauses that must reach the right thing, and nothing else.
import { expect, test } from "vitest";
import { fenceTable } from "../../src/games/fence/levels.ts";
import { COLORS } from "../../src/render/palette.ts";
import { encodeLink } from "../../src/table/link.ts";
import { ball, box, someOf, wall } from "../helpers.ts";
import { DESKTOP, PHONE, SHARP } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();

/** Presses Tab until the focus is back where it began, and returns the controls of `scope` that it has missed. */
async function missedByTab({ page }, scope) {
  const controls = page.locator(scope).locator(":is(button, input, select, summary, a):not(:disabled):visible");
  await controls.evaluateAll((all) => {
    for (const control of all) control.addEventListener("focus", () => control.toggleAttribute("data-reached", true));
  });
  const stops = await page.locator(":is(button, input, select, summary, a):visible").count();
  for (let presses = 0; presses < stops + 6; presses++) await page.keyboard.press("Tab");
  return controls.evaluateAll((all) =>
    all.flatMap((each) => (each.hasAttribute("data-reached") ? [] : each.outerHTML)),
  );
}

test("Tab gets round the panel and every dialog, and Esc closes each", async () => {
  const player = await open("?paused");
  const { page, keys, press } = player;
  await keys("Enter s");
  await page.$$eval("#panel details", (all) => all.map((each) => each.toggleAttribute("open", true)));
  await page.waitForSelector("#rule-cases li");
  expect(await missedByTab(player, "#panel")).toEqual([]);
  await keys("Escape");
  for (const key of ["l", "?", "t"]) {
    await keys(key);
    await page.waitForSelector("dialog[open]");
    if (key === "t") await page.locator("#own-tables button").first().waitFor();
    expect(await missedByTab(player, "dialog[open]")).toEqual([]);
    await keys("Escape");
    expect(await page.locator("dialog[open]").count()).toBe(0);
  }
  await keys("t");
  await press("Delete");
  await press("Really?");
  await page.getByRole("button", { name: "Undo deleting" }).waitFor();
  expect(await missedByTab(player, "dialog[open]")).toEqual([]);
});

test("on a phone, a tap that opens the panel presses nothing in it, and no field is small enough to zoom", async () => {
  const { page, load, tap, snapshot, press } = await open("?paused", PHONE);
  await load({ walls: [...box(300, 600), wall(20, 20, 280, 580)] });
  await page.evaluate(() => addEventListener("click", ({ target }) => (window.clicked = target.outerHTML)));
  for (const y of [250, 330, 400, 470, 540]) {
    await tap(150, y);
    expect([await page.isVisible("#inspector-fields"), await page.evaluate(() => window.clicked)]).toEqual([
      true,
      undefined,
    ]);
    await page.evaluate(() => (document.getElementById("panel").hidden = true));
  }
  expect((await snapshot()).stats.ticks).toBe(0);
  await press("Panel");
  const sizes = await page.$$eval("input, select", (all) => all.map((each) => getComputedStyle(each).fontSize));
  expect(new Set(sizes)).toEqual(new Set(["16px"]));
});

test("a peg stays on the table, and a wall that has flown off does not zoom the view out", async () => {
  const { load, keys, snapshot, step, reload, pixelsOf } = await open("?paused");
  await load({ walls: [...box(200), { ...wall(20, 150, 40, 160), vx: 50 }], rails: [{ x: 100, y: 20, r: 5 }] });
  await keys("s ArrowUp*9");
  expect((await snapshot()).rails[0].y).toBe(0);
  await step(100);
  await keys("Escape");
  const before = await pixelsOf(COLORS.floor);
  await keys("p");
  expect((await pixelsOf(COLORS.floor)) / before).toBeCloseTo(1, 1);
  await reload();
  expect(await pixelsOf(COLORS.floor)).toBeGreaterThan(0.9 * before);
});

test("the lab's table shows its top speed and the key to a bounce, whose marks outlast an undo", async () => {
  const { page, keys, pixelsOf } = await open("?table=lab3&debug&paused");
  expect(await page.textContent(".pane")).toContain("×1.5\nup to 8");
  expect(await page.textContent("#hints")).toContain("XNext bounce");
  await keys("x");
  const marks = await pixelsOf(COLORS.debugHit);
  await keys("p Control+z");
  expect([marks > 50, await pixelsOf(COLORS.debugHit)]).toEqual([true, marks]);
});

test("a change of pixel ratio alone draws the table anew", async () => {
  // Chromium's emulation of a screen tells no media query, so the test does.
  const { page } = await open("?paused", SHARP, () => {
    const real = matchMedia;
    window.density = real("(resolution: 1dppx)");
    window.matchMedia = (query) => (query === "(resolution: 1dppx)" ? window.density : real(query));
  });
  const width = () => page.evaluate(() => document.querySelector("canvas").width);
  const before = await width();
  await page.evaluate(() => Object.assign(window, { devicePixelRatio: 2 }).density.dispatchEvent(new Event("change")));
  await poll(width).toBe(2 * before);
});

test("a link is copied where there is no ClipboardItem", async () => {
  const { page, press } = await open("?paused", DESKTOP, () => {
    delete window.ClipboardItem;
    if (navigator.clipboard) navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  for (const name of ["Panel", "Share and export", "Copy link"]) await press(name);
  await poll(() => page.evaluate(() => window.copied)).toContain("#t=");
});

test("a key that is let go while Cmd is held does not stay down", async () => {
  const { page, keys, step, snapshot } = await open("?table=piston&paused");
  await page.keyboard.down("ArrowRight");
  await step(5);
  await keys("Meta");
  const { walls } = await snapshot();
  await step(5);
  expect((await snapshot()).walls.map(({ left }) => left)).toEqual(walls.map(({ left }) => left));
});

test("Run does not place a ghost that the game has parked on the path", async () => {
  const { page, keys, snapshot, step } = await open("?table=gravity-3");
  const ghost = async () => (await page.textContent("#message")).match(/\d+/g).map(Number);
  for (const [kind, left, top] of [
    ["2", 80, 280],
    ["1 r", 100, 180],
  ]) {
    await keys(`${kind} ArrowLeft`);
    const [x, y] = await ghost();
    await keys(`${x < left ? "ArrowRight" : "ArrowLeft"}*${Math.abs(x - left) / 20}`);
    await keys(`${y < top ? "ArrowDown" : "ArrowUp"}*${Math.abs(y - top) / 20} Enter`);
  }
  await keys("Space");
  await step(1500);
  const { walls, puzzle, stats } = await snapshot();
  expect([walls.length - puzzle.fixedWalls, stats.outcome]).toEqual([2, "won"]);
});

test("the daily keeps its bare name in the address, and a hint through a reload", async () => {
  const { page, press, keys, message, reload } = await open("?paused");
  await press("Play Daily");
  await keys("h");
  await poll(message).toContain("gold outline");
  await reload();
  expect(new URL(page.url()).searchParams.get("table")).toBe("daily");
  const records = await page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("daily-")));
  expect(JSON.parse(records[0][1]).tookHint).toBe(true);
});

const best = ({ page }) => page.evaluate(() => JSON.parse(localStorage["carom:progress:fence"] ?? "{}").best);

test("Fence, opened by the keyboard from a slowed table, has the keys and its own speed", async () => {
  const { page, keys, snapshot } = await open();
  await keys("[ [");
  await page.getByRole("button", { name: "Play Fence" }).focus();
  await keys("Enter");
  await page.getByText("Level 1").waitFor();
  const { seed } = (await snapshot()).fence;
  await keys("Enter Space");
  expect([(await snapshot()).fence.seed, await page.textContent("#run"), await page.inputValue("#speed")]).toEqual([
    seed,
    "Run",
    "1",
  ]);
});

test("a Fence score counts when Restart ends it, and watching a run does not spoil it", async () => {
  const player = await open("?table=fence&seed=1&paused");
  const { page, keys, step, snapshot, press } = player;
  await keys("Enter");
  await step(60);
  const { score } = (await snapshot()).fence;
  await keys("n Space");
  expect([score > 0, await best(player)]).toEqual([true, score]);
  await step(7000);
  await press("Watch it");
  await keys("Space");
  await step(7000);
  expect(await page.textContent("#result p")).toMatch(/Your best[ a-z]*: \d+\.$/);
});

test("keys that are tapped during a pause build nothing when the game goes on", async () => {
  const { page, keys, snapshot } = await open("?table=fence&seed=1&paused");
  await keys("r ArrowLeft Enter");
  expect(await page.textContent(".carom-banner")).toBe("Paused. Press Space to play.");
  await keys("Space");
  await poll(async () => (await snapshot()).stats.ticks).toBeGreaterThan(8);
  expect(await snapshot()).toMatchObject({ fence: { upright: 1, x: 246 }, walls: { length: 4 } });
});

test.each(someOf(["fence", "pachinko"], 2))(
  "%s comes back paused after a reload, and any of its keys sets it going",
  async (name) => {
    const { page, keys, reload, snapshot } = await open(`?table=${name}`);
    await keys("Enter");
    await poll(async () => (await snapshot()).stats.ticks).toBeGreaterThan(10);
    await keys("Space");
    const { stats } = await snapshot();
    await reload();
    expect([await page.textContent("#run"), (await snapshot()).stats]).toEqual(["Run", stats]);
    await keys("ArrowLeft");
    expect(await page.textContent("#run")).toBe("Pause");
  },
);

test("Restart on a replay link plays the replay again", async () => {
  const replay = {
    ticks: 900,
    inputs: [
      [1, { start: true }],
      [2, {}],
    ],
  };
  const { page, keys, step } = await open(`#${await encodeLink({ ...fenceTable(1), replay })}`);
  await step(200);
  await keys("n");
  expect(await page.textContent(".carom-banner")).toContain("Replay");
});

test("on a phone, a new game closes the panel", async () => {
  const table = { ...fenceTable(1), balls: [ball(246, 198, 1, 0, 7)], fence: { lives: 1, time: 5 } };
  const { page, press } = await open(`#${await encodeLink(table)}`, PHONE);
  await press("Panel");
  expect(await page.isVisible("#panel")).toBe(true);
  await press("New game");
  expect(await page.isVisible("#panel")).toBe(false);
});
