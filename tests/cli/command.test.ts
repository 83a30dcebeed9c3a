import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ball, box, builtIn, json, run, startServer } from "../helpers.ts";

const MAIN = "dist/lib/cli/main.js";
const carom = (args, input = "") => spawnSync(MAIN, args.split(" "), { input, encoding: "utf8" });

test("run prints the snapshot after 1000 ticks", () => {
  expect(JSON.parse(carom("run lab3").stdout)).toEqual(run(builtIn("lab3"), 1000));
});

test.each(["lab", "exact"])("under %s rules, 40 ticks piped into 60 equal 100, byte for byte", (rules) => {
  const first = carom(`run tests/fixtures/mixed.json --ticks 40 --rules ${rules}`).stdout;
  expect(JSON.parse(first)).toMatchObject({ rules, stats: { ticks: 40 } });
  expect(carom("run - --ticks 60", first).stdout).toBe(
    carom(`run tests/fixtures/mixed.json --ticks 100 --rules ${rules}`).stdout,
  );
});

test("a puzzle's outcome is reported", () => {
  const table = json("assets/puzzles/bank-1.json");
  table.walls.push(...json("tests/solutions/bank-1.json"));
  expect(JSON.parse(carom("run bank-1").stdout).stats).toMatchObject({ outcome: "lost", reason: "out of bounces" });
  expect(JSON.parse(carom("run -", JSON.stringify(table)).stdout).stats.outcome).toBe("won");
});

test("a particle file runs, and an overlap is a warning on standard error", () => {
  const { stdout, stderr, status } = carom("run - --ticks 1", "2 .5 .5 0 0 .1 1 0 0 0 .6 .5 0 0 .1 1 0 0 0");
  expect([JSON.parse(stdout).balls.length, status]).toEqual([2, 0]);
  expect(stderr).toBe("carom: warning: balls[1] starts overlapping balls[0]\n");
});

test("the CSV starts at tick 0, and a ball keeps its number when another is sunk", () => {
  const table = { balls: [ball(0, 0, 1), ball(0, 50, 0.5, 2)], pockets: [{ x: 4, y: 0, r: 1 }] };
  expect(carom("run - --csv --ticks 4 --every 2", JSON.stringify(table)).stdout).toBe(
    "tick,ball,x,y,vx,vy\n0,0,0,0,1,0\n0,1,0,50,0.5,2\n2,0,2,0,1,0\n2,1,1,54,0.5,2\n4,1,2,58,0.5,2\n",
  );
});

test("an endless CSV is streamed, and ends quietly when head has enough", () => {
  const pipe = `set -o pipefail; node ${MAIN} run gas --csv --ticks 1000000000 | head -1`;
  expect(spawnSync("bash", ["-c", pipe], { encoding: "utf8" })).toMatchObject({
    stdout: "tick,ball,x,y,vx,vy\n",
    stderr: "",
    status: 0,
  });
});

test.each([
  ["run nothing", "no such file or built-in table"],
  ["run assets", "assets: it is a directory"],
  ["lab3", "To run a table: carom run lab3"],
  ["run -", "standard input: the file is empty"],
  ["run package.json", "package.json: version"],
  ["run lab3 --ticks 1.5", "whole number"],
  ["run lab3 --rules fuzzy", "lab, exact"],
  ["run lab3 --every 2", "--every goes with --csv"],
  ["--port 70000", "whole number from 0 to 65535"],
])("carom %s fails with one clear message", (args, message) => {
  const { stdout, stderr, status } = carom(args);
  expect([stdout, status, stderr.trim().split("\n").length]).toEqual(["", 1, 1]);
  expect(stderr).toContain(message);
});

test("a slow tick, and a speed beyond the exact range, are put down to their cause", () => {
  const walls = box(1, 1, 0.1).map((wall) => ({ ...wall, factor: 1.5 }));
  const table = { walls, scatter: { count: 20, radius: [0.02, 0.02], speed: [999, 1000] } };
  expect(
    carom("run - --ticks 1", JSON.stringify({ ...table, scatter: { ...table.scatter, count: 30 } })).stderr,
  ).toMatch(/^carom: warning: tick \d is slow. Red walls .* Lower maxSpeed[^\n]*\n$/);
  expect(carom("run - --ticks 0", JSON.stringify({ ...table, maxSpeed: 1e18 })).stderr).toContain(
    "maxSpeed lets red walls",
  );
});

test("64 MB of spaces are read within a small heap", () => {
  const input = "{}".padEnd(64 * 2 ** 20);
  expect(spawnSync("node", ["--max-old-space-size=200", MAIN, "run", "-"], { input }).status).toBe(0);
});

test("--help and --version work", () => {
  expect(carom("--help").stdout).toContain("run [options] <table>");
  expect(carom("help run").stdout).toContain("--ticks <N>");
  expect(carom("--version").stdout).toBe(`${json("package.json").version}\n`);
});

test("the server listens on 127.0.0.1, serves only the site, and names a port in use", async () => {
  const url = new URL(await startServer(MAIN));
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(`${url}third-party-notices.txt`)).text()).toMatch(
    /Mozilla Public License.*source is at https:\/\/github.com\/NateTheGreatt\/bitECS/s,
  );
  expect((await fetch(`${url}package.json`)).status).toBe(404);
  expect(carom(`--port ${url.port}`).stderr).toContain("it is in use");
});

test.each(["gears-3", "daily"])("solve prints %s with winning walls", (name) => {
  const solved = carom(`solve ${name}`).stdout;
  expect(JSON.parse(carom("run - --ticks 10000", solved).stdout).stats.outcome).toBe("won");
});

test("solve exits with 1 where it finds nothing, or there is no puzzle", () => {
  const stockless = { ...json("assets/puzzles/bank-1.json"), puzzle: { stock: [], bounces: 1 } };
  expect(carom("solve -", JSON.stringify(stockless))).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("within the limit"),
  });
  expect(carom("solve lab3")).toMatchObject({ status: 1, stderr: expect.stringContaining("not a puzzle") });
});

test.each(["starter", "solve bank-1", "run gas --csv", "check assets/rule.js", "--help"])(
  "%s says nothing when its reader has gone",
  (args) => {
    const { stderr } = spawnSync("bash", ["-c", `${MAIN} ${args} | true`], { encoding: "utf8" });
    expect(stderr.replace(/carom: solved.*\n/, "")).toBe("");
  },
);

test("--rules takes capitals", () => {
  expect(JSON.parse(carom("run lab3 --ticks 0 --rules EXACT").stdout).rules).toBe("exact");
});

test("a browser must ask the server again before it uses a cached page", async () => {
  expect((await fetch(await startServer(MAIN))).headers.get("cache-control")).toBe("no-cache");
});
