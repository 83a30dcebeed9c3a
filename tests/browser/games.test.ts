import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { grow, intersects } from "../../src/math/rect.ts";
import { encodeLink } from "../../src/table/link.ts";
import { json, puzzle, someOf, text, wall } from "../helpers.ts";
import { PHONE } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();
const result = (player) => poll(() => player.page.innerText("#result:visible"));
const stored = (player, name) =>
  player.page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `carom:progress:${name}`);
const fenceOf = async (player) => (await player.snapshot()).fence;

const DAILY_WALLS = JSON.parse(
  execFileSync("node", ["dist/lib/cli/main.js", "solve", "daily-2027-01-15"], { stdio: "pipe" }),
).walls.slice(-2);

/** The clock costs a life each time that it runs out. */
const TICKS_TO_LOSE = 6100;

test("Fence is played by keys, pauses when hidden, resumes after a reload, and its link replays it", async () => {
  const player = await open("?table=fence&seed=2&paused");
  await player.page.keyboard.down("ArrowLeft");
  await player.step(30);
  await player.page.keyboard.up("ArrowLeft");
  await player.keys("2 Enter");
  await player.step(50);
  expect(await fenceOf(player)).toMatchObject({
    x: 114,
    kind: 1,
    level: 1,
    claimed: expect.toSatisfy((share) => share > 0),
  });
  await player.keys("Space");
  await player.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await poll(() => player.page.textContent("#run")).toBe("Run");
  const left = await player.snapshot();
  await player.reload();
  expect(await player.snapshot()).toEqual(left);

  await player.keys("Space");
  await player.step(TICKS_TO_LOSE);
  await result(player).toContain("Your best");
  const end = await player.snapshot();
  expect((await stored(player, "fence")).best).toBe(end.fence.score);
  await player.press("Share the replay");
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const friend = await open((await player.page.inputValue("#link")).replace("#", "?paused#"));
  await friend.step(end.stats.ticks);
  expect([await friend.snapshot(), await stored(friend, "fence")]).toEqual([end, null]);

  await player.press("Watch it");
  await player.step(end.stats.ticks);
  await player.press("New game");
  await poll(() => fenceOf(player)).toMatchObject({ lives: 3, score: 0, x: 246, practice: 0 });
  expect(await player.page.textContent(".carom-banner")).not.toContain("Replay");
});

test("stepping through Fence earns no best, and a key pressed before a restart builds nothing after it", async () => {
  const player = await open("?table=fence&seed=2&paused");
  const { walls } = await player.snapshot();
  await player.keys(".");
  await poll(() => player.page.textContent("#scoreboard")).toContain("no best");
  await player.keys("Enter n");
  await player.step(5);
  expect((await player.snapshot()).walls).toEqual(walls);
});

test("a replay from a file still plays after a reload", async () => {
  const replay = {
    ticks: 80,
    inputs: [
      [5, { start: true }],
      [6, {}],
    ],
  };
  const player = await open("?table=fence&seed=2&paused");
  const buffer = Buffer.from(JSON.stringify({ ...(await player.snapshot()), name: "A run", replay }));
  await player.page.setInputFiles("#file", { name: "run.json", mimeType: "application/json", buffer });
  await poll(() => player.page.textContent("#table-name")).toBe("A run");
  await player.reload();
  await player.step(80);
  expect((await fenceOf(player)).claimed).toBeGreaterThan(0);
  const headless = execFileSync("node", ["dist/lib/cli/main.js", "run", "-"], { input: buffer });
  expect(JSON.parse(headless)).toEqual(await player.snapshot());
});

test("the address's rules hold for a stored game", async () => {
  const player = await open("?table=billiards");
  await player.keys("Enter");
  await player.step(2000);
  await player.go("?table=billiards&rules=lab");
  expect(await player.snapshot()).toMatchObject({ rules: "lab", cue: { shots: 1 } });
});

