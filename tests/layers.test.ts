// What Biome's import rules (biome.json) cannot tell.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { ALL_GAMES } from "../src/allGames.ts";
import { generatedTable } from "../src/builtIn.ts";
import * as library from "../src/index.ts";
import { builtIn, IS_SOAK, namesIn, puzzle, text } from "./helpers.ts";

const FILES = readdirSync("src", { recursive: true }).filter((file) => /\.(ts|css)$/.test(file));
const source = (file) => text(join("src", file));

/** The file and all that it loads, directly or not: files by their path within src, and packages by name. */
function reachedFrom(file) {
  const reached = new Set([file]);
  for (const each of reached) {
    if (each === "allGames.ts") for (const game of readdirSync("src/games")) reached.add(`games/${game}/rules.ts`);
    for (const [, path] of FILES.includes(each) ? source(each).matchAll(/(?:from |import\()"(.+?)"/g) : []) {
      reached.add(path.startsWith(".") ? join(dirname(each), path) : path);
    }
  }
  return [...reached];
}

test.each(["index.ts", "cli/main.ts"])("%s reaches neither Pixi nor the page", (file) => {
  const reached = reachedFrom(file);
  expect(reached).toContain("games/billiards/rules.ts");
  expect(reached.filter((path) => /^(pixi|render|view|app)/.test(path))).toEqual([]);
});

test("a game imports only bitecs, its own files, and names that the package exports", () => {
  const imports = FILES.filter((file) => file.startsWith("games")).flatMap((file) => [
    ...source(file).matchAll(/^import [^;]*?"(.+?)";/gms),
  ]);
  const paths = new Set(imports.map(([, path]) => path).filter((path) => !/^\.\/[\w/]+\.\w+$/.test(path)));
  expect([...paths].sort()).toEqual(["../../kit/looks.ts", "../../kit/rules.ts", "bitecs"]);
  expect([source("index.ts"), source("view.ts")]).toEqual([
    expect.stringContaining('export * from "./kit/rules.ts"'),
    expect.stringContaining('export type * from "./kit/looks.ts"'),
  ]);
});

test("the engine and the page's shell name no game", () => {
  const engine = FILES.filter((file) => /^(math|sim|table|timeline|render|view|app)\W/.test(file));
  const lines = engine.flatMap((file) =>
    source(file)
      .split("\n")
      .map((line) => `${file}: ${line}`),
  );
  // 1.1 stored a field of this name.
  const names = /fence|puzzle(?!Draft)|billiards|pachinko|piston|pinball|\bcue\b/i;
  // A list of table files is no knowledge of a game.
  const naming = lines.filter((line) => names.test(line.replace(/tables\/\{.*\}\.json/, "")));
  expect([engine.length > 100, naming]).toEqual([true, []]);
});

afterEach(() => vi.restoreAllMocks());

const EXACT_MATH = ["sqrt", "abs", "min", "max", "floor", "round", "ceil", "trunc", "sign", "imul", "clz32"];

test("making and running a table uses no clock, no chance and no arithmetic that differs between browsers", () => {
  const files = [...namesIn("assets/tables").map(builtIn), ...namesIn("assets/puzzles").map(puzzle)];
  const inexact = Object.getOwnPropertyNames(Math).filter((name) => Math[name].call && !EXACT_MATH.includes(name));
  const spies = [...inexact.map((name) => vi.spyOn(Math, name)), vi.spyOn(Date, "now"), vi.spyOn(performance, "now")];
  const input = { start: true, drop: true, push: true, launch: true, left: true, shot: { number: 1, vx: 30, vy: 1 } };
  for (const table of [...files, generatedTable("fence", ALL_GAMES), generatedTable("daily-2027-01-15", ALL_GAMES)]) {
    for (const rules of ["lab", "exact"]) {
      const world = library.createSimulation({ ...table, rules });
      for (let tick = 0; tick < (table.scatter?.count > 500 ? 1 : IS_SOAK ? 100 : 20); tick++)
        library.step(world, input);
    }
  }
  expect(spies.filter((spy) => spy.mock.calls.length > 0).map((spy) => spy.getMockName())).toEqual([]);
});

test("nor does any branch that those tables miss, and no such file keeps a variable between ticks", () => {
  const inexact = new RegExp(String.raw`\bMath\b(?!\.(PI|${EXACT_MATH.join("|")})\b)| \*\*=? |^(export )?let `);
  const lines = reachedFrom("index.ts")
    .filter((file) => FILES.includes(file))
    .flatMap((file) =>
      source(file)
        .split("\n")
        .map((line) => [file, line]),
    );
  expect(lines.filter(([, line]) => inexact.test(line) && !/^\s*(\/\/|\/?\*)/.test(line))).toEqual([]);
});

test("the library exports what the docs list, and no more", () => {
  const [table] = text("docs/library.md").match(/^\| Export .*?\n\n/ms);
  const listed = table
    .split("\n")
    .flatMap((row) => [...(row.split("|")[1] ?? "").matchAll(/`(\w+)[(`]/g)].map(([, name]) => name));
  expect(Object.keys(library).sort()).toEqual(listed.sort());
});
