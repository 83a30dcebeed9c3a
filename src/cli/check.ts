import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { CASES, type Mistake } from "../tools/mine/cases.ts";
import { callText, faultAt, lineOf, type RuleFile } from "../tools/mine/guard.ts";
import type { Report } from "./checkWorker.ts";
import { readRuleFile } from "./rule.ts";

/** For the thread to start and the file to load, and then for each call. */
const LOADING_MS = 5000;
const CALL_MS = 2000;

type Verdict = { mistake?: Mistake; error?: string };

/** One verdict for each case that was reached. A `fatal` fault leaves the rule unusable. */
export async function tryRule(file: RuleFile): Promise<{ verdicts: Verdict[]; fatal?: string }> {
  const worker = new Worker(new URL("checkWorker.js", import.meta.url), { workerData: file });
  const verdicts: Verdict[] = [];
  let [last, fatal]: [Extract<Report, { calling: unknown }>?, string?] = [];
  const stop = (why: string): void => {
    const where = last
      ? `in the case "${CASES[verdicts.length][0]}", ${callText(last.calling, ...last.input)}`
      : "loading the file";
    fatal ??= faultAt(file, last && lineOf(file, last.calling), `${where} ${why}`).message;
    void worker.terminate();
  };
  const giveUp = (): void => stop("never returned. Look for a loop that does not end.");
  let timer = setTimeout(giveUp, LOADING_MS);
  worker.on("message", (report: Report) => {
    clearTimeout(timer);
    if ("calling" in report) last = report;
    else verdicts.push(report);
    if (verdicts.length < CASES.length) timer = setTimeout(giveUp, CALL_MS);
    else timer = setTimeout(() => worker.terminate(), CALL_MS);
  });
  await once(worker, "exit").catch((error: Error) => {
    if (last) stop(`failed: ${error.message}`);
    fatal ??= error.message;
  });
  clearTimeout(timer);
  if (verdicts.length < CASES.length) stop("ended the program.");
  return { verdicts, fatal };
}

/** A mistake that fails several cases is explained once. */
export async function check(name: string): Promise<void> {
  const { verdicts, fatal } = await tryRule(readRuleFile(name));
  const failures = verdicts.filter(({ mistake, error }) => mistake || error);
  for (const [i, verdict] of verdicts.entries()) {
    const { mistake, error } = verdict;
    console.log(`${failures.includes(verdict) ? "FAIL" : "ok  "}  ${CASES[i][0]}`);
    const lines = mistake
      ? [mistake.call, `expected  ${mistake.expected}`, `got       ${mistake.got}`, mistake.advice]
      : [error];
    const isRepeat = failures
      .slice(0, failures.indexOf(verdict))
      .some((earlier) => (mistake ? earlier.mistake?.advice === mistake.advice : earlier.error));
    if (failures.includes(verdict) && !isRepeat) console.log(`\n${lines.map((line) => `      ${line}\n`).join("")}`);
  }
  if (fatal) throw new Error(fatal);
  console.log(
    `\n${CASES.length - failures.length} of ${CASES.length} cases pass.${failures.length > 0 ? " Begin with the first that does not." : ""}`,
  );
  if (failures.length > 0) process.exitCode = 1;
}
