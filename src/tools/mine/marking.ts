// Marks a rule: one verdict for each teaching case.
import type { LabRule } from "../../sim/lab/rule.ts";
import { CASES } from "./cases.ts";
import { randomTrials } from "./randomTrials.ts";
import { RuleError } from "./ruleFile.ts";
import type { Mistake, Trial } from "./trials.ts";

/** A case passes if it has no fault. */
export interface Verdict {
  name: string;
  fault?: Mistake | RuleError;
}

export interface Marks {
  /** The verdicts of the cases that were reached. */
  verdicts: Verdict[];
  passed: number;
  total: number;
  /** Why the rule could not be loaded, or could not be called any more. */
  fatal?: RuleError;
}

const RANDOM = randomTrials();

const TRIALS = CASES.map(([name, trials]): [string, Trial[]] => [
  name,
  [...trials, ...RANDOM.flatMap(([belongsTo, trial]) => (belongsTo === name ? trial : []))],
]);

export const unmarked = (fatal: RuleError): Marks => ({ verdicts: [], passed: 0, total: TRIALS.length, fatal });

export function mark(load: () => LabRule): Marks {
  const rule = orItsError(load);
  if (rule instanceof RuleError) return unmarked(rule);
  const marks: Marks = { verdicts: [], passed: 0, total: TRIALS.length };
  for (const [name, trials] of TRIALS) {
    const fault = orItsError(() =>
      trials.reduce<Mistake | undefined>((found, trial) => found ?? trial(rule), undefined),
    );
    marks.verdicts.push({ name, fault });
    if (!fault) marks.passed++;
    if (fault instanceof RuleError && fault.isFatal) return { ...marks, fatal: fault };
  }
  return marks;
}

export function orItsError<T>(work: () => T): T | RuleError {
  try {
    return work();
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}

export const explain = (fault: Mistake | RuleError): string[] =>
  fault instanceof RuleError
    ? [fault.message]
    : [fault.call, `expected  ${fault.expected}`, `got       ${fault.got}`, fault.advice];

/** The first fault, in one line. Empty if all cases pass. */
export function firstProblem({ verdicts, fatal }: Marks): string {
  const { name, fault = fatal } = verdicts.find((verdict) => verdict.fault) ?? {};
  if (!fault) return "";
  const text =
    fault instanceof RuleError
      ? fault.problem
      : `${fault.call}: expected ${fault.expected}, got ${fault.got}. ${fault.advice}`;
  return name ? `${name}: ${text}` : text;
}
