import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { COLORS } from "../../src/render/palette.ts";
import { ball, box, builtIn, hash, json, run, wall } from "../helpers.ts";
import { DESKTOP, SHARP } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser({ webGl: true });
const openPlain = useBrowser();
const GREEN = 0x7ee0a3;
const oneBall = { walls: box(300), balls: [ball(50, 200, 2, 0, 20, { color: "#7ee0a3" })] };

async function loadedBy({ page }) {
  const urls = await page.evaluate(() => [
    location.href,
    ...performance.getEntriesByType("resource").map(({ name }) => name),
  ]);
  return Promise.all(urls.map(async (url) => ({ url, body: Buffer.from(await (await fetch(url)).arrayBuffer()) })));
}

/** The games whose plugins, with their systems, are in these files. */
const gamesIn = (files) =>
  readdirSync("src/games").filter((game) =>
    files.some(({ body }) => new RegExp(`name:.${game}.,components:[^{}]*?before:`).test(body)),
  );

test("the lab's table opens first and runs, within 240 kB, and a game is loaded only when it is opened", async () => {
  const player = await open();
  await poll(async () => (await player.snapshot()).stats.ticks).toBeGreaterThan(10);
  await player.keys("Space");
  const table = await player.snapshot();
  expect(table).toEqual(run(builtIn("lab3"), table.stats.ticks));
  expect(await player.colorAt(55, 200)).toBe(COLORS.plain);
  expect(await player.pixelsOf(0xff0000)).toBeGreaterThan(300);
  expect(await player.pixelsOf(COLORS.blue)).toBeGreaterThan(300);

  const first = await loadedBy(player);
  expect(first.reduce((sum, { body }) => sum + gzipSync(body).length, 0)).toBeLessThanOrEqual(240_000);
  expect(first.map(({ url }) => url).join()).not.toContain("charts");
  expect(gamesIn(first)).toEqual([]);

  const stepEarly = (file) => {
    const loading = carom.load(file);
    try {
      carom.step();
    } catch ({ message }) {
      return loading.then(() => message);
    }
  };
  expect(await player.page.evaluate(stepEarly, JSON.stringify(builtIn("billiards")))).toContain("await carom.load");
  expect((await player.snapshot()).cue).toBeDefined();
  expect(gamesIn(await loadedBy(player))).toEqual(["billiards"]);
});

test("the keyboard adds, shapes and removes an obstacle, and a ball bounces off it", async () => {
  const player = await open("?paused");
  await player.load(oneBall);
  await player.keys("r ArrowDown*14 Shift+ArrowRight*2 Shift+ArrowDown*2");
  await player.keys("Enter ArrowUp*20");
  const placed = (await player.snapshot()).walls[4];
  expect(placed).toEqual(wall(140, 150, 170, 230));
  expect(await player.colorAt(155, 200)).toBe(COLORS.plain);
  await player.step(50);
  expect((await player.snapshot()).balls[0]).toMatchObject({ x: 90, vx: -2 });
  expect([await player.colorAt(90, 200), await player.colorAt(35, 235)]).toEqual([GREEN, COLORS.floor]);

  await player.keys("ArrowDown*15 Delete");
  expect((await player.snapshot()).walls).toHaveLength(4);
  await player.keys("2 o 3 o b");
  const { walls, balls } = await player.snapshot();
  expect([walls.slice(4).map(({ factor }) => factor), balls.length]).toEqual([[1.5, 0.8], 2]);
  expect(await player.pixelsOf(COLORS.red)).toBeGreaterThan(1000);
});

test("D toggles the boxes, their legend and the readout", async () => {
  const player = await open("?paused", SHARP);
  const boxPixels = async () => [await player.pixelsOf(COLORS.debugWall), await player.pixelsOf(COLORS.debugNow)];
  const before = await boxPixels();
  await player.keys("d");
  for (const [i, count] of (await boxPixels()).entries()) expect(count).toBeGreaterThan(before[i] + 500);
  expect(await player.page.isVisible("#legend")).toBe(true);
  expect(await player.pixelsOf(COLORS.debugHit)).toBe(0);
  await player.keys("x");
  expect(await player.pixelsOf(COLORS.debugHit)).toBeGreaterThan(100);
  expect(await player.page.textContent("#readout")).toMatch(
    /\(N² \+ N·W\)216Checks really made last tick\d+.*Movement[\d.]+ ms/,
  );
  await player.keys("Shift+D n i");
  expect(await player.pixelsOf(COLORS.debugNow)).toBe(before[1]);
});

