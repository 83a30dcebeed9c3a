import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";
import { text } from "./helpers.ts";

const HEADLESS = ["timeline", "table", "sim", "math", "bitecs"];
const MAY_IMPORT = {
  math: [],
  sim: ["math", "bitecs"],
  table: ["sim", "math", "bitecs", "valibot", "jsonc-parser"],
  timeline: HEADLESS,
  render: ["sim", "math", "bitecs", "pixi.js"],
  view: ["render", ...HEADLESS],
  modes: ["view", "render", ...HEADLESS],
  app: ["modes", "view", "render", ...HEADLESS, "valibot", "uplot", "idb"],
  cli: ["modes", "table", "sim", "node", "commander", "sirv"],
  "simulation.ts": ["modes", "table", "sim", "bitecs"],
  "index.ts": ["simulation.ts", "table", "sim"],
  "view.ts": ["simulation.ts", "view", "render", ...HEADLESS],
};

const FILES = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
const layerOf = (path) => path.split(/[/\\:]/)[0];
const sources = (layer) => FILES.filter((file) => layerOf(file) === layer);

/** Files by their path within src, and packages by name. Imports of types count too. */
const importsOf = (file) =>
  [...text(join("src", file)).matchAll(/\b(?:from |import |import\()"(.+?)"/g)].map(([, path]) =>
    path.startsWith(".") ? join(dirname(file), path) : path,
  );

/** All that a file imports, directly or not. */
function reachedFrom(file) {
  const reached = new Set(importsOf(file));
  for (const each of reached) if (FILES.includes(each)) for (const next of importsOf(each)) reached.add(next);
  return [...reached];
}

test("the table of imports covers all of src", () => {
  expect(readdirSync("src").sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))("%s imports only what it may", (layer, allowed) => {
  for (const file of sources(layer)) {
    for (const path of importsOf(file)) expect([layer, ...allowed], `${file} imports ${path}`).toContain(layerOf(path));
  }
});

test("no import goes in a circle", () => {
  expect(FILES.filter((file) => reachedFrom(file).includes(file))).toEqual([]);
});

test("a mode's folder is imported only by the lists of modes, of their rules and of their tables, and by the command", () => {
  const modeOf = (path) => (layerOf(path) === "modes" && path.split(sep).length > 2 ? path.split(sep)[1] : undefined);
  const outsiders = FILES.filter((file) =>
    importsOf(file).some((path) => modeOf(path) && modeOf(path) !== modeOf(file)),
  );
  expect(outsiders.filter((file) => layerOf(file) !== "cli").sort()).toEqual(
    ["index", "plugins", "tables"].map((name) => join("modes", `${name}.ts`)),
  );
});

test.each(["index.ts", join("cli", "main.ts")])("%s reaches neither Pixi nor the page", (file) => {
  expect(reachedFrom(file).filter((path) => ["pixi.js", "render", "view"].includes(layerOf(path)))).toEqual([]);
});

test("a tick and a scatter use no clock, no chance and no arithmetic that differs between browsers", () => {
  const inexact =
    /Math\.(?!(sqrt|abs|min|max|floor|round|ceil|sign|imul|clz32)\b)|\*\*|\bDate\b|\bperformance\b|^let /m;
  for (const file of [
    ...["math", "sim", "table"].flatMap(sources),
    ...[
      "puzzle/judge",
      "puzzle/daily",
      "puzzle/placements",
      "fence/rules",
      "fence/levels",
      "fence/field",
      "pachinko/rules",
    ].map((file) => `modes/${file}.ts`),
  ]) {
    expect(text(join("src", file)).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, ""), file).not.toMatch(inexact);
  }
});

test("the library exports what the docs list, and no more", () => {
  expect(Object.keys(library).sort()).toEqual([
    "TableError",
    "addBall",
    "addWall",
    "bouncesOf",
    "createSimulation",
    "parseTable",
    "queryInOrder",
    "snapshot",
    "step",
  ]);
});
