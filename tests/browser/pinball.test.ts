import { expect, test } from "vitest";
import { someOf, text } from "../helpers.ts";
import { PHONE } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();
const gameOf = async (player) => (await player.snapshot()).components.Pinball;
const liftsOf = async (player) =>
  (await player.snapshot()).rails.flatMap(({ components }) => (components?.Swing ? components.Swing.lift > 0.5 : []));
const bestOf = ({ page }) => page.evaluate(() => JSON.parse(localStorage["carom:progress:pinball"] ?? "{}").best);

async function playOut(player) {
  for (let launches = 0; launches < 20 && (await gameOf(player)).balls > 0; launches++) {
    await player.keys("Enter");
    await player.step(900);
  }
}

test("the first page loads no game's looks, and one press opens pinball with the whole window", async () => {
  const player = await open("?paused");
  const loaded = () =>
    player.page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => /looks|playfield|zzfx/i.test(name)).length,
    );
  expect(await loaded()).toBe(0);
  await player.press("Play Pinball");
  await player.page.getByText("Knock down the targets").waitFor();
  expect([await loaded(), await player.page.isVisible("#timeline"), await player.accessibilityFaults()]).toEqual([
    3,
    false,
    [],
  ]);
  await player.keys("i");
  expect(await player.page.isVisible("#timeline")).toBe(true);
});

test("a game sets a best score, and its link replays it to the same end", async () => {
  const player = await open("?table=pinball&seed=5&paused");
  expect((await player.snapshot()).seed).toBe(5);
  await playOut(player);
  const end = await player.snapshot();
  expect([end.stats.outcome, await bestOf(player)]).toEqual(["lost", end.components.Pinball.score]);
  await player.press("Share the replay");
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const friend = await open((await player.page.inputValue("#link")).replace("#", "?paused#"));
  await friend.step(end.stats.ticks);
  expect(await friend.snapshot()).toEqual(end);
});

test("in practice a drain takes back five seconds and costs no ball, and no best is set", async () => {
  const player = await open("?table=pinball&seed=5&paused");
  await player.keys("b Enter");
  await player.step(4000);
  const { stats, components } = await player.snapshot();
  expect([stats.ticks < 3700, components.Pinball.balls, await bestOf(player)]).toEqual([true, 3, undefined]);
});

test("two thumbs work both flippers, and so does a gamepad", async () => {
  const player = await open("?table=pinball", PHONE);
  const session = await player.page.context().newCDPSession(player.page);
  const touchPoints = [60, 330].map((x, id) => ({ x, y: 600, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await poll(() => liftsOf(player)).toEqual([true, true]);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await player.page.evaluate(() => {
    navigator.getGamepads = () => [
      { axes: [0, 0], buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: i === 5 })) },
    ];
  });
  await poll(() => liftsOf(player)).toEqual([false, true]);
});

test("a flipper is added in the editor, survives undo, redo and a reload, and plays from a link", async () => {
  const player = await open("?table=pinball&paused");
  for (const name of ["Panel", "Open in the editor", "Rails"]) await player.press(name);
  await player.drag([200, 480], [260, 520]);
  await player.tap(230, 500);
  await player.page.getByLabel("Part of the game").selectOption("Flipper");
  await player.type("Swing", 0.7);
  await player.keys("Control+z Control+Shift+z");
  await poll(() => player.page.textContent("#saved")).toBe("Saved");
  await player.reload();
  await player.press("Play it");
  for (const name of ["Panel", "Share and export", "Copy link to the start"]) await player.press(name);
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const friend = await open(await player.page.inputValue("#link"));
  await friend.page.keyboard.down("ArrowLeft");
  await friend.step(10);
  expect([
    await liftsOf(friend),
    (await friend.snapshot()).rails.at(-1).components.Flipper,
    await bestOf(player),
  ]).toEqual([[true, false, true], { swing: 0.7 }, undefined]);
});

test.each(someOf(["pinball", "fence", "billiards", "pachinko", "daily"], 2))(
  "at 320 by 568 no message covers %s",
  async (name) => {
    const { page, keys } = await open(`?table=${name}&paused`, { ...PHONE, viewport: { width: 320, height: 568 } });
    await keys("v");
    const [message, pane] = await Promise.all(["#message", ".pane"].map((each) => page.locator(each).boundingBox()));
    expect([
      message.y >= pane.y + pane.height - 12,
      pane.height > 330,
      await page.evaluate(() => document.body.scrollWidth),
    ]).toEqual([true, true, 320]);
  },
);

test("a game of billiards that 1.1 stored opens whole, is played on, and a new game has the new table", async () => {
  const now = JSON.parse(text("tests/fixtures/billiards-1.1.json"));
  Object.assign(now, { cue: { ...now.cue, shots: 3 }, stats: { ticks: 900 }, balls: now.balls.slice(0, 5) });
  const player = await open(
    "?table=billiards&paused",
    undefined,
    `if (location.host) localStorage["carom:progress:billiards"] ??= ${JSON.stringify(JSON.stringify({ version: 1, best: 20, now }))}`,
  );
  await player.keys("Enter");
  await player.step(900);
  await player.reload();
  expect(await player.snapshot()).toMatchObject({ drag: 0.016, cue: { shots: 4 }, stats: { ticks: 1800 } });
  await player.keys("n");
  expect(await player.snapshot()).toMatchObject({ drag: 0, cue: { shots: 0 }, balls: { length: 16 } });
});
