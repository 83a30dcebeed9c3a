// What each user comes for, by mouse on a desktop and by touch alone on a phone.
import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { COLORS } from "../../src/render/palette.ts";
import { ball, json, puzzle, someOf, wall } from "../helpers.ts";
import { DESKTOP, PHONE } from "./launch.mjs";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();
const result = (player) => poll(() => player.page.innerText("#result:visible"));

const DEVICES = [
  ["a desktop", DESKTOP],
  ["a phone", PHONE],
];

// The soak takes every journey on both. Otherwise the later ones take the two in turns.
const [desktopFirst, phoneFirst] = [DEVICES, DEVICES.toReversed()].map((devices) => someOf(devices, 2));

test.each(DEVICES)("on %s, a table is built, corrected, kept, and shared by link and by file", async (_, device) => {
  const player = await open("", device);
  await player.press("Tables");
  await player.type("Width", 400);
  await player.type("Height", 400);
  await player.press("New empty table");
  const obstacles = async () => (await player.snapshot()).walls.slice(4);

  await player.drag([100, 100], [200, 160]);
  await player.drag([150, 130], [250, 180]);
  await player.tap(250, 180);
  await player.drag([300, 210], [350, 300]);
  await player.type("Speed factor", 1.25);
  expect(await obstacles()).toEqual([wall(200, 150, 350, 300, 1.25)]);
  await player.press("Delete wall");
  expect(await obstacles()).toEqual([]);
  await player.press("Undo");
  await player.press("Undo");
  await player.press("Redo");
  expect(await obstacles()).toEqual([wall(200, 150, 350, 300, 1.25)]);

  await player.press("Balls");
  await player.drag([50, 50], [130, 50]);
  expect((await player.snapshot()).balls[0].vx).toBeCloseTo(10, 0);
  await player.drag([50, 50], [100, 300]);
  for (const [label, value] of Object.entries({
    Radius: 12,
    Mass: 3,
    "Velocity x": 2,
    "Velocity y": -1,
    Colour: "#0f8",
  })) {
    await player.type(label, value);
  }
  await player.type("Radius", "1,500");
  expect(await player.message()).toContain('Radius ("1,500") could mean 1500 or 1.5');
  await player.press("Table settings");
  await player.type("Name", "<img src=x> & co");
  await player.type("Ball count", 5);
  const built = await player.snapshot();
  expect([built.balls.length, built.balls[0]]).toEqual([5, ball(100, 300, 2, -1, 12, { mass: 3, color: "#00ff88" })]);
  expect(await player.page.textContent("#table-name")).toBe("<img src=x> & co");

  await player.press("Share and export");
  expect(parseTable(await player.download("Download file"))).toEqual(built);
  await player.press("Copy link");
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const link = await player.page.inputValue("#link");
  expect(await (await open(link, device)).snapshot()).toEqual(built);

  await player.go("?table=gas");
  await player.go("");
  expect(await player.snapshot()).toEqual(built);
});

test.each(phoneFirst)("on %s, the first puzzle is won by pointer, and the win is remembered", async (_, device) => {
  const player = await open("", device);
  const [{ left, top, right, bottom }] = json("tests/solutions/bank-1.json");
  for (const name of ["Tables", "All puzzles"]) await player.press(name);
  await player.press("First bounce");
  await player.drag([100, 300], [(left + right) / 2, (top + bottom) / 2]);
  await player.press("Shoot");
  await result(player).toContain("Solved!");
  await player.press("Next puzzle");
  expect(await player.page.textContent("#table-name")).toBe(puzzle("bank-2").name);
  await player.reload();
  for (const name of ["Games", "All puzzles"]) await player.press(name);
  expect(await player.page.textContent("#chapters .solved")).toBe("First bounce★★★");
  await player.press("First bounce");
  expect((await player.snapshot()).walls.at(-1)).toMatchObject({ left, top, right, bottom });
});

