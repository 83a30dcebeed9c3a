// Gives the lessons of docs/lesson.md as a teacher would, and checks the numbers that it prints.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { builtIn, codeBlocks, someOf, text } from "../helpers.ts";
import { DESKTOP } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();

function lesson(title) {
  const [body] = text("docs/lesson.md").match(new RegExp(`^## ${title}\\n.*?(?=^## )`, "ms"));
  const rows = [...body.matchAll(/^\|(.*)\|$/gm)].slice(2).map(([, row]) => row.split("|").map((cell) => cell.trim()));
  return { body, rows, addresses: body.match(/\?table=[^`]+/g) };
}

async function change(player, changes) {
  for (const [, label, value] of changes.matchAll(/(\w[^:;]*): ([^;]+)/g)) await player.type(label, value);
}

/** The panel's figures before and after the hit, as rows of numbers without their heads. */
async function playToHit({ page, step, frames }) {
  await step(130);
  await frames();
  return page.$$eval("#momentum-tables table", (tables) =>
    tables.map(({ rows }) =>
      [...rows].slice(1).map(({ cells }) => [...cells].slice(1).map((cell) => Number(cell.textContent))),
    ),
  );
}

test("the lesson on momentum", async () => {
  const { body, rows, addresses } = lesson("Momentum");
  const player = await open(addresses[0]);
  await player.page.waitForSelector("#momentum-tables table");
  expect(rows).toHaveLength(6);
  for (const [changes, ...numbers] of rows) {
    await change(player, changes);
    const [before, after] = await playToHit(player);
    expect([after[0][1], after[1][1], after[2][2], before[2][3], after[2][3]]).toEqual(numbers.map(Number));
    expect(before[2][2]).toBe(after[2][2]);
  }
  expect(await player.accessibilityFaults()).toEqual([]);

  await player.go(addresses[0]);
  await player.type("Mass of 1", 1);
  await player.page.locator("#momentum-setup select").nth(1).selectOption("in the plane");
  const [, after] = await playToHit(player);
  expect(body).toContain(`leave at (${after[0].slice(1, 3).join(", ")}) and (${after[1].slice(1, 3).join(", ")})`);
});

test("an experiment's setup goes with undo, rewind, Restart and a reload, and its border stays elastic", async () => {
  const player = await open("?table=collision&paused");
  await player.page.locator("#momentum-setup select").first().selectOption("5");
  await player.type("Restitution e", 0);
  await player.type("vx of 0", -2);
  const start = await player.snapshot();
  await player.step(50);
  expect((await player.snapshot()).balls.map(({ vx }) => vx)).toEqual([2, 0, 0, 0, 0]);
  await player.step(100);
  await poll(() => player.page.innerText("#momentum-tables")).toContain("last hit");
  await player.page.locator("#timeline").fill("10");
  await poll(() => player.page.innerText("#momentum-tables")).toContain("first hit");
  await player.keys("Escape n");
  await player.reload();
  expect(await player.snapshot()).toEqual(start);
  await player.keys("u");
  await player.type("Mass of 4", 0);
  expect([await player.message(), await player.snapshot()]).toEqual([expect.stringMatching(/^Mass of 4 \(0\)/), start]);
  await player.type("Mass of 4", 7);
  await player.keys("Control+z");
  expect(await player.snapshot()).toEqual(start);
});

const gasReadings = async ({ page, frames }) => {
  await frames();
  const [temperature, area, pressure, ideal, discs] = (await page.locator("#gas-readings dd").allInnerTexts()).map(
    Number,
  );
  return { temperature, area, pressure, ideal, discs };
};

test("the lesson on gases", async () => {
  const { body, rows, addresses } = lesson("Gases");
  const player = await open(addresses[0]);
  expect(rows).toHaveLength(5);
  for (const [changes, ideal, discs, measured] of rows) {
    await change(player, changes);
    await player.step(1200);
    const readings = await gasReadings(player);
    expect(readings).toMatchObject({ area: 400_000, ideal: Number(ideal), discs: Number(discs) });
    expect(Math.abs(readings.pressure / measured - 1)).toBeLessThan(0.04);
  }
  expect(await player.accessibilityFaults()).toEqual([]);

  await player.go(`${addresses[1]}&paused`);
  await player.step(2000);
  const before = await gasReadings(player);
  await player.page.keyboard.down("ArrowRight");
  await player.step(400);
  await player.page.keyboard.up("ArrowRight");
  await player.step(2000);
  const after = await gasReadings(player);
  const [, hotter, harder] = body.match(/end ([\d.]+) times as hot, and press about ([\d.]+)/);
  expect([before.area, after.area, (after.temperature / before.temperature).toFixed(1)]).toEqual([
    180_000,
    90_000,
    hotter,
  ]);
  expect(Math.abs(after.pressure / before.pressure - harder)).toBeLessThan(0.2);
  expect(builtIn("piston").hint).toContain(`about ${harder}`);
});

test("heat belongs to the run, unless it is given at the start; and more balls press harder in the same box", async () => {
  const player = await open("?table=gas&paused&numbers&balls=1600");
  expect(await gasReadings(player)).toMatchObject({ area: 400_000, ideal: 0.128 });
  await player.press("Heat");
  await player.step(5);
  await player.press("Heat");
  expect((await gasReadings(player)).temperature).toBe(50);
  await player.keys(",");
  expect((await gasReadings(player)).temperature).toBe(40);
  await player.keys(".");
  await player.reload();
  expect((await gasReadings(player)).temperature).toBe(50);
  await player.keys("n");
  expect((await gasReadings(player)).temperature).toBe(40);
  await player.go("?table=gas&paused&balls=9000");
  expect(await player.page.innerText("#hint")).toContain("The box is 3.35 times as wide");
});

test("the page hands out the command's numbers", async () => {
  const commands = codeBlocks("docs/lesson.md", "sh")
    .join("")
    .match(/^carom run .*/gm);
  const printed = (words) =>
    execFileSync("node", ["dist/lib/cli/main.js", ...words.split(" ").slice(1)], { encoding: "utf8" });
  const [ofBalls, totals, withTheory] = commands.map((command) => printed(command).trim().split("\n"));
  expect([ofBalls[0], ofBalls.at(-1)]).toEqual(["tick,ball,mass,vx,px,energy", "150,1,3,1,3,1.5"]);
  expect(totals[0]).toBe("tick,balls,px,py,energy,temperature,pressure");
  const [, , pressure, , discs] = withTheory.at(-1).split(",");
  expect(pressure / discs).toBeCloseTo(1.01, 1);

  const player = await open("?table=gas&paused");
  for (const name of ["Panel", "Share and export"]) await player.press(name);
  await player.type("Ticks", 20);
  await player.type("Every", 10);
  for (const [choice, options] of [
    ["totals", "--totals"],
    ["balls all", "--csv --columns tick,ball,x,y,vx,vy,mass,px,py,energy"],
  ]) {
    await player.page.selectOption("#csv-rows", choice);
    expect(await player.download("Download CSV")).toBe(printed(`carom run gas --ticks 20 --every 10 ${options}`));
  }
});

test.each(
  someOf(
    [
      [1280, 800],
      [1920, 1080],
    ],
    2,
  ),
)(
  "at %i by %i the presenter's view is light, has no games, and shows every chart and the ledger",
  async (width, height) => {
    const player = await open("?table=gas&paused&charts", { viewport: { width, height } });
    await player.keys("z");
    await player.reload();
    await player.page.waitForSelector("#pressure-chart canvas");
    const [panel, histogram, ledger, last] = await Promise.all(
      ["#panel", "#speed-chart canvas", "#ledger", "#pressure-note"].map((id) => player.page.locator(id).boundingBox()),
    );
    expect(histogram.width).toBeGreaterThan(0.4 * width);
    expect(histogram.y).toBeGreaterThan(panel.y);
    for (const box of [ledger, last]) expect(box.y + box.height).toBeLessThanOrEqual(panel.y + panel.height);
    expect(await player.page.locator("nav button:visible").allInnerTexts()).toEqual(["Tables"]);
    expect(await player.pixelsOf(0xf0f0f0)).toBeGreaterThan(50_000);
    expect(await player.accessibilityFaults()).toEqual([]);
  },
);

test("a frame copied while paused opens paused, with its numbers; options count after a link's #", async () => {
  const player = await open("?table=collision&paused");
  const { page } = player;
  for (const name of ["Share and export", "Copy <iframe>"]) await player.press(name);
  await poll(() => page.inputValue("#link")).toContain("embed&amp;paused&amp;numbers");
  await player.press("Copy link to the start");
  await poll(() => page.inputValue("#link")).toContain("?paused&numbers#t=");
  await player.go(`#${(await page.inputValue("#link")).split("#")[1]}&embed&paused&hint&numbers`);
  await page.waitForSelector("#momentum-tables table");
  expect([(await player.snapshot()).stats.ticks, await page.locator("summary:visible").allInnerTexts()]).toEqual([
    0,
    ["Momentum", "The start"],
  ]);
  expect(await page.innerText("#hint")).toContain("Predict the hit");
});

test("a table file on the same site opens by its path, as it is now", async () => {
  const player = await open("?paused", DESKTOP);
  let served = { ...builtIn("collision"), name: "First" };
  await player.page.route("**/some/path/lessons/one.json", (route) => route.fulfill({ json: served }));
  await player.go("?table=lessons/one.json&paused");
  served = { ...served, name: "Corrected" };
  await player.step(3);
  await player.reload();
  expect((await player.snapshot()).name).toBe("Corrected");
  for (const elsewhere of ["//127.0.0.1:9/one.json", "data:application/json,{}", "http://["]) {
    await player.go(`?table=${encodeURIComponent(elsewhere)}`);
    expect(await player.message()).toContain("must be on the same site");
  }
});

test("a student writes the rule on the page, keeps it through a reload, races it and downloads it", async () => {
  const player = await open("?rule");
  const { page } = player;
  const score = () => poll(() => page.innerText("#rule-score"));
  const write = async (source) => {
    await page.getByLabel("Your rule").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Delete");
    await page.keyboard.insertText(source);
  };
  await score().toBe("0 of 10 cases pass");
  const right = text("tests/fixtures/rules/right.js");
  await write(right.replace("  if (x + r", "  while (true) {}\n  if (x + r"));
  await poll(() => page.innerText("#rule-mistake")).toMatch(/line 7: .*never returned/);
  await write(right);
  await page.keyboard.type("// no key of the page");
  await score().toBe("10 of 10 cases pass");
  expect((await player.snapshot()).walls).toHaveLength(6);
  // Playwright answers "Cancel" to the question.
  await player.press("Erase my rule");
  await player.reload();
  await score().toBe("10 of 10 cases pass");
  expect(await player.download("Download rule.js")).toBe(`${right}// no key of the page`);
  expect(await player.accessibilityFaults()).toEqual([]);

  // No case has a ball this far out.
  await write(right.replace("  return !(", "  while (x > 1e6);\n  return !("));
  await player.load({
    rules: "lab",
    balls: [
      { x: 2e6, y: 0, r: 5 },
      { x: 3e6, y: 0, r: 5 },
    ],
  });
  await player.press("Race it");
  await poll(() => page.innerText("#result:visible")).toMatch(/line 3: .*never returned/);
});
