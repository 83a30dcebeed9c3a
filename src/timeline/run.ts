// A run is a starting table and a log, both plain data. A tick is a pure function, so these two determine every moment
// of the run. Restart, undo, storage, links and files all work from this one value.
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
  /** For a run that was stored and opened again: the state from which it goes on. Rewinding stops there. */
  resumed?: Checkpoint;
  /** Whether the run has been rewound, stepped or slowed down, and whether the player has been shown a hint. */
  wasRewound?: boolean;
  tookHint?: boolean;
  /** Whether the run's game has been played to its end. Watching it again then changes no score. */
  isOver?: boolean;
  /** What was taken off a game to edit it, and can be put back. The timeline never reads it. */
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

/** Fields as a table file gives them, with null for a default. An edit to the table may also give `temperature`. */
export type Fields = Readonly<Record<string, unknown>>;

export interface Change {
  kind: Holder;
  /** The entity's serial number. The table's own is 0. */
  entity: number;
  /** Null removes the entity. */
  fields: Fields | null;
  isNew?: boolean;
  /** Whether balls are moved out of the entity's way. */
  makesRoom?: boolean;
}

export interface Edit extends Change {
  tick: number;
  /** The order in which the user made the edits. It differs from the log's order after an edit in the past. */
  order: number;
  /** The fields that Restart keeps, if not all of `fields`. Where a moving thing is, and how it flies, are left out. */
  atStart?: Fields;
  /** The serial number, x and y of each ball that the edit moved out of the way. Set when it is first applied. */
  shoved?: [number, number, number][];
}

export const isEdit = (entry: Entry): entry is Edit => "entity" in entry;

/** A run that starts at this table. Its log is the table's replay, or empty if there is none. */
export function runFrom(start: Table): Run {
  const { ticks = 0, inputs = [] } = start.replay ?? {};
  const first = start.stats.ticks;
  const log = inputs.flatMap(([tick, input]) => (tick >= first && tick <= ticks ? { tick, input } : []));
  return { start, log, end: Math.max(first, ticks) };
}

/**
 * The run that Restart begins: the same start, with every edit moved to tick 0, and without the input. The edits made
 * to an entity in mid-run are merged, so only its final shape moves balls out of its way.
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
  // Edits that place balls go last, so that the balls look for room among the final obstacles.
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

/** Merges two changes to the same entity into one. */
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
