// npm run soak: the long checks that are left out of CI. It fails if a table goes wrong or the page keeps growing.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import * as library from "../../dist/lib/index.js";
import { launch, serveSite } from "../browser/launch.mjs";
import { checkGames, pinballWith } from "../games/pinballPlayers.mjs";
import { deepestOverlap, escaped } from "./metrics.mjs";
import { figure, printTable } from "./race.mjs";

const { createSimulation, parseTable, snapshot, step } = library;

const energy = ({ balls }) => balls.reduce((sum, { mass, vx, vy }) => sum + mass * (vx * vx + vy * vy), 0);

function runLong(file) {
  const world = createSimulation(parseTable(readFileSync(`assets/tables/${file}`, "utf8")));
  const start = snapshot(world);
  const ticks = start.balls.length > 2000 || start.gravity ? 20_000 : 200_000;
  for (let tick = 0; tick < ticks; tick++) step(world);
  const end = parseTable(JSON.stringify(snapshot(world)));
  const isElastic = end.drag === 0 && !end.gravity && !end.cue && end.walls.every(({ factor }) => factor === 1);
  const drift = isElastic ? energy(end) / energy(start) - 1 : 0;
  const lost = end.walls.length >= 4 ? escaped(end.balls, end.walls) : 0;
  const layers = [...new Set(end.balls.map((ball) => ball.layers))];
  const overlap = Math.max(...layers.map((each) => deepestOverlap(end.balls.filter((ball) => ball.layers === each))));
  assert(Math.abs(drift) < 1e-9 && lost === 0 && (end.rules === "lab" || overlap < 1e-7), file);
  return [file, ticks, isElastic ? figure(drift) : "not elastic", lost];
}
printTable("Built-in tables", ["Table", "Ticks", "Energy error", "Escaped"], readdirSync("assets/tables").map(runLong));

const pinball = checkGames(pinballWith(library, parseTable(readFileSync("assets/tables/pinball.json", "utf8"))), 200);
assert.deepEqual(pinball.faults, []);
assert(pinball.missions >= 5, "no game of pinball did every mission");
printTable("Pinball, 200 games for each player", Object.keys(pinball), [Object.values(pinball)]);

function countGpuObjects() {
  window.gpuObjects = 0;
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ["Buffer", "Texture", "Program", "VertexArray", "Framebuffer"]) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = gl[verb + kind];
      gl[verb + kind] = function (...args) {
        window.gpuObjects += change;
        return original.apply(this, args);
      };
    }
  }
}

const [browser, site] = await Promise.all([launch(), serveSite()]);
const page = await browser.newPage();
await page.addInitScript(countGpuObjects);
await page.goto(`${site.url}?debug`);
await page.waitForFunction(() => window.carom);
await page.keyboard.press("g");
const devtools = await page.context().newCDPSession(page);
const rows = [];
for (let switches = 1; switches <= 200; switches++) {
  await page.keyboard.press("t");
  await page
    .locator("#built-in-tables button")
    .nth(switches % 10)
    .click();
  await page.keyboard.press("c");
  await page.evaluate(() => carom.step(20));
  if (switches % 50 > 0) continue;
  await page.waitForTimeout(1000);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes } = await devtools.send("Memory.getDOMCounters");
  rows.push([
    switches,
    figure((usedSize + backingStorageSize) / 1e6),
    nodes,
    await page.evaluate(() => window.gpuObjects),
  ]);
}

/** From a key's own time stamp to the frame after it, while a tick is taking seconds. */
async function slowestAnswer(width, height) {
  const balls = Array.from({ length: 500 }, (_, i) => ({ x: 50 + i / 50, y: 50, vx: i % 7, vy: i % 3, r: 5 }));
  await page.setViewportSize({ width, height });
  await page.goto(site.url);
  await page.waitForFunction(() => window.carom);
  await page.evaluate((table) => {
    window.waits = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => window.waits.push(performance.now() - timeStamp)),
    );
    carom.load(table);
  }, JSON.stringify({ balls }));
  for (const key of "d d ] [ Space Space o , Space n Space f".split(" ")) {
    await page.waitForTimeout(300);
    await page.keyboard.press(key);
  }
  await page.waitForTimeout(500);
  return page.evaluate(() => Math.max(...window.waits));
}
// Two sizes, because without a GPU the time to draw the pile can depend on the window.
for (const size of [
  [400, 400],
  [1280, 720],
]) {
  const answer = await slowestAnswer(...size);
  console.log(`\nSlowest answer to a key, with 500 overlapping balls at ${size.join("×")}: ${figure(answer)} ms`);
}

await browser.close();
site.close();
printTable(
  "Switching tables, with boxes, charts and comparison on",
  ["Switches", "Heap and buffers, MB", "DOM nodes", "GPU objects"],
  rows,
);
for (const column of [1, 2, 3]) assert(rows.at(-1)[column] <= 1.2 * rows[0][column], "the page keeps growing");
