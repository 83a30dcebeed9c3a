// The ways to change a run. Each leaves the old run as a step of undo.
import type { Input, System, World } from "../sim/world.ts";
import { resetCounts } from "../table/load.ts";
import { Refusal } from "./refusal.ts";
import { addKeyframe, jumpTo, KEYFRAME_BYTES, reapply } from "./replay.ts";
import { type Entry, type Moment, markOf, type Run } from "./run.ts";
import { bytesOf, capture, restore, type State } from "./state.ts";
import { catchUp, giving, headFor, settle, type Timeline, within } from "./timeline.ts";

const MAX_UNDO_STEPS = 1000;

export interface EditOptions {
  /** What a restart does in its place: by default the same. False if it belongs to this run only. */
  lasting?: System | false;
  /** Whether the entries after it stay in the log. Otherwise an edit in the past drops them. */
  keepsLater?: boolean;
  /** Whether it only tries the table another way, and so is no reason to keep a copy. */
  isTrial?: boolean;
  /** Makes it a move. */
  input?: Input;
}

/** Changes the present world, and returns the message for the user. If `apply` throws, nothing has changed. */
export function edit(timeline: Timeline, label: string, apply: System, options: EditOptions = {}): string {
  const { lasting = apply, keepsLater, isTrial, input } = options;
  settle(timeline);
  const { run, now, main } = timeline;
  const entry: Entry = {
    kind: input ? "move" : "edit",
    input,
    tick: now.tick,
    apply,
    lasting: lasting || undefined,
    nextSerial: main.world.nextSerial,
  };
  const before = addKeyframe(main);
  try {
    apply(main.world);
  } catch (error) {
    jumpTo(main, before);
    throw error;
  }
  const dropped = keepsLater ? 0 : editsAhead(timeline);
  const next = keepsLater
    ? withEntry(run, now, entry)
    : { ...run, log: [...run.log.slice(0, now.applied), entry], end: now.tick };
  const moment = { tick: now.tick, applied: now.applied + 1 };
  main.at = markOf(next, moment);
  switchRun(timeline, label, next, moment);
  if (!isTrial) timeline.changes++;
  return dropped > 0 ? `${label} The edits after this moment are dropped; Undo brings them back.` : label;
}

/** A move in a game: the input for the next tick, as a step of undo. */
export const makeMove = (timeline: Timeline, label: string, input: Input): string =>
  edit(timeline, label, giving(input), { lasting: false, input });

/** The run with an entry put in at a moment. The later ones are copied, since their history is no longer the same. */
export function withEntry(run: Run, { applied }: Moment, entry: Entry): Run {
  const later = run.log.slice(applied).map((each) => ({ ...each }));
  return { ...run, log: [...run.log.slice(0, applied), entry, ...later] };
}

/** Goes over to another run, as a step of undo. */
export function switchRun(timeline: Timeline, label: string, run: Run, now: Moment): void {
  timeline.undo.push({ run: timeline.run, now: timeline.now, label });
  const starts = (): State[] => [...new Set(timeline.undo.map((step) => step.run.start))];
  while (timeline.undo.length > MAX_UNDO_STEPS || (timeline.undo.length > 1 && bytesOf(starts()) > KEYFRAME_BYTES)) {
    timeline.undo.shift();
  }
  timeline.redo = [];
  show(timeline, run, now);
}

function show(timeline: Timeline, run: Run, now: Moment): void {
  timeline.run = run;
  headFor(timeline, now);
  catchUp(timeline, { isOutOfTime: within() });
}

/** How many edits and moves a rewind has left behind. */
export const editsAhead = ({ run, now }: Timeline): number =>
  run.log.slice(now.applied).filter(({ kind }) => kind !== "input").length;

/** Undo and redo return to the very moment that they left. */
export function undoOrRedo(timeline: Timeline, way: "undo" | "redo"): string {
  if (timeline[way].length === 0) throw new Refusal(`Nothing to ${way}.`);
  settle(timeline);
  addKeyframe(timeline.main);
  const { run, now, label } = timeline[way].pop() as Timeline["undo"][number];
  timeline[way === "undo" ? "redo" : "undo"].push({ run: timeline.run, now: timeline.now, label });
  show(timeline, run, now);
  if (timeline.changes > 0) timeline.changes++;
  return `${way === "undo" ? "Undone" : "Redone"}: ${label}`;
}

/** Starts a new run from `restartState`, after `change` if one is given. A plain restart leaves redo as it is. */
export function restart(timeline: Timeline, label: string, change?: System): string {
  const { redo, run } = timeline;
  const start = atRestart(timeline, (world) => {
    if (!change) return restartState(timeline);
    change(world);
    resetCounts(world);
    return capture(world, restartState(timeline));
  });
  if (start === run.start && run.log.length === 0 && timeline.now.tick === 0) return label;
  switchRun(timeline, label, { start, origin: start, log: [], end: 0 }, { tick: 0, applied: 0 });
  if (change) timeline.changes++;
  else timeline.redo = redo;
  return label;
}

/** By origin, the last answer of `restartState`, so that the next need apply only the newer edits. */
const restartStates = new WeakMap<Run["origin"], { upTo: Entry; state: State }>();

/** The table as a restart leaves it: its origin with every lasting edit of the run, also those after a rewind. */
export function restartState(timeline: Timeline): State {
  const { origin, log } = timeline.run;
  const edits = log.filter(({ lasting }) => lasting);
  if (edits.length === 0) return origin;
  const known = restartStates.get(origin);
  const done = known ? edits.indexOf(known.upTo) + 1 : 0;
  const base = known && done > 0 ? known.state : origin;
  if (done === edits.length) return base;
  const state = borrowWorld(timeline, base, (world) => {
    for (const entry of edits.slice(done)) reapply(world, entry, entry.lasting as System);
    return capture(world, base);
  });
  restartStates.set(origin, { upTo: edits[edits.length - 1], state });
  return state;
}

/** Lends `use` the world as a restart would leave it. */
export const atRestart = <T>(timeline: Timeline, use: (world: World) => T): T =>
  borrowWorld(timeline, restartState(timeline), use);

/** Puts the main world into a state, and back again afterwards. A second world would double a large table's memory. */
function borrowWorld<T>(timeline: Timeline, state: State, use: (world: World) => T): T {
  settle(timeline);
  const { world, keyframes } = timeline.main;
  const present = capture(world, keyframes.at(-1)?.state);
  restore(world, state);
  try {
    return use(world);
  } finally {
    restore(world, present);
  }
}