test("the time keys step, rewind and restart, and the timeline scrubs", async () => {
  const player = await openPlain("?paused");
  await player.keys(".*5 ,*2");
  expect(await player.snapshot()).toEqual(run(builtIn("lab3"), 3));
  await player.step(600);
  await player.page.locator("#timeline").fill("250");
  expect(await player.snapshot()).toEqual(run(builtIn("lab3"), 250));
  await player.keys("Escape n ] ] m");
  expect(await player.snapshot()).toEqual({ ...run(builtIn("lab3"), 0), rules: "exact" });
  expect(await player.page.inputValue("#speed")).toBe("4");
});

test("a ball that tunnels off the table is announced", async () => {
  const player = await openPlain("?paused");
  await player.load({ rules: "lab", walls: box(100), balls: [ball(90, 50, 40)] });
  await player.keys(".");
  expect(await player.message()).toContain("tunnelled off the table");
});

test("keys go to the table after a click, to a button after Tab, and to a field while typing", async () => {
  const player = await openPlain("?paused");
  const walls = async () => (await player.snapshot()).walls.length;
  await player.press("Panel");
  await player.keys("Enter");
  expect([await walls(), await player.page.isVisible("#panel")]).toEqual([7, true]);
  await player.press("Table settings");
  await player.page.getByLabel("Name").pressSequentially("bob o");
  expect([await walls(), (await player.snapshot()).balls.length]).toEqual([7, 12]);
  await player.page.getByRole("button", { name: "Panel" }).focus();
  await player.keys("Tab Enter");
  expect([await walls(), await player.page.isVisible("#help")]).toEqual([7, true]);
});

test("under either rules, 500 ticks give the same bytes as in Node", async () => {
  const player = await openPlain("?paused");
  for (const rules of ["lab", "exact"]) {
    await player.load({ ...json("tests/fixtures/mixed.json"), rules });
    await player.step(500);
    expect(hash((await player.snapshot()).balls)).toBe(
      hash(run({ ...json("tests/fixtures/mixed.json"), rules }, 500).balls),
    );
  }
});

test("the canvas has one pixel for each of a dense screen's, and follows the window", async () => {
  const { page, frames } = await open("?paused&rules=exact", { ...DESKTOP, deviceScaleFactor: 2 });
  await page.setViewportSize({ width: 360, height: 640 });
  await frames();
  const sizes = () => [
    document.querySelector("canvas").width,
    document.documentElement.scrollWidth,
    document.querySelector("header").scrollWidth,
  ];
  await poll(() => page.evaluate(sizes)).toEqual([720, 360, 360]);
});

test("the picture comes back after a lost context", async () => {
  const player = await open("?paused");
  await player.load(oneBall);
  await player.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    await new Promise((lost) => {
      canvas.addEventListener("webglcontextlost", () => setTimeout(lost));
      control.loseContext();
    });
    carom.step(50);
    control.restoreContext();
  });
  await poll(() => player.colorAt(150, 200)).toBe(GREEN);
});

test("without WebGL, the table is drawn on a plain canvas", async () => {
  const player = await openPlain("?paused");
  await player.load(oneBall);
  await player.step(50);
  expect(await player.page.evaluate(() => document.querySelector("canvas").getContext("2d") !== null)).toBe(true);
  expect(await player.colorAt(150, 200)).toBe(GREEN & 0xf0f0f0);
  expect(await player.colorAt(-5, 200)).toBe(COLORS.plain & 0xf0f0f0);
  await player.keys("d");
  expect(await player.pixelsOf(COLORS.debugNow)).toBeGreaterThan(200);
});

test("100,000 balls are drawn in one call, slow the game down, and leave the keys working", async () => {
  const countDraws = () => {
    const { drawElements, clear } = WebGL2RenderingContext.prototype;
    Object.assign(WebGL2RenderingContext.prototype, {
      clear(...args) {
        window.draws = 0;
        clear.apply(this, args);
      },
      drawElements(...args) {
        window.draws++;
        drawElements.apply(this, args);
      },
    });
  };
  const player = await open("?table=crowd&balls=100000", DESKTOP, countDraws);
  await player.keys("]*3");
  await poll(() => player.page.textContent("#status")).toMatch(/100,000 balls.*cannot keep up/);
  expect(await player.page.evaluate(() => window.draws)).toBe(1);
  await player.keys("Space +*10 d");
  expect(await player.page.textContent("#run")).toBe("Run");
  expect(await player.pixelsOf(COLORS.debugNow)).toBeGreaterThan(1000);
});
