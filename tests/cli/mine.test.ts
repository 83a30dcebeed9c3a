import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { IS_SOAK, scratchFolder, text } from "../helpers.ts";

const RIGHT = text("tests/fixtures/rules/right.js");

/** In a CommonJS project, where a .js file is no module by itself. */
function carom(words, source) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{ "type": "commonjs" }');
  mkdirSync(join(cwd, "class"));
  const files = typeof source === "string" || source instanceof Buffer ? { "rule.js": source } : source;
  for (const [name, content] of Object.entries(files ?? {})) writeFileSync(join(cwd, name), content);
  const { status, stdout, stderr } = spawnSync("node", [resolve("dist/lib/cli/main.js"), ...words.split(" ")], {
    cwd,
    encoding: "utf8",
  });
  return { cwd, status, stdout, all: stdout + stderr };
}

/** Both commands load a rule in the same way, so outside the soak a list of faults takes them in turns. */
const COMMANDS = ["check rule.js", "run lab3 --mine rule.js"];
const withCommands = (cases) =>
  cases.flatMap((each, i) => (IS_SOAK ? COMMANDS : [COMMANDS[i % 2]]).map((words) => [words, ...each]));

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

test.each(
  withCommands([
    ["rule.js: no such file", undefined],
    ["rule.js, line 8: SyntaxError", RIGHT.replace("if (y + r", "if y + r")],
    ["rule.js, line 7: ReferenceError: 'lft' is not defined", RIGHT.replace("r < left", "r < lft")],
    ["rule.js, line 1: Error: early", `throw new Error("early");${RIGHT}`],
    [
      'rule.js, line 6: the file must have "export function reflect',
      RIGHT.replace("export function reflect", "function reflect"),
    ],
    ["rule.js, line 2: collides({ x", RIGHT.replace("return !", "!")],
    ["returned { vx: NaN", RIGHT.replaceAll("* factor", "* factor.value")],
    ["Is a } missing above", RIGHT.replace("- r);\n}", "- r);")],
    ["imports nothing", "module.exports = {};"],
  ]),
)("%s says %s", (words, message, source) => {
  const { status, all } = carom(words, source);
  expect([status, all]).toEqual([1, expect.stringContaining(message)]);
  expect(all).not.toMatch(/\n\s+at |dist.lib|data:/);
});

test("a rule that PowerShell has written as UTF-16 passes", () => {
  expect(carom("check rule.js", Buffer.from(`\uFEFF${RIGHT}`, "utf16le")).status).toBe(0);
});

const beginningWith = (code) => RIGHT.replace("  if (x + r", `  ${code}\n  if (x + r`);

test.each(
  withCommands([
    ["while (factor > 1);", "never returned"],
    ["for (;;) try { while (true) {} } catch {}", "never returned"],
    ["while (true) new Array(1e6).fill(0);", "never returned"],
    ["reflect({ x }, { left });", "ran out of stack"],
    ["for (const all = []; ; ) all.push(new Float64Array(1e5));", "ran out of memory"],
  ]),
)("%s stops `%s`, and gives its line", (words, code, cause) => {
  const { status, all } = carom(words, beginningWith(code));
  expect([status, all]).toEqual([1, expect.stringMatching(new RegExp(`line 7: reflect\\(.*\\) ${cause}`))]);
});

test("a rule reaches nothing but its arguments and console", () => {
  const prying = `import("node:fs").then((fs) => fs.writeFileSync("written", ""));
    const { process, require, fetch, Date, WebAssembly } = console.log.constructor("return this")();
    console.log(process, require, fetch, Date, WebAssembly, "\\x1b[2J");${RIGHT}`;
  const { cwd, all } = carom("check rule.js", prying);
  expect(all).toContain(`${"undefined ".repeat(5)}<U+001B>[2J`);
  expect(existsSync(join(cwd, "written"))).toBe(false);
});

const CLASS = {
  "class/ann.js": `console.log("noise"); ${RIGHT}`,
  "class/bo, jr.mjs": RIGHT.replace("if (y + r", "if y + r"),
  "class/cy.js": "export const collides = () => false;",
  "class/di.js": beginningWith("while (factor > 1);"),
  "class/ed.js": `Object.prototype.vx = 0; Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1);${RIGHT}`,
  "class/flo.js": RIGHT,
  "class/._ann.js": "\0",
  "class/notes.txt": "",
  "=late.js": RIGHT.replace("wall.bottom <", "wall.right <"),
};

test("a class is marked in one call, and each fault is its own file's row", () => {
  const { status, stdout, all } = carom("check =late.js class gone.js --json", CLASS);
  const row = (file, passed, problem) => ({ file, passed, total: 10, problem: expect.stringMatching(problem) });
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    [
      row("=late.js", 6, /^the next position: collides\(.*expected true, got false/),
      row("class/ann.js", 10, /^$/),
      row("class/bo, jr.mjs", 0, /^line 8: SyntaxError/),
      row("class/cy.js", 0, /export function reflect/),
      row("class/di.js", 7, /^the speed factor: line 7: .*never returned/),
      row("class/ed.js", 0, /never returned/),
      row("class/flo.js", 10, /^$/),
      row("gone.js", 0, /no such file/),
    ],
  ]);
  expect(all).toContain("Left out: class/notes.txt");
});

test("the marks come as a table, or as CSV in which a name stays text", () => {
  const { "class/ed.js": _, "class/di.js": __, ...quick } = CLASS;
  expect(carom("check class", quick).stdout).toMatch(/^class\/ann.js +10 of 10$.*^2 of 4 files pass/ms);
  expect(carom("check =late.js class --csv", quick).stdout).toMatch(
    /^file,passed,total,problem\n'=late.js,6,10,"the next.*\nclass\/ann.js,10,10,\n"class\/bo, jr.mjs",0,10,line 8/,
  );
  expect(carom("check class/ann.js class/flo.js", quick).status).toBe(0);
  expect(carom("check class rule.js --csv", RIGHT).stdout).toContain(
    "class,0,10,the folder has no .js or .mjs file\nrule.js,10",
  );
});

test("run uses the rule, and keeps what it prints out of the snapshot", () => {
  const chatty = RIGHT.replace("  if (x + r", '  console.log("hello");\n  if (x + r');
  const own = carom("run tunnelling --ticks 20 --mine rule.js", chatty);
  expect([own.stdout, own.all]).toEqual([carom("run tunnelling --ticks 20").stdout, expect.stringContaining("hello")]);
  expect(JSON.parse(carom("run lab3 --mine rule.js", carom("starter").stdout).stdout).stats.wallBounces).toBe(0);
});
