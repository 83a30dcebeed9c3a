// Runs a student's rule in QuickJS, a JavaScript engine of its own. The rule reaches nothing but its
// arguments and `console`. Each file gets a new engine, so nothing that it does can affect another.
import {
  DefaultIntrinsics,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import type { Body } from "../../math/impact.ts";
import { seededRandom } from "../../math/random.ts";
import type { LabRule, Obstacle } from "../../sim/lab/rule.ts";
import { printable } from "../../table/error.ts";
import inSandbox from "./inSandbox.js?raw";
import { createLimits, type Limits, NEVER_RETURNED, STACK_BYTES } from "./limits.ts";
import { callText, firstLineWith, lineOf, loopNear, RuleError, type RuleFile } from "./ruleFile.ts";

/** The name under which the code is run, and so appears in a stack trace. */
const STACK_NAME = "own-rule";

/** A rule that prints in every call would bury all else. */
const MAX_PRINTED = 1000;
const MAX_LINE = 500;

const WANTED = { collides: "true or false", reflect: "{ vx, vy } with two finite numbers" };

/** Starts an engine, and returns a function that loads the file. Loading or calling the rule may throw a RuleError. */
export async function createSandbox(
  file: RuleFile,
  print: (line: string) => void,
  variant: QuickJSSyncVariant,
  wasmMemory: WebAssembly.Memory,
): Promise<() => LabRule> {
  const limits = createLimits(wasmMemory);
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler: limits.isExceeded });
  // Without a clock, and with seeded chance, a file gets the same mark every time.
  const context = runtime.newContext({ intrinsics: { ...DefaultIntrinsics, Date: false } });
  const helpers = context.evalCode(inSandbox, "helpers", { type: "module" }).unwrap();
  const random = seededRandom(1);
  let printed = 0;
  context.callMethod(helpers, "setUp", [
    context.newFunction("print", (text) => {
      if (printed < MAX_PRINTED) print(printable(context.getString(text).slice(0, MAX_LINE)));
      if (++printed === MAX_PRINTED) print(`The rule's output is cut off after ${MAX_PRINTED} lines.`);
    }),
    context.newFunction("random", () => context.newNumber(random())),
    context.newFunction("isOverLimit", () => (limits.isExceeded() ? context.true : context.false)),
  ]);
  return () => ruleIn(context, helpers, limits, file);
}

function ruleIn(context: QuickJSContext, helpers: QuickJSHandle, limits: Limits, file: RuleFile): LabRule {
  let fatal: RuleError | undefined;

  /** Runs the student's code. `what` names it in a message, and `near` is the line to give if the error has none. */
  function attempt(
    work: () => ReturnType<QuickJSContext["evalCode"]>,
    what: () => string,
    near?: number,
  ): QuickJSHandle {
    if (fatal) throw fatal;
    limits.beginCall();
    let thrown: { name?: string; message?: string; stack?: string } | null;
    try {
      const result = work();
      if (!result.error) return result.value;
      thrown = result.error.consume(context.dump);
    } catch {
      // Some built-in functions recurse so deeply that the host's own stack runs out, which leaves the engine broken.
      thrown = { message: "stack overflow" };
    }
    const limit = limits.whyStopped(thrown);
    const told = Number(String(thrown?.stack).match(`${STACK_NAME}:(\\d+)`)?.[1]) || near;
    const line = limit === NEVER_RETURNED ? loopNear(file, told) : told;
    const hint = thrown?.message === "unsupported keyword: export" ? ". Is a } missing above this line?" : "";
    const text = thrown?.name ? `${thrown.name}: ${thrown.message}${hint}` : `it threw ${JSON.stringify(thrown)}`;
    const error = new RuleError(file.name, line, limit ? `${what()} ${limit}` : printable(text.slice(0, MAX_LINE)));
    if (limit) fatal = Object.assign(error, { isFatal: true });
    throw error;
  }

  function load(): QuickJSHandle {
    const fail = (pattern: RegExp, cause: string): void => {
      const line = firstLineWith(file, pattern);
      if (line) throw new RuleError(file.name, line, cause);
    };
    try {
      const module = attempt(
        () => context.evalCode(file.source, STACK_NAME, { type: "module" }),
        () => "loading the file",
      );
      const state = context.getPromiseState(module);
      if (state.type === "fulfilled") return state.value;
      throw new RuleError(file.name, firstLineWith(file, /\bawait\b/), "the rule must not use await");
    } catch (error) {
      if (error instanceof RuleError && !error.isFatal && !error.problem.includes("SyntaxError")) {
        fail(
          /^\s*import\b|\b(require|import)\(|\bmodule\.exports\b|^\s*exports\./,
          'the rule must be one file that imports nothing, with "export function" before each of its two functions',
        );
      }
      throw error;
    }
  }

  const module = load();

  function exported<Answer>(name: keyof LabRule, read: (answer: QuickJSHandle) => Answer) {
    const [own, helper, line] = [context.getProp(module, name), context.getProp(helpers, name), lineOf(file, name)];
    if (context.typeof(own) !== "function") {
      throw new RuleError(file.name, line, `the file must have "export function ${name}(ball, wall)"`);
    }
    return ({ x, y, vx, vy, r }: Body, { left, top, right, bottom, factor }: Obstacle): Answer => {
      const call = (): string => callText(name, { x, y, vx, vy, r }, { left, top, right, bottom, factor });
      const input = [x, y, vx, vy, r, left, top, right, bottom, factor].map((value) => context.newNumber(value));
      try {
        return attempt(() => context.callFunction(helper, context.undefined, own, ...input), call, line).consume(
          (answer) => {
            if (context.typeof(answer) !== "string") return read(answer);
            const got = printable(context.getString(answer).slice(0, MAX_LINE));
            const advice = ` Is a return missing?${name === "reflect" ? " Changing the ball has no effect." : ""}`;
            const cause = `${call()} returned ${got}, but must return ${WANTED[name]}.`;
            throw new RuleError(file.name, line, got === "undefined" ? cause + advice : cause);
          },
        );
      } finally {
        for (const handle of input) handle.dispose();
      }
    };
  }

  const part = (pair: QuickJSHandle, index: number): number => context.getProp(pair, index).consume(context.dump);
  return {
    collides: exported("collides", (answer) => context.getNumber(answer) === 1),
    reflect: exported("reflect", (answer) => ({ vx: part(answer, 0), vy: part(answer, 1) })),
  };
}
