import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, startServer, text } from "../helpers.ts";
import { poll, useBrowser } from "./page.ts";

const open = useBrowser();
const result = (player) => poll(() => player.page.innerText("#result:visible"));
const MAIN = "dist/lib/cli/main.js";
const PROJECTOR = { viewport: { width: 1024, height: 768 } };

test("a student's rule plays beside the lab's, stops where they part, and is loaded again when saved", async () => {
  const [file, right] = [join(scratchFolder(), "rule.js"), text("tests/fixtures/rules/right.js")];
  writeFileSync(file, text("assets/rule.js"));
  const player = await open(`${await startServer(MAIN, "--mine", file)}?table=tunnelling`);
  await result(player).toMatch(
    /The rules part in tick \d+\s+Ball 0, .* wall \d: the lab's rule gives .* yours lets it fly on/,
  );
  expect(await player.page.locator(".pane").allInnerTexts()).toEqual([
    expect.stringContaining("Lab rules"),
    expect.stringContaining("Your rule"),
  ]);
  writeFileSync(file, right.replace("r < left", "r < lft"));
  await result(player).toContain("rule.js, line 7: ReferenceError: 'lft' is not defined");
  writeFileSync(file, `${right}}`);
  await result(player).toContain("line 11: SyntaxError");
  writeFileSync(file, right);
  await result(player).toContain("Tunnelled through a wall");
  expect(await player.page.evaluate(() => JSON.stringify([localStorage, carom.snapshot()]))).not.toContain("collides");
});

test("the offered frame shows the table alone, leaves the wheel to its host until clicked, and rests off screen", async () => {
  const teacher = await open(`${await startServer(MAIN)}?paused`);
  await teacher.load({ ...(await teacher.snapshot()), name: '"><b>x' });
  await teacher.keys("Space");
  for (const name of ["Panel", "Share and export", "Copy <iframe>"]) await teacher.press(name);
  await poll(() => teacher.page.inputValue("#link")).toMatch(/^<iframe src="http[^"]+\?embed#t=[\w-]+" title="&quot;/);
  const markup = await teacher.page.inputValue("#link");

  const { page } = teacher;
  await page.route("**/host.html", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(new URL("host.html", page.url()).href);
  // A sandbox has no storage.
  await page.evaluate((html) => {
    document.body.innerHTML = `${html.replace("<iframe", '<iframe sandbox="allow-scripts"')}<div style="height: 3000px"></div>`;
  }, markup);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForFunction(() => window.carom);
  const ticks = () => frame.evaluate(() => carom.snapshot().stats.ticks);
  expect(await frame.locator(".pane").boundingBox()).toMatchObject({
    width: 600,
    height: expect.toSatisfy((height) => height > 350),
  });
  expect(await frame.locator(":is(button, a):visible").allInnerTexts()).toEqual([
    "",
    "",
    "Pause",
    "",
    "Boxes",
    "Open in Carom",
  ]);

  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 1000);
  await poll(() => page.evaluate(() => scrollY)).toBe(1000);
  await page.waitForTimeout(300);
  const rested = await ticks();
  await page.waitForTimeout(300);
  expect(await ticks()).toBe(rested);

  await page.evaluate(() => scrollTo(0, 0));
  await poll(ticks).toBeGreaterThan(rested);
  await page.mouse.click(300, 200);
  await page.mouse.wheel(0, 100);
  await page.keyboard.press("o");
  await poll(() => frame.evaluate(() => carom.snapshot().walls.length)).toBe(7);
  expect([await page.evaluate(() => scrollY), await frame.textContent("#message")]).toEqual([
    0,
    "Placed a plain wall.",
  ]);
});

test("an embedded table takes the other options, and stores nothing", async () => {
  const player = await open("?table=gas&embed&balls=30&rules=lab&paused&debug");
  await player.keys("o v t");
  expect(await player.snapshot()).toMatchObject({ rules: "lab", balls: { length: 30 }, stats: { ticks: 0 } });
  expect(await player.page.getAttribute("#full-page", "href")).toMatch(
    /\?table=gas&balls=30&rules=lab&paused=&debug=$/,
  );
  await player.reload();
  expect(await player.page.evaluate(() => localStorage.length)).toBe(0);
});

test("the lesson's own table tunnels, by its steps; and Tab follows a selection, or I, into the panel", async () => {
  const player = await open("", PROJECTOR);
  for (const name of ["Tables", "New empty table"]) await player.press(name);
  await player.keys("a Tab");
  expect(await player.page.evaluate(() => document.activeElement.labels[0].textContent)).toBe("Position x");
  const typed = [...text("docs/lesson.md").matchAll(/\*\*([\w ]+)\*\* (\d+)/g)];
  expect(typed).toHaveLength(3);
  for (const [, label, value] of typed) await player.type(label, value);
  await player.press("Table settings");
  await player.page.locator("#settings select").selectOption("lab");
  await player.page.getByLabel("Pause when a ball tunnels").check();
  await player.press("Run");
  await result(player).toContain("Tunnelled through a wall");
  await player.keys("i i Tab");
  expect(await player.page.evaluate(() => document.activeElement.textContent)).toBe("Edit");
});

test("before the next frame, a selection's fields are there for Tab, and a ticked box stays ticked", async () => {
  const { page, press } = await open("", PROJECTOR);
  for (const name of ["Tables", "New empty table"]) await press(name);
  const firstField = await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
    return document.activeElement.querySelector("input")?.labels[0].textContent;
  });
  expect(firstField).toBe("Position x");
  await press("Table settings");
  const isTicked = await page.getByLabel("Pause when a ball tunnels").evaluate((box) => {
    box.click();
    return box.checked;
  });
  expect(isTicked).toBe(true);
});

test("on a projector the gas's histogram is in view at once", async () => {
  const player = await open("?table=gas&paused&debug", PROJECTOR);
  await player.keys("g");
  await player.page.waitForSelector("#speed-chart canvas");
  const [chart, panel] = await Promise.all(
    ["#speed-chart", "#panel"].map((id) => player.page.locator(id).boundingBox()),
  );
  expect([chart.y >= panel.y, chart.y + chart.height <= panel.y + panel.height]).toEqual([true, true]);
});
