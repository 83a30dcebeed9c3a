// The ways to change a run. Each makes a new run, and keeps the old one as a step of undo.
import { formatCount } from "../table/error.ts";
import { applyEntry } from "./apply.ts";
import { firstMoment, type Moment, markOf } from "./moment.ts";
import { Refusal } from "./refusal.ts";
import { addKeyframe, jumpTo, KEYFRAME_BYTES } from "./replay.ts";
import { type Change, combined, type Edit, type Entry, type Fields, isEdit, type Run } from "./run.ts";
import { bytesOf, type State } from "./state.ts";
import { catchUp, headFor, settle, type Timeline, within } from "./timeline.ts";

const MAX_UNDO_STEPS = 1000;

export interface EditOptions {
  /** The fields that Restart is to keep, if not all of them. */
  atStart?: Fields;
  /** Whether the later entries stay in the log. Otherwise an edit in the past drops them. */
  keepsLater?: boolean;
  /** Whether the edit is only an experiment, such as switching the rules, and no reason to copy a built-in table. */
  isTrial?: boolean;
  /** Whether to merge the edit with one just made to the same entity, so that the shape in between shoves no balls. */
  continuesLast?: boolean;
}

/** Changes the present, and returns the message for the user. If it throws a Refusal, nothing has changed. */
export function edit(timeline: Timeline, label: string, change: Change, options: EditOptions = {}): string {
  const { atStart, keepsLater, isTrial, continuesLast } = options;
  settle(timeline);
  const { run, now } = timeline;
  const order = run.log.reduce((most, each) => (isEdit(each) ? Math.max(most, each.order) : most), 0) + 1;
  const made: Edit = { ...change, tick: now.tick, order, atStart };
  const last = continuesLast ? lastEditTo(timeline, change.entity) : undefined;
  const entry = last ? joined(last, made) : made;
  const at = { tick: now.tick, applied: now.applied - (last ? 1 : 0) };
  const dropped = keepsLater ? 0 : editsAhead(timeline);
  const next = keepsLater ? withEntry(run, at, entry) : upTo(run, at, entry);
  switchRun(timeline, label, next, applyAt(timeline, at, entry, next));
  countChange(timeline, isTrial);

  const shoved = entry.shoved?.filter(([ball]) => ball !== entry.entity).length ?? 0;
  const notes = [
    shoved > 0 && `It moved ${shoved === 1 ? "a ball" : `${formatCount(shoved)} balls`} out of its way.`,
    dropped > 0 && "The edits after this moment are dropped; Undo brings them back.",
  ];
  return [label, ...notes.filter(Boolean)].join(" ");
}

function lastEditTo({ run, now }: Timeline, entity: number): Edit | undefined {
  const last = now.applied > firstMoment(run).applied ? run.log[now.applied - 1] : undefined;
  return last && isEdit(last) && last.entity === entity && last.tick === now.tick ? last : undefined;
}

function joined(first: Edit, second: Edit): Edit {
  const atStart = (first.atStart ?? second.atStart) && {
    ...(first.atStart ?? first.fields),
    ...(second.atStart ?? second.fields),
  };
  return { ...combined(first, second), atStart };
}

/** Applies the entry to the main world at a moment of the present tick, and returns the moment after it. */
function applyAt(timeline: Timeline, at: Moment, entry: Entry, next: Run): Moment {
  const { now, main } = timeline;
  const present = addKeyframe(main);
  if (at.applied < now.applied) {
    headFor(timeline, at);
    catchUp(timeline);
    addKeyframe(main);
    timeline.now = now;
  }
  const problem = applyEntry(main.world, entry);
  if (problem) {
    jumpTo(main, present);
    catchUp(timeline);
    throw new Refusal(problem);
  }
  const after = { tick: at.tick, applied: at.applied + 1 };
  main.at = markOf(next, after);
  return after;
}

/** Drops the rest of the run, so that the player's live input replaces the logged input from here on. */
export function takeOver(timeline: Timeline): void {
  settle(timeline);
  switchRun(
    timeline,
    "Took over.",
    { ...upTo(timeline.run, timeline.now), wasRewound: true, isOver: false },
    timeline.now,
  );
}

/** The run as far as this moment, and then these entries. */
export const upTo = (run: Run, { tick, applied }: Moment, ...entries: Entry[]): Run => ({
  ...run,
  log: [...run.log.slice(0, applied), ...entries],
  end: tick,
});

/** Inserts an entry at a moment. The later edits forget which balls they shoved, because their past has changed. */
export function withEntry(run: Run, { applied }: Moment, entry: Entry): Run {
  const later = run.log.slice(applied).map((each) => (isEdit(each) ? { ...each, shoved: undefined } : { ...each }));
  return { ...run, log: [...run.log.slice(0, applied), entry, ...later] };
}

export function countChange(timeline: Timeline, isTrial = false): void {
  timeline.changes++;
  timeline.isEdited ||= !isTrial;
}

/** Switches to another run, and keeps the present one as a step of undo. */
export function switchRun(timeline: Timeline, label: string, run: Run, now: Moment): void {
  timeline.undo.push({ run: timeline.run, now: timeline.now, label });
  const starts = (): State[] => [
    ...new Set(timeline.undo.flatMap((step) => timeline.states.get(step.run.start) ?? [])),
  ];
  while (timeline.undo.length > MAX_UNDO_STEPS || (timeline.undo.length > 1 && bytesOf(starts()) > KEYFRAME_BYTES)) {
    timeline.undo.shift();
  }
  timeline.redo = [];
  show(timeline, run, now);
}

function show(timeline: Timeline, run: Run, now: Moment): void {
  // Neither Restart nor Undo makes the player forget a hint.
  if (timeline.run.tookHint) run.tookHint = true;
  timeline.run = run;
  headFor(timeline, now);
  catchUp(timeline, { isOutOfTime: within() });
}

/** How many edits lie after the present moment, as they may after a rewind. */
export const editsAhead = ({ run, now }: Timeline): number => run.log.slice(now.applied).filter(isEdit).length;

/** Undo and redo return to the very moment that they left. */
export function undoOrRedo(timeline: Timeline, way: "undo" | "redo"): string {
  if (timeline[way].length === 0) throw new Refusal(`Nothing to ${way}.`);
  settle(timeline);
  addKeyframe(timeline.main);
  const { run, now, label } = timeline[way].pop() as Timeline["undo"][number];
  timeline[way === "undo" ? "redo" : "undo"].push({ run: timeline.run, now: timeline.now, label });
  show(timeline, run, now);
  countChange(timeline, true);
  return `${way === "undo" ? "Undone" : "Redone"}: ${label}`;
}
