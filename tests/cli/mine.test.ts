import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, text } from "../helpers.ts";

const RIGHT = text("tests/fixtures/rules/right.js");

/** In a CommonJS project, where a .js file is no module by itself. */
function carom(words, source) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{ "type": "commonjs" }');
  if (source !== undefined) writeFileSync(join(cwd, "rule.js"), source);
  const { status, stdout, stderr } = spawnSync("node", [resolve("dist/lib/cli/main.js"), ...words.split(" ")], {
    cwd,
    encoding: "utf8",
  });
  return { status, stdout, all: stdout + stderr };
}

test("a right rule passes, also as Windows saves it", () => {
  const { status, stdout } = carom("check rule.js", `\uFEFF${RIGHT.replaceAll("\n", "\r\n")}`);
  expect([status, stdout]).toEqual([0, expect.stringContaining("10 of 10 cases pass")]);
});

test("the starter fails the first case, with the input, both answers and advice", () => {
  const { status, stdout } = carom("check rule.js", carom("starter").stdout);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^FAIL {2}the left face\s+collides\({ x: 94, .*\s+expected {2}true\s+got +false\s+The ball's next square/,
  );
});

test.each([
  ["rule.js: no such file", undefined],
  ["rule.js, line 8: SyntaxError", RIGHT.replace("if (y + r", "if y + r")],
  ["rule.js, line 7: ReferenceError: lft is not defined", RIGHT.replace("r < left", "r < lft")],
  ["rule.js, line 1: Error: early", `throw new Error("early");${RIGHT}`],
  [
    'rule.js, line 6: it must have "export function reflect',
    RIGHT.replace("export function reflect", "function reflect"),
  ],
  ["rule.js, line 2: collides({ x", RIGHT.replace("return !", "!")],
  ["returned { vx: NaN", RIGHT.replaceAll("* factor", "* factor.value")],
  ["imports nothing", "module.exports = {};"],
])("check and run both say %s", (message, source) => {
  for (const words of ["check rule.js", "run lab3 --mine rule.js"]) {
    const { status, all } = carom(words, source);
    expect([status, all]).toEqual([1, expect.stringContaining(message)]);
    expect(all).not.toMatch(/\n\s+at |dist.lib|data:/);
  }
});

test("a rule that never returns is stopped, and its case is named", () => {
  const { status, all } = carom("check rule.js", RIGHT.replace("  if (x + r", "  while (factor > 1);\n  if (x + r"));
  expect([status, all]).toEqual([
    1,
    expect.stringMatching(/line 6: in the case "the speed factor", reflect\(.*never returned/),
  ]);
});

test("run uses the rule, and keeps what it prints out of the snapshot", () => {
  const chatty = RIGHT.replace("  if (x + r", '  console.log("hello");\n  if (x + r');
  const own = carom("run tunnelling --ticks 20 --mine rule.js", chatty);
  expect([own.stdout, own.all]).toEqual([carom("run tunnelling --ticks 20").stdout, expect.stringContaining("hello")]);
  expect(JSON.parse(carom("run lab3 --mine rule.js", carom("starter").stdout).stdout).stats.wallBounces).toBe(0);
});
