// Tries a rule in a thread of its own, which can be stopped if the rule never returns.
import { parentPort, workerData } from "node:worker_threads";
import { CASES, type Mistake } from "../tools/mine/cases.ts";
import { RuleError } from "../tools/mine/guard.ts";
import { loadRule } from "./rule.ts";

/** One comes before each call of the rule, and one after each case. */
export type Report = { calling: "collides" | "reflect"; input: unknown[] } | { mistake?: Mistake; error?: string };

const report = (message: Report): void => parentPort?.postMessage(message);

function attempt(work: () => Mistake | undefined): void {
  try {
    report({ mistake: work() });
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    report({ error: error.message });
  }
}

const rule = await loadRule(workerData);
const watched: typeof rule = {
  collides(...input) {
    report({ calling: "collides", input });
    return rule.collides(...input);
  },
  reflect(...input) {
    report({ calling: "reflect", input });
    return rule.reflect(...input);
  },
};
for (const [, trials] of CASES)
  attempt(() => trials.reduce<Mistake | undefined>((found, trial) => found ?? trial(watched), undefined));
