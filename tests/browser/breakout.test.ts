import { expect, test } from "vitest";
import { COLORS } from "../../src/render/palette.ts";
import { someOf } from "../helpers.ts";
import { DESKTOP, PHONE } from "./launch.mjs";
import { CANVAS_COLORS, poll, useBrowser } from "./page.ts";

const open = useBrowser();
const PADDLE = 0x5eead4 & CANVAS_COLORS;

/** The example has no hook for tests, so the game is read from what it saves when the page is hidden. */
async function openBreakout(device) {
  const player = await open("docs/examples/breakout/", device);
  const saved = () =>
    player.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return JSON.parse(localStorage.breakout);
    });
  const paddle = async () => (await saved()).walls.find(({ components }) => components?.Paddle).left;
  return { ...player, saved, paddle };
}

test("Breakout is played by held keys, rewound, shown with boxes and kept across a reload", async () => {
  const { page, saved, paddle, keys, press, reload, pixelsOf } = await openBreakout(DESKTOP);
  expect(await pixelsOf(PADDLE)).toBeGreaterThan(500);
  await page.keyboard.down("ArrowRight");
  await poll(paddle).toBe(400);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await keys("ArrowLeft");
  await poll(paddle).toBeLessThan(400);
  await keys("ArrowUp");
  await poll(() => page.textContent("[role=status]")).toMatch(/Score [1-9]/);
  await keys("Space d");
  expect(await pixelsOf(COLORS.debugWall)).toBeGreaterThan(2000);

  const late = await saved();
  await page.getByLabel("Timeline").fill("0");
  await poll(() => page.textContent("[role=status]")).toBe("Score 0 · Lives 3");
  expect(await paddle()).toBe(200);
  await page.getByLabel("Timeline").fill(String(late.stats.ticks));
  expect(await saved()).toEqual(late);

  await reload();
  expect((await saved()).components.Game.score).toBeGreaterThanOrEqual(late.components.Game.score);
  await press("Restart");
  expect((await saved()).components.Game).toEqual({ score: 0, lives: 3 });
});

test("on a phone a touch serves, and a drag steers", async () => {
  const { page, saved, paddle, touch } = await openBreakout(PHONE);
  await page.touchscreen.tap(200, 500);
  await poll(async () => (await saved()).stats.wallBounces).toBeGreaterThan(0);
  await touch([{ x: 200, y: 500 }], [{ x: 100, y: 500 }], [{ x: 5, y: 500 }]);
  await poll(paddle).toBe(0);
});

test.each(
  someOf(
    [
      ["could not be opened", () => ({ breakout: localStorage.breakout.replaceAll("Paddle", "Bat") })],
      ["table has changed", () => ({ "breakout:table": "another" })],
    ],
    2,
  ),
)("a save that does not fit (%s) is kept, the player is told, and the new game is saved too", async (notice, spoil) => {
  const player = await openBreakout(DESKTOP);
  await player.page.keyboard.down("ArrowRight");
  await poll(player.paddle).toBe(400);
  const spoilt = await player.page.evaluate(spoil);
  await player.go("?embed");
  await player.page.evaluate((records) => Object.assign(localStorage, records) && 0, spoilt);
  const old = await player.page.evaluate(() => localStorage.breakout);
  await player.go("docs/examples/breakout/");
  expect(await player.page.textContent("[role=alert]")).toContain(notice);
  await player.reload();
  expect([
    await player.page.evaluate(() => localStorage.breakout),
    await player.page.isVisible("[role=alert]"),
  ]).toEqual([old, false]);
  expect(await player.page.evaluate(() => JSON.parse(localStorage["breakout:2"]).walls)).toContainEqual(
    expect.objectContaining({ left: 200, components: expect.objectContaining({ Paddle: {} }) }),
  );
});

test("a paused game is paused after a reload", async () => {
  const { page, keys, reload } = await openBreakout(DESKTOP);
  await keys("ArrowUp Space");
  await reload();
  await page.getByRole("button", { name: "Run" }).waitFor();
  expect(await page.getByRole("button", { name: "Pause" }).count()).toBe(0);
});

test("after a rewind the playback says so, and the mouse takes over", async () => {
  const { page, saved, keys } = await openBreakout(DESKTOP);
  await keys("ArrowUp");
  await poll(async () => (await saved()).stats.ticks).toBeGreaterThan(120);
  await page.getByLabel("Timeline").fill("0");
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByText("Replaying").waitFor();
  await page.mouse.move(600, 300, { steps: 3 });
  await page.getByText("Replaying").waitFor({ state: "hidden" });
  expect((await saved()).stats.ticks).toBeLessThan(120);
});

test("the pointer is followed after a right click, and in a page that is scaled", async () => {
  const { page, paddle } = await openBreakout(DESKTOP);
  await page.mouse.move(500, 300);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(640, 300);
  await page.mouse.move(700, 300);
  await poll(paddle).toBeGreaterThan(220);
  const unscaled = await paddle();
  await page.mouse.up({ button: "right" });
  await page.mouse.move(100, 300);
  await poll(paddle).toBe(0);
  await page.evaluate(() => Object.assign(document.body.style, { transform: "scale(0.5)", transformOrigin: "0 0" }));
  await page.mouse.move(350, 150);
  await poll(paddle).toBeCloseTo(unscaled, 0);
});