test("a puzzle's <iframe> leaves out the player's walls", async () => {
  const player = await open();
  await player.load(puzzle("bank-1"));
  await player.keys("ArrowDown*4 Enter");
  for (const name of ["Panel", "Share and export", "Copy <iframe>"]) await player.press(name);
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const { walls } = await player.snapshot();
  await player.go((await player.page.inputValue("#link")).match(/src="([^"]+)"/)[1]);
  expect((await player.snapshot()).walls).toEqual(walls.slice(0, -1));
});

test("a swipe gives a fence its direction, and a rewound run earns no best", async () => {
  const player = await open("?table=fence&seed=2", PHONE);
  const { x, y, width, height } = await player.page.locator(".pane").boundingBox();
  const middle = { x: x + width / 2, y: y + height / 2 };
  // The field stands upright, so up the screen is along its x.
  await player.dragOnScreen(middle, { x: middle.x + 6, y: middle.y - 80 });
  await poll(() => fenceOf(player)).toMatchObject({ upright: 0 });
  for (const name of ["Panel", "One tick back"]) await player.press(name);
  const before = (await stored(player, "fence"))?.best;
  await player.step(TICKS_TO_LOSE);
  await result(player).toContain("earns no best");
  expect((await stored(player, "fence"))?.best).toBe(before);
});

test("the wall that is shown is the one that is played, wherever the mouse goes, and also by a single step", async () => {
  const player = await open("?table=bank-1");
  await player.keys("ArrowDown*4");
  const { x, y } = await player.onScreen(100, 100);
  await player.page.mouse.move(x, y, { steps: 2 });
  await player.keys(".");
  expect((await player.snapshot()).walls.at(-1)).toEqual(wall(200, 280, 280, 300));
});

test("a win after an undo out of the editor counts; one under other rules says that it does not", async () => {
  const player = await open("?table=bank-1");
  await player.keys("m ArrowDown*4 Space");
  await player.step(200);
  await result(player).toContain("does not count");
  await player.keys("Enter");
  for (const name of ["Panel", "Open in the editor", "Undo", "Shoot"]) await player.press(name);
  await player.step(200);
  await result(player).toContain("Solved!");
  expect((await stored(player, "bank-1")).best).toBe(1);
  await player.keys("Enter");
  expect(await player.page.textContent("#table-name")).toBe(puzzle("bank-2").name);
});

test("on a phone the card does not move the table, and a refusal takes no wall away", async () => {
  const player = await open("?table=gears-1", PHONE);
  const before = await player.onScreen(0, 0);
  await player.step(900);
  await result(player).toContain("Try again");
  expect(await player.onScreen(0, 0)).toEqual(before);
  await player.page.evaluate((file) => carom.load(file), text("tests/fixtures/puzzles-1.0/gears-4-solved.json"));
  await player.keys("2");
  expect([await player.message(), (await player.snapshot()).walls.length]).toEqual(["No red wall in stock.", 9]);
});

test.each([
  ["loophole-5", "that was the last"],
  ["daily-2027-01-15", "Another like this"],
])("%s ends with its own card, after a hint", async (name, card) => {
  const walls = name.startsWith("daily") ? DAILY_WALLS : json(`tests/solutions/${name}.json`);
  const player = await open(
    `?table=${name}`,
    undefined,
    `if (location.host) localStorage["carom:progress:${name}"] = '${JSON.stringify({ version: 1, walls })}'`,
  );
  if (name.startsWith("daily")) {
    await player.keys("h");
    await poll(player.message).toContain("the first of 2 walls");
  }
  await player.step(600);
  await result(player).toContain(card);
  if (!name.startsWith("daily")) return;
  await player.press("Copy my result");
  await poll(() => player.page.inputValue("#link")).toMatch(
    /^Carom Daily puzzle, 2027-01-15: ★★★ 2 walls, with a hint. http\S+\?table=daily-2027-01-15$/,
  );
});