test.each(desktopFirst)(
  "on %s, tunnelling is caught and explained, then compared with the exact rules",
  async (_, device) => {
    const player = await open("?table=tunnelling", { ...device, deviceScaleFactor: 1 });
    await result(player).toContain("a step of 24 is more than wall 10 + ball 10");
    expect(await player.pixelsOf(COLORS.debugHit)).toBeGreaterThan(100);
    const [{ x, y }] = (await player.snapshot()).balls;
    await player.press("Compare with exact rules");
    await result(player).toContain("Tunnelled through a wall");
    await poll(() => player.page.locator(".pane").count()).toBe(2);
    const [lab, exact] = await Promise.all([0, 1].map((i) => player.page.locator(".pane").nth(i).boundingBox()));
    expect([exact.x > lab.x, exact.y > lab.y]).toEqual(device === PHONE ? [false, true] : [true, false]);
    // Mirrored in the line x = 215, where its centre turns.
    expect((await player.colorAt(430 - x, y, 1)) >> 16).toBeGreaterThan(200);
    expect((await player.colorAt(x, y, 1)) >> 16).toBeLessThan(100);
  },
);

test.each(desktopFirst)("on %s, a break is played", async (_, device) => {
  const player = await open("?table=billiards", device);
  const { x, y, width, height } = await player.page.locator(".pane").boundingBox();
  const middle = { x: x + width / 2, y: y + height / 2 };
  // On a phone the table stands upright.
  await player.dragOnScreen(middle, device === PHONE ? { ...middle, y: y + 100 } : { ...middle, x: x + width - 200 });
  await player.step(1500);
  const { cue, stats } = await player.snapshot();
  expect([cue.shots, stats.ballBounces > 15]).toEqual([1, true]);
});

test.each(phoneFirst)("on %s, axe finds nothing on any screen", async (_, device) => {
  const player = await open("?paused&debug", device);
  const expectClean = async () => expect(await player.accessibilityFaults()).toEqual([]);
  await player.keys("b s");
  await player.page.evaluate(() => {
    for (const section of document.querySelectorAll("details")) section.open = true;
  });
  await player.page.waitForSelector("#speed-chart canvas", { state: "attached" });
  await expectClean();
  for (const dialog of ["t", "l", "?"]) {
    await player.keys(dialog);
    await player.page.waitForSelector("dialog[open]");
    await expectClean();
    await player.keys("Escape");
  }
  await player.go("?table=gears-1");
  await player.step(3000);
  await result(player).toContain("Try again");
  await expectClean();
});

test("a teacher's link to the start lets the class see the tunnelling happen", async () => {
  const teacher = await open("?table=tunnelling&paused");
  const start = await teacher.snapshot();
  await teacher.step(40);
  for (const name of ["Panel", "Share and export", "Copy link to the start"]) await teacher.press(name);
  await poll(() => teacher.page.inputValue("#link")).toContain("#t=");
  const student = await open(await teacher.page.inputValue("#link"));
  expect(await student.snapshot()).toEqual(start);
  await student.keys("Space");
  await result(student).toContain("Tunnelled through a wall");
  await student.keys("n");
  expect(await student.snapshot()).toEqual(start);
});

test("two fingers zoom and pan, and draw nothing", async () => {
  const player = await open("?paused", PHONE);
  const [red, { x, y }] = [await player.pixelsOf(0xff0000), await player.onScreen(205, 235)];
  const fingers = (gap) => [-gap, gap].map((dx, id) => ({ x: x + dx, y, id }));
  await player.touch(fingers(30), fingers(60), fingers(90));
  expect(await player.pixelsOf(0xff0000)).toBeGreaterThan(6 * red);
  expect((await player.snapshot()).walls).toHaveLength(6);
});

