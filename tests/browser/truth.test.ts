// Every number on the page is that of the tick and the side on show, and input counts as it was meant.
import { expect, test } from "vitest";
import { ball, box, builtIn, run, wall } from "../helpers.ts";
import { DESKTOP } from "./launch.mjs";
import { CANVAS_COLORS, poll, useBrowser } from "./page.ts";

const open = useBrowser();

test("a step back shows that tick's ledger, last bounce and checks, and the CSV has the edits that replay", async () => {
  const player = await open("?paused&debug");
  await player.load({ walls: [wall(100, 0, 110, 100, 1.5)], balls: [ball(50, 50, 2, 0, 5, { mass: 2 })] });
  await player.keys("g");
  await player.page.waitForSelector("#energy-chart canvas");
  await player.keys("s s x .");
  const read = async () => {
    const texts = await Promise.all(["#ledger", "#last-bounce", "#readout"].map((id) => player.page.textContent(id)));
    return texts.join().replace(/Finding contacts.*/, "");
  };
  const before = await read();
  await player.keys(". ,");
  expect([await read(), before]).toEqual([before, expect.stringMatching(/walls\+5.*tick 23/)]);

  await player.keys(". Shift+ArrowDown ,");
  await player.press("Share and export");
  await player.type("Ticks", 2);
  const rows = (await player.download("Download CSV")).trim().split("\n");
  await player.step(2);
  const [{ x, y, vx, vy }] = (await player.snapshot()).balls;
  expect([rows.at(-1), vy > 0]).toEqual([`26,0,${x},${y},${vx},${vy}`, true]);
});

test("X stops at a tunnel on a table that pauses there", async () => {
  const player = await open("?paused");
  await player.load({
    rules: "lab",
    pauseOnTunnel: true,
    walls: [wall(100, 0, 101, 99), wall(400, 0, 450, 99)],
    balls: [ball(20, 50, 30)],
  });
  await player.keys("x");
  expect([(await player.snapshot()).stats.ticks, await player.page.textContent("#result h2")]).toEqual([
    3,
    "Tunnelled through a wall",
  ]);
});

test("in a comparison each side has its own ball, figures and picture", async () => {
  const player = await open("?paused");
  const table = {
    rules: "lab",
    walls: [...box(300), wall(100, 0, 102, 300)],
    balls: [ball(50, 150, 30, 0, 10, { color: "#7ee0a3" })],
  };
  await player.load(table);
  await player.keys("c .*4");
  await poll(() => player.page.locator(".pane").count()).toBe(2);
  const [[lab], [exact]] = ["lab", "exact"].map((rules) => run({ ...table, rules }, 4).balls);
  await player.tap(exact.x, exact.y, 1);
  expect([await player.page.textContent("#side"), await player.page.getByLabel("Position x").inputValue()]).toEqual([
    expect.stringMatching(/^Exact rules/),
    String(exact.x),
  ]);
  await player.type("Colour", "#ffd166");
  await player.keys("Escape");
  expect([await player.colorAt(lab.x, lab.y, 0), await player.colorAt(exact.x, exact.y, 1)]).toEqual([
    0xffd166 & CANVAS_COLORS,
    0xffd166 & CANVAS_COLORS,
  ]);
  await player.keys("m");
  expect([await player.colorAt(lab.x, lab.y, 1), await player.colorAt(exact.x, exact.y, 0)]).toEqual([
    0xffd166 & CANVAS_COLORS,
    0xffd166 & CANVAS_COLORS,
  ]);
  expect(await player.page.locator(".pane span").allTextContents()).toEqual(["Exact rules", "Lab rules"]);
});