test("on a phone billiards stands upright, a tap only aims, and a drag back to the cue ball cancels", async () => {
  const player = await open("?table=billiards", PHONE);
  const { x, y, width, height } = await player.page.locator(".pane").boundingBox();
  const [middle, rack] = [
    { x: x + width / 2, y: y + height / 2 },
    { x: x + width / 2, y: y + height / 4 },
  ];
  // The camera shows from -166 to 852, and the cue ball is at 200.
  const cueBall = { ...middle, y: middle.y + ((343 - 200) * (height - 24)) / 1018 };
  await player.page.touchscreen.tap(rack.x + 60, rack.y);
  await player.touch([rack], [{ ...rack, y: rack.y + 40 }], [cueBall]);
  await player.step(2);
  expect((await player.snapshot()).cue.shots).toBe(0);
  await player.touch([{ ...rack, y: rack.y + 40 }], [rack]);
  await player.step(100);
  expect((await player.snapshot()).stats.ballBounces).toBeGreaterThan(10);
});

test.each(someOf(["by name", "from a link"], 2))(
  "pachinko, opened %s, is there after a rewind and a reload",
  async (how) => {
    const link = await encodeLink(parseTable(text("assets/tables/pachinko.json")));
    const player = await open(how === "by name" ? "?table=pachinko&paused" : `?paused#${link}`);
    await player.keys("ArrowDown");
    await player.step(40);
    const game = await player.snapshot();
    await player.press("Panel");
    await player.page.locator("#timeline").fill("0");
    await player.reload();
    expect([await player.snapshot(), game.balls.length]).toEqual([game, 1]);
  },
);

test("the tap that resumes a game is no move, the help has the game's keys, and the editor loses no progress", async () => {
  const player = await open("?table=pachinko&paused");
  const ballsLeft = async () => (await player.snapshot()).components.Pachinko.balls;
  await player.keys("?");
  const help = await player.page.innerText("#help");
  expect([/drop/i.test(help), /Random wall|draw a wall/.test(help)]).toEqual([true, false]);
  await player.keys("Escape");

  await player.page.mouse.click(640, 300);
  await poll(async () => (await player.snapshot()).stats.ticks).toBeGreaterThan(5);
  expect(await ballsLeft()).toBe(12);
  await player.page.mouse.click(640, 300);
  await poll(ballsLeft).toBe(11);

  for (const name of ["Panel", "Open in the editor"]) await player.press(name);
  await player.go("?table=pachinko");
  expect(await ballsLeft()).toBe(11);
});

test("no label covers another", async () => {
  const { page } = await open("?table=gears-2", PHONE);
  await page.getByText("out of bounces").waitFor();
  const boxes = await page
    .locator(".pane > .tag")
    .evaluateAll((all) => all.map((tag) => tag.getBoundingClientRect().toJSON()));
  const covered = boxes.filter((box, i) => boxes.slice(i + 1).some((other) => intersects(grow(box, -1), other)));
  expect([boxes.length, covered]).toEqual([6, []]);
});

test("a game whose rules were switched on the way does not count", async () => {
  const player = await open("?table=pachinko&paused");
  for (let ball = 0; ball < 12; ball++) {
    await player.keys(ball === 1 || ball === 2 ? "m ArrowDown" : "ArrowDown");
    await player.step(40);
  }
  await player.step(3000);
  await result(player).toContain("exact rules throughout");
  expect((await stored(player, "pachinko"))?.best).toBeUndefined();
});

test("rails, pegs and gravity are added by keys and by touch, and gravity comes back as it was", async () => {
  const player = await open("?table=bounce&paused", PHONE);
  await player.keys("q ArrowDown*5 2 w y y");
  for (const name of ["Panel", "Rails"]) await player.press(name);
  await player.drag([100, 200], [200, 300]);
  await player.tap(150, 250);
  await player.type("Own restitution", 0.5);
  const { rails, gravity } = await player.snapshot();
  expect(gravity).toEqual({ x: 0, y: 0.25 });
  expect(rails).toMatchObject([
    { x2: 360 },
    { factor: 1.5, r: 10 },
    { x: 100, y: 200, x2: 200, y2: 300, restitution: 0.5 },
  ]);
});
