// No table holds up the page. How fast it answers is measured by `npm run soak`; here, that it does so in mid-tick.
import { expect, test } from "vitest";
import { encodeLink } from "../../src/table/link.ts";
import { ball, box } from "../helpers.ts";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();

const heap = (count) =>
  Array.from({ length: count }, (_, i) => ball(50 + (i % 64) / 64, 50 + (i >> 6) / 64, (i % 7) - 3, (i % 5) - 2));

test("a pile from a link says that its tick is slow and why, and can be paused and left", async () => {
  const balls = heap(4000);
  const player = await open(`#${await encodeLink({ walls: box(100), balls })}`);
  await poll(() => player.page.textContent("#status")).toMatch(/^Tick 0 .* this tick is slow/);
  await poll(player.message).toContain("Balls overlap");
  await player.keys("Space");
  expect([await player.page.textContent("#run"), await player.snapshot()]).toMatchObject([
    "Run",
    { balls, stats: { ticks: 0, ballBounces: 0 } },
  ]);
  await player.keys(". t Enter");
  await poll(async () => (await player.snapshot()).stats.ticks).toBeGreaterThan(5);
});

test("under lab rules such a tick is given up, and the page pauses and says why", async () => {
  const balls = heap(4000);
  const player = await open(`#${await encodeLink({ rules: "lab", walls: box(100), balls })}`);
  await poll(player.message).toMatch(/^Paused, because a tick was given up after .* Balls overlap/);
  expect([await player.page.textContent("#run"), await player.snapshot()]).toMatchObject([
    "Run",
    { balls, stats: { ticks: 0, ballBounces: 0 } },
  ]);
  await player.keys("t Enter");
  await poll(async () => (await player.snapshot()).stats.ticks).toBeGreaterThan(5);
});

test("red walls under the default top speed are named as the cause, with the cure", async () => {
  const player = await open();
  const walls = box(1, 1, 0.1).map((wall) => ({ ...wall, factor: 1.5 }));
  await player.load({ walls, scatter: { count: 20, radius: [0.02, 0.02], speed: [1, 2] } });
  await poll(player.message).toMatch(/Red walls .* Lower Max speed/);
});

test("a long CSV shows progress and can be cancelled, and one that is asked for twice downloads once", async () => {
  const player = await open("?table=gas&paused");
  const { page } = player;
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  for (const name of ["Panel", "Share and export"]) await player.press(name);
  await player.type("Ticks", 1_000_000);
  await player.type("Every", 100_000);
  await player.press("Download CSV");
  await poll(() => page.evaluate(() => document.getElementById("csv-progress").value)).toBeGreaterThan(0);
  await player.press("Cancel");
  await poll(player.message).toBe("The CSV is cancelled.");
  await player.type("Ticks", 2000);
  await page.evaluate(() => [1, 2].map(() => document.getElementById("csv-form").requestSubmit()));
  await poll(() => page.isVisible("#csv-busy")).toBe(false);
  // Downloads arrive in order, so a second CSV would come before this file.
  await player.download("Download file");
  expect(downloads).toEqual(["Gas.csv", "Gas.json"]);
});
