// The timeline and the undo stack. A tick is a pure function, so the timeline keeps only some states and replays the
// rest. Each of the two has a fixed budget of memory, and forgets its oldest states first.
import { clamp, type Rect } from "../math/rect.ts";
import type { Scatter, Table } from "../table/schema.ts";
import { bytesOf, type PackedTable } from "./packed.ts";

export const BUDGET_BYTES = 48 * 1024 * 1024;

/** How the table's random balls are made: they follow the first `listed` balls. */
export interface Deal {
  listed: number;
  scatter: Scatter;
  /** What they were dealt among, and where. Gone once a ball is edited by hand. */
  origin?: Pick<Table, "walls" | "balls" | "pockets"> & { area: Rect };
}

/** Everything that rewinding or undoing brings back. */
export interface State {
  table: PackedTable;
  twin?: PackedTable;
  /** The balls that a restart returns to, among the walls of that time. */
  start: PackedTable;
  deal: Deal;
}

interface Keyframe {
  /** Gone once the budget has claimed it. */
  state: State | undefined;
  bytes: number;
  /** Replaying the ticks before it would not give it. */
  edited: boolean;
}

interface Timeline {
  /** By tick, in rising order. */
  keyframes: Map<number, Keyframe>;
  end: number;
}

interface UndoStep {
  state: State;
  timeline: Timeline;
  label: string;
  bytes: number;
}

export interface History {
  timeline: Timeline;
  /** The keyframes of every timeline, undone ones too, oldest first. */
  kept: Keyframe[];
  keptBytes: number;
  undo: UndoStep[];
  redo: UndoStep[];
}

export const createHistory = (): History => ({
  timeline: { keyframes: new Map(), end: 0 },
  kept: [],
  keptBytes: 0,
  undo: [],
  redo: [],
});

const tickOf = (state: State): number => state.table.layout.stats.ticks;

/** `start` is shared from one edit to the next, so only an edit pays for it. */
const sizeOf = ({ table, twin, start }: State, edited: boolean): number =>
  bytesOf(table) + (twin ? bytesOf(twin) : 0) + (edited && start !== table ? bytesOf(start) : 0);

/** Ticks between keyframes: about a third of a second of replay, whatever the size of the table. */
export const keyframeInterval = (bodies: number): number => clamp(Math.round(500_000 / (bodies + 1)), 8, 240);

export function addKeyframe(history: History, state: State, edited: boolean): void {
  const keyframe = { state, bytes: sizeOf(state, edited), edited };
  history.timeline.keyframes.set(tickOf(state), keyframe);
  history.kept.push(keyframe);
  history.keptBytes += keyframe.bytes;
  while (history.keptBytes > BUDGET_BYTES && history.kept.length > 1) {
    const oldest = history.kept.shift() as Keyframe;
    history.keptBytes -= oldest.bytes;
    oldest.state = undefined;
  }
}

/** Starts a new future from this state. What lay ahead stays with the old timeline, for undo. */
export function branch(history: History, state: State): void {
  const end = tickOf(state);
  const past = [...history.timeline.keyframes].filter(([tick, keyframe]) => tick < end && keyframe.state);
  history.timeline = { keyframes: new Map(past), end };
  addKeyframe(history, state, true);
}

export function pushStep(history: History, stack: "undo" | "redo", state: State, label: string): void {
  const { timeline, undo, redo } = history;
  history[stack].push({ state, timeline, label, bytes: sizeOf(state, true) + 64 * timeline.keyframes.size });
  let bytes = [...undo, ...redo].reduce((sum, step) => sum + step.bytes, 0);
  const other = stack === "undo" ? redo : undo;
  while (bytes > BUDGET_BYTES && undo.length + redo.length > 1) {
    bytes -= ((other.length > 0 ? other : history[stack]).shift() as UndoStep).bytes;
  }
}

/** The earliest tick that can be reached. */
export function firstTick({ timeline }: History): number {
  for (const [tick, { state }] of timeline.keyframes) {
    if (state) return tick;
    timeline.keyframes.delete(tick);
  }
  return timeline.end;
}

export const keyframeBefore = ({ timeline }: History, tick: number): State | undefined =>
  [...timeline.keyframes].findLast(([at]) => at <= tick)?.[1].state;

/** The newest edit that a rewind to this tick has left behind. */
export const lastEditAfter = ({ timeline }: History, tick: number): State | undefined =>
  [...timeline.keyframes].findLast(([at, { edited }]) => edited && at > tick)?.[1].state;
