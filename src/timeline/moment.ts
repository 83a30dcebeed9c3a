// Points in a run. Two runs that begin with the same entries share every moment up to where they differ.
import type { Table } from "../table/schema.ts";
import type { Entry, Run } from "./run.ts";

/** A tick, and how many entries of the log have been applied by then. */
export interface Moment {
  tick: number;
  applied: number;
}

/** A moment that knows which runs it lies on: those in which the very object `after` was the last to be applied. */
export interface Mark extends Moment {
  after: Entry | Table;
}

/** The table that the run's first moment shows. */
export const firstTable = ({ resumed, start }: Run): Table => resumed?.table ?? start;

export const firstTick = (run: Run): number => firstTable(run).stats.ticks;

export const firstMoment = (run: Run): Moment => ({ tick: firstTick(run), applied: run.resumed?.applied ?? 0 });

export const markOf = (run: Run, { tick, applied }: Moment): Mark => ({
  tick,
  applied,
  after: applied > firstMoment(run).applied ? run.log[applied - 1] : firstTable(run),
});

/** Whether playing the run on from the mark leads to the target. */
export function leadsTo(run: Run, mark: Mark, target: Moment): boolean {
  const isOnRun = markOf(run, mark).after === mark.after && (run.log[mark.applied]?.tick ?? Infinity) >= mark.tick;
  return isOnRun && mark.applied <= target.applied && mark.tick <= target.tick;
}

/** The last moment of a tick, when all of that tick's entries have been applied. */
export const momentAt = ({ log }: Run, tick: number): Moment => ({
  tick,
  applied: log.findLastIndex((entry) => entry.tick <= tick) + 1,
});
