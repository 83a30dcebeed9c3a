// `carom check`: a full report on one student's collision rule, or one row per file for a whole class.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../table/error.ts";
import { explain, firstProblem, type Marks, mark, unmarked } from "../tools/mine/marking.ts";
import { RuleError } from "../tools/mine/ruleFile.ts";
import { createWatchdog, openSandbox, readRuleFile } from "./rule.ts";

const MOST_MS_A_FILE = 4000;

interface Row {
  file: string;
  passed: number;
  total: number;
  problem: string;
}

export async function check(paths: string[], { json, csv }: { json?: boolean; csv?: boolean }): Promise<void> {
  if (paths.length === 1 && !isFolder(paths[0]) && !json && !csv) return printInFull(await marksOf(paths[0], false));
  const rows: Row[] = [];
  for (const file of paths.flatMap(filesIn)) {
    const marks = await marksOf(file, true);
    rows.push({ file, passed: marks.passed, total: marks.total, problem: firstProblem(marks) });
  }
  console.log(json ? JSON.stringify(rows, undefined, 2) : csv ? asCsv(rows) : asTable(rows));
  if (rows.some(({ problem }) => problem)) process.exitCode = 1;
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The files to mark, skipping hidden ones such as macOS's ._rule.js. A folder with none is reported as a row. */
function filesIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const entries = readdirSync(path).filter((name) => !name.startsWith("."));
  const all = entries.sort().map((name) => join(path, name));
  const files = all.filter((each) => /\.m?js$/i.test(each) && !isFolder(each));
  const others = all.filter((each) => !files.includes(each));
  const advice = others.some(isFolder) ? `. For its folders: carom check ${join(path, "*", "/")}` : "";
  if (others.length > 0)
    console.error(
      `carom: warning: only .js and .mjs files are marked. Left out: ${others.map(printable).join(", ")}${advice}`,
    );
  return files.length > 0 ? files : [path];
}

async function marksOf(path: string, isQuiet: boolean): Promise<Marks> {
  if (isFolder(path)) return unmarked(new RuleError(path, undefined, "the folder has no .js or .mjs file"));
  try {
    const file = readRuleFile(path);
    const load = await openSandbox(file, isQuiet);
    return createWatchdog(file)(() => mark(load), MOST_MS_A_FILE);
  } catch (error) {
    if (error instanceof RuleError) return unmarked(error);
    throw error;
  }
}

/** A mistake that fails several cases is explained once. */
function printInFull({ verdicts, passed, total, fatal }: Marks): void {
  const told = new Set<string>();
  for (const { name, fault } of verdicts) {
    console.log(`${fault ? "FAIL" : "ok  "}  ${name}`);
    if (!fault || fault === fatal) continue;
    const cause = fault instanceof RuleError ? `line ${fault.line}` : fault.advice;
    if (!told.has(cause))
      console.log(
        `\n${explain(fault)
          .map((line) => `      ${line}\n`)
          .join("")}`,
      );
    told.add(cause);
  }
  if (fatal) throw fatal;
  console.log(`\n${passed} of ${total} cases pass.${passed < total ? " Begin with the first that does not." : ""}`);
  if (passed < total) process.exitCode = 1;
}

function asTable(rows: Row[]): string {
  const width = Math.max(4, ...rows.map(({ file }) => printable(file).length));
  const line = (file: string, passed: string, problem: string): string =>
    `${file.padEnd(width)}  ${passed.padStart(8)}  ${problem}`.trimEnd();
  return [
    line("File", "Passed", "First problem"),
    ...rows.map(({ file, passed, total, problem }) => line(printable(file), `${passed} of ${total}`, problem)),
    `\n${rows.filter(({ problem }) => !problem).length} of ${rows.length} files pass every case.`,
  ].join("\n");
}

/** Escapes a CSV cell. Students choose the file names, and a spreadsheet would run one that looks like a formula. */
const cell = (text: string): string => {
  const inert = printable(text).replace(/^ *[=+\-@]/, "'$&");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
};

const asCsv = (rows: Row[]): string =>
  [
    "file,passed,total,problem",
    ...rows.map(({ file, passed, total, problem }) => [cell(file), passed, total, cell(problem)].join()),
  ].join("\n");
