// Points of a run. Two runs that share their first entries also share the moments up to there.
import type { Table } from "../table/schema.ts";
import type { Entry, Run } from "./run.ts";

/** This tick, with this many entries of the log applied. */
export interface Moment {
  tick: number;
  applied: number;
}

/** A moment that also tells which runs it belongs to: those that have the very same thing applied last. */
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

/** The moment of this tick, after all that was done in it. */
export const momentAt = ({ log }: Run, tick: number): Moment => ({
  tick,
  applied: log.findLastIndex((entry) => entry.tick <= tick) + 1,
});
