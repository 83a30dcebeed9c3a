// Reads a student's rule from disk, and loads it into the sandbox.
import { existsSync, readFileSync, statSync } from "node:fs";
import { createContext, Script } from "node:vm";
import type { LabRule } from "../sim/lab/rule.ts";
import { printable } from "../table/error.ts";
import { MEMORY_PAGES, NEVER_RETURNED } from "../tools/mine/limits.ts";
import { MAX_RULE_BYTES, RuleError, type RuleFile } from "../tools/mine/ruleFile.ts";

/** Encodings by byte order mark. Windows PowerShell writes UTF-16 for `carom starter > rule.js`. */
const ENCODINGS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

export function readRuleFile(path: string): RuleFile {
  const name = printable(path);
  const fail = (cause: string): never => {
    throw new RuleError(name, undefined, cause);
  };
  if (!existsSync(path)) fail(`no such file. To begin one: carom starter > ${name}`);
  if (!statSync(path).isFile()) fail("it is not a file");
  if (statSync(path).size > MAX_RULE_BYTES) fail("it is larger than the limit of 1 MB");
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    return fail(`it cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  const source = new TextDecoder(ENCODINGS[bytes.toString("hex", 0, 2)]).decode(bytes).replace(/\r\n?/g, "\n");
  if (source.includes("\0")) fail("it is not text; save it as UTF-8");
  return { name, source };
}

/** What the rule prints goes to standard error, or nowhere if it `isQuiet`. */
export async function openSandbox(file: RuleFile, isQuiet = false): Promise<() => LabRule> {
  const { createSandbox } = await import("../tools/mine/sandbox.ts");
  const { default: variant } = await import("@jitl/quickjs-wasmfile-release-sync");
  return createSandbox(file, (line) => isQuiet || console.error(line), variant, new WebAssembly.Memory(MEMORY_PAGES));
}

const callWork = new Script("work()");

/**
 * Returns a function that runs `work` under a timeout of Node's. The sandbox's own time limit is not enough: it is
 * checked only between the rule's steps, and a single call of a built-in function can take very long.
 */
export function createWatchdog({ name }: RuleFile): <T>(work: () => T, timeout: number) => T {
  const context = createContext();
  return (work, timeout) => {
    try {
      return callWork.runInContext(Object.assign(context, { work }), { timeout, displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new RuleError(name, undefined, `it ${NEVER_RETURNED}`);
    }
  };
}
