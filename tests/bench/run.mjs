// npm run bench [-- SECTION...]. It prints Markdown; docs/performance.md explains the method.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { createSimulation, snapshot } from "../../dist/lib/index.js";
import { peers } from "./peers.mjs";
import { carom, figure, median, printTable, race, timed } from "./race.mjs";
import { bullets, gas, shuffled, withBigBall, withStray, withWalls } from "./scenes.mjs";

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

const SECTIONS = {
  async gas() {
    await againstPeers("gas(1000)", gas(1000), 1000, ["box2d3", "rapier", "rapier-simd", "planck", "matter"]);
    await againstPeers("gas(10000)", gas(10_000), 300, ["box2d3", "rapier", "rapier-simd", "planck", "matter"]);
    await againstPeers("gas(100000)", gas(100_000), 150, ["box2d3"]);
  },

  bullets: () =>
    againstPeers("bullets", bullets(), 1000, ["box2d3", "box2d3-bullet", "rapier-bullet", "planck-bullet", "matter"]),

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
