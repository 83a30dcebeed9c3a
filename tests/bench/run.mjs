// npm run bench [-- SECTION...]. It prints Markdown; docs/performance.md explains the method.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { createSimulation, snapshot, step } from "../../dist/lib/index.js";
import { timeEdits } from "./edits.mjs";
import { deepestOverlap } from "./metrics.mjs";
import { peers } from "./peers.mjs";
import { carom, figure, median, printTable, race, timed } from "./race.mjs";
import {
  bullets,
  gas,
  lanes,
  pile,
  pinballField,
  roughPile,
  shelves,
  shuffled,
  withBallNextDoor,
  withBigBall,
  withFastBall,
  withStray,
  withWalls,
} from "./scenes.mjs";

const RULES = ["exact", "lab"];

async function againstPeers(title, table, ticks, names) {
  const engines = [
    ...RULES.map((rules) => [`Carom, ${rules}`, carom(rules)]),
    ...names.map((name) => [name, peers[name]]),
  ];
  const results = await race(
    engines.map(([name, engine]) => ({ name, engine, table })),
    ticks,
  );
  printTable(
    `${title}, ${ticks} ticks`,
    ["Engine", "ms a tick", "Times Carom exact", "Times Carom lab", "Energy error", "Deepest overlap", "Escaped"],
    results.map(({ name, ms, energy, overlap, escaped }) => [
      name,
      ...[ms, ms / results[0].ms, ms / results[1].ms, energy - 1, overlap].map(figure),
      escaped,
    ]),
  );
}

/** One ball that is slow to settle keeps a whole pile awake, so a single pour says little. */
const POUR_SEEDS = [1, 2, 3, 4, 5];

