// Loads a student's rule from the file named on the command line, and from nowhere else.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import type { LabRule } from "../sim/lab/rule.ts";
import { codeOf, faultAt, guard, type RuleFile, thrownIn } from "../tools/mine/guard.ts";

const MAX_BYTES = 1024 * 1024;

export function readRuleFile(name: string): RuleFile {
  const fail = (cause: string): never => {
    throw faultAt({ name, source: "" }, undefined, cause);
  };
  if (!existsSync(name)) fail(`no such file. To begin one: carom starter > ${name}`);
  if (!statSync(name).isFile()) fail("it is not a file");
  if (statSync(name).size > MAX_BYTES) fail("it is larger than the limit of 1 MB");
  const source = readFileSync(name, "utf8").replace(/^\uFEFF/, "");
  if (source.includes("\0")) fail("it is not UTF-8 text; save it as UTF-8");
  return { name, source };
}

/** It is run from its text, so that a .js file is a module in any folder. */
export async function loadRule(file: RuleFile): Promise<LabRule> {
  // An import tells of a syntax error, but not on which line.
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "--check"], {
    input: file.source,
    encoding: "utf8",
  });
  if (status !== 0)
    throw faultAt(
      file,
      stderr.match(/\[stdin\]:(\d+)/)?.[1],
      stderr.match(/^SyntaxError: .*/m)?.[0] ?? "it is not JavaScript",
    );
  const module = await import(`data:text/javascript,${encodeURIComponent(codeOf(file))}`).catch((error: unknown) => {
    const line =
      file.source.split("\n").findIndex((each) => /^\s*import\b|\brequire\(|\bmodule\.exports\b/.test(each)) + 1;
    if (line === 0) throw thrownIn(file, error);
    throw faultAt(
      file,
      line,
      'the rule must be one file that imports nothing, with "export function" before each of its two functions',
    );
  });
  return guard(module, file);
}
