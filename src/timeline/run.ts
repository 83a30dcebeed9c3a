// A run is a start and a log. A tick is a pure function, so those two give every moment of it.
import type { Input, System } from "../sim/world.ts";
import type { State } from "./state.ts";

/** Something done between two ticks. */
export interface Entry {
  /** Input is logged whenever it changes. A move is input that is a step of undo, such as a shot. */
  kind: "edit" | "move" | "input";
  tick: number;
  apply: System;
  /** For input and moves: what `apply` gives the world. */
  input?: Input;
  /** What a restart does in its place. Without it, the entry belongs to this run only. */
  lasting?: System;
  /** The world's at the time. Every replay starts from it, so the entities that the entry adds keep their identity. */
  nextSerial: number;
}

export interface Run {
  start: State;
  /** What a restart builds on: the start, unless the table was opened at a later tick. */
  origin: State;
  /** In order of tick. */
  log: Entry[];
  /** The latest tick reached. */
  end: number;
}

/** A point of a run: this tick, with this many entries of the log applied. */
export interface Moment {
  tick: number;
  applied: number;
}

/** A moment that also tells which runs it belongs to: those that share its history, up to the last thing applied. */
export interface Mark extends Moment {
  after: Entry | State;
}

export const firstTick = ({ start }: Run): number => start.resources.stats.ticks;

export const markOf = ({ log, start }: Run, { tick, applied }: Moment): Mark => ({
  tick,
  applied,
  after: log[applied - 1] ?? start,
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

export const inputsOf = ({ log }: Run): [number, Input][] =>
  log.flatMap(({ tick, input }) => (input ? [[tick, input]] : []));
