import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createSimulation, parseTable, snapshot, step } from "../src/index.ts";

export const text = (path) => readFileSync(path, "utf8");
export const json = (path) => JSON.parse(text(path));
export const namesIn = (folder) => readdirSync(folder).map((file) => file.replace(".json", ""));
export const builtIn = (name) => parseTable(text(`assets/tables/${name}.json`));
export const puzzle = (name) => parseTable(text(`assets/puzzles/${name}.json`));

export const wall = (left, top, right, bottom, factor = 1) => ({ left, top, right, bottom, factor });
export const ball = (x, y, vx = 0, vy = 0, r = 5, more = {}) => ({ x, y, vx, vy, r, ...more });

/** Four walls around the space from (0, 0) to (width, height). */
export const box = (width, height = width, thickness = 10) => [
  wall(-thickness, -thickness, width + thickness, 0),
  wall(-thickness, height, width + thickness, height + thickness),
  wall(-thickness, 0, 0, height),
  wall(width, 0, width + thickness, height),
];

export function advance(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) step(world);
  return world;
}

export const run = (table, ticks) => snapshot(advance(createSimulation(table), ticks));
export const bounces = ({ stats }) => stats.ballBounces + stats.wallBounces;
export const energy = ({ balls }) => balls.reduce((sum, b) => sum + (b.mass ?? b.r * b.r) * (b.vx ** 2 + b.vy ** 2), 0);
export const fastest = ({ balls }) => Math.max(...balls.map(({ vx, vy }) => Math.hypot(vx, vy)));

/** Kinetic and potential, with heights counted from `floor`. */
export const totalEnergy = (table, floor) =>
  energy(table) / 2 + table.balls.reduce((sum, { mass, y }) => sum + mass * table.gravity.y * (floor - y), 0);

/** How far any ball is inside a wall or a rail. */
export function deepestInObstacle({ balls, walls, rails = [] }) {
  const within = (value, min, max) => Math.min(Math.max(value, min), max);
  const toWall = ({ x, y }, w) => Math.hypot(x - within(x, w.left, w.right), y - within(y, w.top, w.bottom));
  const toRail = (b, { x, y, x2 = x, y2 = y, r }) => {
    const along = within(((b.x - x) * (x2 - x) + (b.y - y) * (y2 - y)) / ((x2 - x) ** 2 + (y2 - y) ** 2) || 0, 0, 1);
    return Math.hypot(b.x - x - along * (x2 - x), b.y - y - along * (y2 - y)) - r;
  };
  const depth = (b) => b.r - Math.min(...walls.map((each) => toWall(b, each)), ...rails.map((each) => toRail(b, each)));
  return Math.max(0, ...balls.map(depth));
}

export const hash = (data) => createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 16);

export function expectBalls(table, expected, tolerance = 1e-9) {
  expect(table.balls).toHaveLength(expected.length);
  for (const [i, fields] of expected.entries()) {
    for (const [field, value] of Object.entries(fields)) {
      const actual = table.balls[i][field];
      expect(Math.abs(actual - value), `balls[${i}].${field} is ${actual}, not ${value}`).toBeLessThanOrEqual(
        tolerance,
      );
    }
  }
}

export const codeBlocks = (path, language) =>
  [...text(path).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

/** An empty folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the `carom` server for as long as the test lasts, and returns the address that it prints. */
export async function startServer(program, ...more) {
  const server = spawn("node", [program, "--port", "0", ...more]);
  onTestFinished(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return String(line).match(/http:\S+/)[0];
}

/** `npm run soak` runs these same tests, but with their sweeps at full length. */
export const IS_SOAK = import.meta.env.MODE === "soak";

/** How many seeds a random test tries. */
export const runsOf = (usual, inSoak) => Number(process.env.PROPERTY_RUNS ?? (IS_SOAK ? inSoak : usual));

/** Every `step`th of a sweep's cases. The soak takes them all. */
export const someOf = (cases, step) => cases.filter((_, i) => IS_SOAK || i % step === 0);
