import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.ts";
import { text } from "./helpers.ts";

const MAY_IMPORT = {
  math: [],
  sim: ["math", "bitecs"],
  table: ["sim", "math", "bitecs", "valibot", "jsonc-parser"],
  game: ["table", "sim", "math"],
  render: ["sim", "math", "pixi.js"],
  app: ["render", "game", "table", "sim", "math", "valibot", "uplot"],
  cli: ["game", "table", "sim", "node", "commander", "sirv"],
  "index.ts": ["table", "sim"],
};

const sources = (layer) =>
  readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts") && file.split(sep)[0] === layer);

test("the table of imports covers all of src", () => {
  expect(readdirSync("src").sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))("%s imports only what it may", (layer, allowed) => {
  for (const file of sources(layer)) {
    for (const [, path] of text(join("src", file)).matchAll(/\b(?:from |import |import\()"(.+?)"/g)) {
      const target = path.startsWith(".") ? join(dirname(file), path).split(sep)[0] : path.split(/[/:]/)[0];
      expect([layer, ...allowed], `${file} imports ${path}`).toContain(target);
    }
  }
});

test("a tick and a scatter use no clock, no chance and no arithmetic that differs between browsers", () => {
  const inexact = /Math\.(?!(sqrt|abs|min|max|floor|ceil|sign|imul|clz32)\b)|\*\*|\bDate\b|\bperformance\b|^let /m;
  for (const file of ["math", "sim", "table"].flatMap(sources)) {
    expect(text(join("src", file)).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, ""), file).not.toMatch(inexact);
  }
});

test("the library exports what the docs list, and no more", () => {
  expect(Object.keys(library).sort()).toEqual(["TableError", "createSimulation", "parseTable", "snapshot", "step"]);
});