test("fields take numbers in any order, and show no refused, abandoned or stale one", async () => {
  const player = await open("?paused");
  const { page } = player;
  await player.load({ name: "Mine", walls: [...box(400), wall(50, 50, 150, 100)] });
  await player.tap(100, 75);
  await player.type("Left", 203);
  await player.type("Right", 260);
  await player.keys("ArrowDown");
  expect((await player.snapshot()).walls[4]).toEqual(wall(203, 60, 260, 110));
  await page.getByLabel("Speed factor").fill("-1");
  await player.keys("Enter");
  expect([await player.message(), await page.getByLabel("Speed factor").inputValue()]).toEqual([
    expect.stringMatching(/^Speed factor \(-1\)/),
    "1",
  ]);

  for (const name of ["Table settings", "Share and export", "Copy link"]) await player.press(name);
  await poll(() => page.inputValue("#link")).toContain("#t=");
  await page.getByLabel("Name").fill("Not this");
  await player.keys("Escape");
  expect([(await player.snapshot()).name, await page.isVisible("#link")]).toEqual(["Mine", true]);
  await player.keys("ArrowDown");
  expect(await page.isVisible("#link")).toBe(false);

  await player.keys("t");
  await player.type("Width", "2,5,1");
  await player.press("New empty table");
  expect(await page.textContent("#new-problem")).toMatch(/^Width \("2,5,1"\) must be a number such as 2.5/);
});

test("Escape and a right click cancel a drag, a resting ball can be dragged, and the table stays in sight", async () => {
  const player = await open("?paused");
  const { mouse } = player.page;
  await player.load({ walls: box(400), balls: [ball(100, 100, 0, 0, 10)] });
  const [from, to] = [await player.onScreen(200, 200), await player.onScreen(300, 300)];
  for (const cancel of [() => player.keys("Escape"), () => mouse.click(to.x, to.y, { button: "right" })]) {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 2 });
    await cancel();
    await mouse.up();
  }
  await player.tap(100, 100);
  await player.drag([100, 100], [200, 150]);
  expect(await player.snapshot()).toMatchObject({ walls: box(400), balls: [ball(200, 150, 0, 0, 10)] });

  for (let i = 0; i < 4; i++) {
    await mouse.move(50, 150);
    await mouse.down({ button: "right" });
    await mouse.move(900, 550);
    await mouse.up({ button: "right" });
  }
  expect(await player.pixelsOf(0x5b6b85)).toBeGreaterThan(2000);
});

test("the page fits 320 pixels, with its panel and its dialogs", async () => {
  const player = await open("?paused&rules=exact", {
    viewport: { width: 320, height: 568 },
    hasTouch: true,
    isMobile: true,
  });
  const tooWide = () =>
    [...document.querySelectorAll("body *")]
      .filter((each) => each.getBoundingClientRect().right > 320.5 && !each.closest(".pane"))
      .map((each) => each.outerHTML.slice(0, 60));
  for (const key of ["i", "t", "l", "?"]) {
    await player.keys(key);
    if (key !== "i") await player.page.waitForSelector("dialog[open]");
    expect([await player.page.evaluate(() => innerWidth), await player.page.evaluate(tooWide)]).toEqual([320, []]);
    await player.keys("Escape");
  }
});

test("the address follows the table: Back and Forward work, and neither a broken link nor `paused` sticks", async () => {
  const player = await open("?table=gas&paused#t=H4sIAAAA");
  const { page } = player;
  const name = () => page.textContent("#table-name");
  expect(new URL(page.url()).hash).toBe("");
  await player.keys("t");
  await player.press("Crowd");
  await poll(() => new URL(page.url()).search).toBe("?table=crowd");
  await page.goBack();
  await poll(name).toBe("Lab 3");
  await player.keys("o");
  await page.goForward();
  await poll(name).toBe("Crowd");
  await page.goBack();
  await poll(async () => (await player.snapshot()).walls.length).toBe(7);
});

test("where there is no clipboard, as on a plain-http address, the link is offered in its field", async () => {
  const player = await open("?paused", DESKTOP, "delete Navigator.prototype.clipboard; delete window.ClipboardItem");
  for (const name of ["Panel", "Share and export", "Copy link"]) await player.press(name);
  await poll(player.message).toBe("Copy the link from the field in the panel.");
  const link = await player.page.evaluate(() =>
    document.activeElement.value.slice(document.activeElement.selectionStart),
  );
  expect(await (await open(`${link}).`)).snapshot()).toEqual(run(builtIn("lab3"), 0));
});

test("the link reaches the clipboard", async () => {
  const player = await open("?paused", { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  for (const name of ["Panel", "Share and export", "Copy link"]) await player.press(name);
  await poll(player.message).toContain("Link copied");
  expect(await player.page.evaluate(() => navigator.clipboard.readText())).toBe(await player.page.inputValue("#link"));
});