/** A pour has no steady state, so all its ticks count, after a smaller one to warm up. */
async function pour(title, scene) {
  const engines = Object.entries({ "Carom, exact": carom("exact"), "box2d3-ccd": peers["box2d3-ccd"] });
  for (const [, engine] of engines) {
    const warm = await engine(scene(500, 2));
    for (let tick = 0; tick < 300; tick++) warm.step();
    warm.free();
  }
  const pours = [];
  for (const seed of POUR_SEEDS) pours.push(await pourOnce(engines, scene(2000, seed)));
  const heads = ["ms a tick, first 100", "ms a tick, first 600", "ms a tick, last 100", "Deepest overlap"];
  printTable(
    title,
    ["Engine", ...heads, "Overlap at rest", "At rest by tick", "Times Carom, first 600, each pour"],
    engines.map(([name], i) => {
      const all = (read) => pours.map((results) => read(results[i], results[0]));
      const msATick = ({ times }, from, to) => mean(times.slice(from, to)) / 10;
      return [
        name,
        ...[[0, 10], [0, 60], [-10]].map((turns) => figure(mean(all((run) => msATick(run, ...turns))))),
        figure(Math.max(...all(({ overlaps }) => Math.max(...overlaps)))),
        figure(Math.max(...all(({ overlaps }) => overlaps.at(-1)))),
        all(({ speeds }) => 10 * (speeds.findLastIndex((speed) => speed > 0) + 2)).join(", "),
        all((run, ours) => figure(msATick(run, 0, 60) / msATick(ours, 0, 60))).join(", "),
      ];
    }),
  );
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Runs 150 turns of 10 ticks. Returns each engine's time, deepest overlap and top speed, turn by turn. */
async function pourOnce(engines, table) {
  const runners = [];
  for (const [, engine] of engines) runners.push({ run: await engine(table), times: [], overlaps: [], speeds: [] });
  for (let turn = 0; turn < 150; turn++) {
    for (const { run, times, overlaps, speeds } of runners) {
      times.push(timed(() => Array.from({ length: 10 }, run.step)));
      const balls = run.balls();
      overlaps.push(deepestOverlap(balls));
      speeds.push(Math.max(...balls.map(({ vx, vy }) => Math.hypot(vx, vy))));
    }
  }
  for (const { run } of runners) run.free();
  return runners;
}

/** Prints the time of each table under exact rules, against that of the first. */
async function compareTables(title, tables, ticks) {
  const entries = Object.entries(tables).map(([name, table]) => ({ name, table, engine: carom("exact") }));
  const results = await race(entries, ticks);
  const rows = results.map(({ name, ms }) => [name, figure(ms), figure(ms / results[0].ms)]);
  printTable(title, ["Scene", "ms a tick", "Times the first"], rows);
}

function after(ticks, table) {
  const world = createSimulation(table);
  while (world.stats.ticks < ticks) step(world);
  return snapshot(world);
}

const SECTIONS = {
  async gas() {
    await againstPeers("gas(30)", gas(30), 30_000, ["box2d3", "rapier", "planck", "matter"]);
    await againstPeers("gas(1000)", gas(1000), 1000, ["box2d3", "rapier", "rapier-simd", "planck", "matter"]);
    await againstPeers("gas(10000)", gas(10_000), 300, ["box2d3", "rapier", "rapier-simd", "planck", "matter"]);
    await againstPeers("gas(100000)", gas(100_000), 150, ["box2d3"]);
  },

  bullets: () =>
    againstPeers("bullets", bullets(), 1000, ["box2d3", "box2d3-bullet", "rapier-bullet", "planck-bullet", "matter"]),

  async pinball() {
    const table = pinballField(JSON.parse(readFileSync("assets/tables/pinball.json", "utf8")));
    const engines = Object.entries({ "Carom, exact": carom("exact"), "box2d3-bullet": peers["box2d3-bullet"] });
    const results = await race(
      engines.map(([name, engine]) => ({ name, engine, table })),
      30_000,
    );
    const rows = results.map(({ name, ms, escaped }) => [name, figure(ms), figure(ms / results[0].ms), escaped]);
    printTable("Pinball, 30000 ticks", ["Engine", "ms a tick", "Times Carom", "Escaped"], rows);
  },

  async pour() {
    await pour("pile(2000)", pile);
    await pour("pile(2000) with friction", roughPile);
    const runs = [2000, 20_000].map((count) => ({ count, world: createSimulation(pile(count)), ms: 0 }));
    for (let tick = 0; tick < 200; tick++) for (const run of runs) run.ms += timed(() => step(run.world));
    const rows = runs.map(({ count, ms }) => [count, figure(ms / 1000), figure(ms / runs[0].ms)]);
    printTable("The first 200 ticks of a pour", ["Balls", "Seconds", "Times the first"], rows);
  },

  async sleep() {
    const asleep = after(1000, withBallNextDoor(pile(2000)));
    const alone = withBallNextDoor({ ...pile(2000), balls: [] });
    await compareTables("Sleep", { "One ball": alone, "One ball and pile(2000) asleep": asleep }, 3000);
  },

  slant: () =>
    compareTables(
      "10,000 balls between 1,000 rails",
      Object.fromEntries([0, 10, 45].map((degrees) => [`At ${degrees}°`, lanes(1000, degrees)])),
      100,
    ),

  edits: timeEdits,

  async shapes() {
    const [small, large] = [gas(10_000), gas(100_000)];
    const tables = Object.entries({
      "gas(10000)": small,
      "gas(10000), shuffled": shuffled(small),
      "gas(100000)": large,
      "gas(100000), shuffled": shuffled(large),
      "gas(10000) and a ball of radius 200": withBigBall(small),
      "gas(10000) and 2,000 walls": withWalls(small, 2000),
      "gas(10000) and a ball 1e7 away": withStray(small),
      "gas(10000) and a ball at speed 1,000": withFastBall(small),
      "10,000 balls between 10,000 full-width walls": shelves(10_000),
    });
    const costs = [];
    for (const rules of RULES) {
      const results = await race(
        tables.map(([name, table]) => ({ name, table, engine: carom(rules) })),
        200,
      );
      const perBall = results.map(({ ms }, i) => ms / tables[i][1].balls.length);
      costs.push(perBall.map((cost) => figure(cost / perBall[0])));
    }
    printTable(
      "Cost per ball, against gas(10000)",
      ["Scene", ...RULES],
      tables.map(([name], i) => [name, costs[0][i], costs[1][i]]),
    );
  },

  memory() {
    const script = fileURLToPath(new URL("memory.mjs", import.meta.url));
    for (const rules of RULES) execFileSync(process.execPath, ["--expose-gc", script, rules], { stdio: "inherit" });
  },

  scatter() {
    const scattered = { walls: gas(100_000).walls, scatter: { count: 100_000, radius: [2, 4] } };
    const listed = snapshot(createSimulation(scattered));
    const turns = Array.from({ length: 5 }, () =>
      [listed, scattered].map((table) => timed(() => createSimulation(table))),
    );
    const rows = ["Listed", "Scattered"].map((name, i) => [name, figure(median(turns.map((turn) => turn[i])))]);
    printTable("Creating a world of 100,000 balls", ["Balls", "ms"], rows);
  },
};

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)) await SECTIONS[name]();
