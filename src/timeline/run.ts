// A run is a start and a log, and both are plain data. A tick is a pure function, so those two give every moment of it.
// Restart, undo, storage, links and files all work from this one value.
import type { Holder } from "../sim/kinds.ts";
import type { Input } from "../sim/world.ts";
import { fromTickZero } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import type { Section } from "../table/section.ts";

export interface Run {
  start: Table;
  /** In order of tick. */
  log: Entry[];
  /** The latest tick reached. */
  end: number;
  /** For a run that was stored and opened again: the moment from which it goes on. Rewinding stops there. */
  resumed?: Checkpoint;
  /** Whether it has been rewound, stepped or slowed down, and whether the player has been shown a hint. */
  wasRewound?: boolean;
  tookHint?: boolean;
  /** Whether a game has been played to its end in it. Watching that again changes nothing. */
  isOver?: boolean;
  /** What the editor has put aside for later. The timeline only keeps it. */
  draft?: unknown;
}

/** The table as it was after this many entries of the log, with its entities' ids. */
export interface Checkpoint {
  table: Table;
  applied: number;
}

export type Entry = InputEntry | Edit;

/** Input is logged whenever it changes. */
export interface InputEntry {
  tick: number;
  input: Input;
}

/** Some fields as a table file would give them, with null for a field's default. The table also takes a `temperature`. */
export type Fields = Readonly<Record<string, unknown>>;

export interface Change {
  kind: Holder;
  /** Its serial number. The table's own is 0. */
  entity: number;
  /** Null removes the entity. */
  fields: Fields | null;
  isNew?: boolean;
  /** Whether balls are moved out of its way. */
  makesRoom?: boolean;
}

export interface Edit extends Change {
  tick: number;
  /** Counts the edits as they are made. One that is made in the past has a higher count than those after it. */
  order: number;
  /** What Restart writes into the start, if that is less than `fields`: it leaves out motion. */
  atStart?: Fields;
  /** The balls that were moved out of its way: serial number, x and y. Absent until it has first been applied. */
  shoved?: [number, number, number][];
}

export const isEdit = (entry: Entry): entry is Edit => "entity" in entry;

/** The run that a table holds: its replay, or else nothing yet. */
export function runFrom(start: Table): Run {
  const { ticks = 0, inputs = [] } = start.replay ?? {};
  const first = start.stats.ticks;
  const log = inputs.flatMap(([tick, input]) => (tick >= first && tick <= ticks ? { tick, input } : []));
  return { start, log, end: Math.max(first, ticks) };
}

/**
 * The run that Restart begins: the same start, with every edit moved to tick 0, and without the input. The edits made
 * to an entity in mid-run become one, so only its final shape moves balls out of its way.
 */
export function restarted({ start, log, draft }: Run, sections: Section[]): Run {
  const edits = log.filter(isEdit).sort((a, b) => a.order - b.order);
  // Heating acts on the balls, so it keeps its place among the edits to them.
  const isAtStart = ({ tick, kind, fields }: Edit): boolean =>
    tick === start.stats.ticks && (kind !== "table" || fields?.temperature !== undefined);
  const merged = new Map<number, Edit>();
  for (const { atStart, shoved: _, ...edit } of edits.filter((each) => !isAtStart(each))) {
    const makesRoom = edit.makesRoom && !(atStart && Object.keys(atStart).length === 0);
    merged.set(edit.entity, combined(merged.get(edit.entity), { ...edit, fields: atStart ?? edit.fields, makesRoom }));
  }
  // New balls look for room once the obstacles stand.
  const later = [...merged.values()]
    .filter(({ isNew, fields }) => fields || !isNew)
    .sort((a, b) => +(a.kind === "ball" && !!a.fields) - +(b.kind === "ball" && !!b.fields));
  const inOrder = [...edits.filter(isAtStart), ...later];
  return {
    start: fromTickZero(start, sections),
    log: inOrder.map((edit, order) => ({ ...edit, tick: 0, order })),
    end: 0,
    draft,
  };
}

/** One change that does what these two, to one entity, do in turn. */
export function combined<T extends Change>(first: Change | undefined, second: T): T {
  if (!first) return second;
  const fields = second.fields && mergedFields(first.fields ?? {}, second.fields);
  return { ...second, fields, isNew: first.isNew, makesRoom: first.makesRoom || second.makesRoom };
}

/** A point such as gravity may be given one part at a time. */
function mergedFields(first: Fields, second: Fields): Fields {
  const isPoint = (value: unknown): value is object => value?.constructor === Object;
  const merged = Object.entries(second).map(([key, value]) => {
    const old = first[key];
    return [key, isPoint(value) && isPoint(old) ? { ...old, ...value } : value];
  });
  return { ...first, ...Object.fromEntries(merged) };
}

export const inputsOf = ({ log }: Run): [number, Input][] =>
  log.flatMap((entry) => (isEdit(entry) ? [] : [[entry.tick, entry.input]]));