test("a puzzle is lost, retried and won by keys alone", async () => {
  const player = await open();
  await player.keys("l");
  await player.page.waitForSelector("#chapters button");
  await player.keys("Enter");
  await player.page.getByRole("button", { name: "Shoot" }).waitFor();
  await player.keys("]*3 Space");
  await result(player).toContain("Out of bounces");
  await player.keys("ArrowDown*4 Space");
  await result(player).toContain("Solved!");
  await player.keys("n");
  expect((await player.snapshot()).walls.at(-1)).toEqual(wall(200, 280, 280, 300));
});

test("a won loophole is shared with its walls, and the same shot fails under exact rules", async () => {
  const progress = JSON.stringify({ version: 1, walls: json("tests/solutions/loophole-1.json") });
  const player = await open(
    "?table=loophole-1",
    DESKTOP,
    `if (location.host) localStorage["carom:progress:loophole-1"] = '${progress}'`,
  );
  await player.step(200);
  await result(player).toContain("Solved!");
  await player.press("Share my solution");
  await poll(() => player.page.inputValue("#link")).toContain("#t=");
  const friend = await open(await player.page.inputValue("#link"));
  await friend.step(200);
  await result(friend).toContain("Solved!");
  await player.keys("Escape e");
  await player.step(200);
  await result(player).toContain("the loophole is closed");
  await player.keys("Enter");
  expect((await player.snapshot()).rules).toBe("lab");
});

test("by keys alone, a ball and a pocket are added, and the table becomes a puzzle", async () => {
  const player = await open();
  await player.keys("t");
  await player.page.waitForSelector("#built-in-tables >> text=Hourglass");
  await player.keys("Tab*25 Enter");
  await player.keys("a ArrowDown*2 Shift+ArrowRight*4 Escape ArrowLeft*10 ArrowDown*2 p");
  expect(await player.snapshot()).toMatchObject({ balls: [{ x: 300, y: 90, vx: 5 }], pockets: [{ x: 100, y: 90 }] });
  await player.press("Table settings");
  await player.page.getByLabel("Bounces", { exact: true }).press("Enter");
  expect(await player.message()).toContain("with no wall");
  await player.keys("Escape Control+z ArrowDown*3 p");
  await player.page.getByLabel("Bounces", { exact: true }).press("Enter");
  await poll(player.message).toBe("It can be won with 1 wall.");
  expect((await player.snapshot()).puzzle.par).toBe(1);
});

test("a selected ball shows its last bounce; the charts and the CSV follow the run", async () => {
  const player = await open("?paused");
  await player.load({ walls: [wall(100, 0, 110, 100, 1.5)], balls: [ball(50, 50, 2, 0, 5, { mass: 2 })] });
  await player.keys("g");
  await player.page.waitForSelector("#energy-chart canvas");
  await player.keys("s s x");
  expect(await player.page.textContent("#last-bounce")).toContain(
    "tick 23Againstwall 0Whereits left faceVelocity before2, 0Velocity after-3, 0",
  );
  expect(await player.page.textContent("#ledger")).toMatch(/tick 04Gained at red walls\+5.*Error0Energy now9/);
  await player.press("Share and export");
  await player.type("Ticks", 1);
  expect(await player.download("Download CSV")).toBe("tick,ball,x,y,vx,vy\n23,0,93.5,50,-3,0\n24,0,90.5,50,-3,0\n");
});

test("bounces sound, and mute is remembered", async () => {
  const countNotes = () => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (...args) {
      window.notes++;
      start.apply(this, args);
    };
  };
  const player = await open("?table=gas", DESKTOP, countNotes);
  await player.keys("f");
  await poll(() => player.page.evaluate(() => window.notes)).toBeGreaterThan(1);
  await player.keys("v");
  await player.reload();
  await player.keys("f");
  await poll(async () => (await player.snapshot()).stats.ticks).toBeGreaterThan(60);
  expect(await player.page.evaluate(() => window.notes)).toBe(0);
  for (const name of ["Panel", "View and sound", "Mute"]) await player.press(name);
  await poll(() => player.page.evaluate(() => window.notes)).toBeGreaterThan(0);
});
