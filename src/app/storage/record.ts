// A document as it is stored. docs/tables.md describes the record.
import * as v from "valibot";
import { checkFullTable } from "../../builtIn.ts";
import { KIND_NAMES, KINDS } from "../../sim/kinds.ts";
import type { Table } from "../../table/schema.ts";
import { Refusal } from "../../timeline/refusal.ts";
import type { TableDocument } from "../document.ts";

export const RECORD_VERSION = 2;

/** A list of objects as one array for each key, with NaN for a missing number. IndexedDB copies these much faster. */
interface Columns {
  length: number;
  columns: Record<string, Float64Array | unknown[]>;
}

type Item = Record<string, unknown>;

function toColumns(items: Item[]): Columns {
  const columns: Columns["columns"] = {};
  for (let i = 0; i < items.length; i++) {
    for (const key in items[i]) {
      const value = items[i][key];
      if (value === undefined) continue;
      columns[key] ??= typeof value === "number" ? new Float64Array(items.length).fill(Number.NaN) : [];
      columns[key][i] = value;
    }
  }
  return { length: items.length, columns };
}

function fromColumns({ length, columns }: Columns): Item[] {
  const items = Array.from({ length }, (): Item => ({}));
  for (const [key, values] of Object.entries(columns)) {
    for (let i = 0; i < length; i++) if (values[i] !== undefined && !Number.isNaN(values[i])) items[i][key] = values[i];
  }
  return items;
}

const withLists = <From>(table: object, convert: (list: From) => unknown): Item => {
  const lists = KIND_NAMES.map((kind) => KINDS[kind].list).filter((list) => (table as Item)[list]);
  return { ...table, ...Object.fromEntries(lists.map((list) => [list, convert((table as Item)[list] as From)])) };
};

/** A run's start is the same object from one save to the next, so it is packed only once. */
const packedTables = new WeakMap<Table, Item>();

function pack(table: Table): Item {
  if (!packedTables.has(table)) packedTables.set(table, withLists(table, toColumns));
  return packedTables.get(table) as Item;
}

/** A record from the journal is JSON, and has plain lists in place of columns. */
const unpack = (table: object): Table =>
  checkFullTable(withLists(table, (list: Columns | Item[]) => (Array.isArray(list) ? list : fromColumns(list))));

export function recordOf({ run, now, ...head }: TableDocument): StoredRecord {
  const resumed = run.resumed && { ...run.resumed, table: pack(run.resumed.table) };
  return { version: RECORD_VERSION, ...head, run: { ...run, start: pack(run.start), resumed }, now: now && pack(now) };
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const anyObject = v.record(v.string(), v.unknown());

const entry = v.union([
  v.looseObject({ tick: count, input: anyObject }),
  v.looseObject({
    tick: count,
    order: count,
    kind: v.picklist([...KIND_NAMES, "table"]),
    entity: count,
    fields: v.nullable(anyObject),
  }),
]);

const head = {
  version: v.literal(RECORD_VERSION),
  id: v.string(),
  revision: v.string(),
  createdAt: v.number(),
  savedAt: v.number(),
  paused: v.boolean(),
  isEdited: v.boolean(),
  summary: v.object({ name: v.optional(v.string()), walls: count, balls: count, sketch: v.any() }),
};

const schema = v.object({
  ...head,
  run: v.looseObject({
    start: anyObject,
    log: v.array(entry),
    end: count,
    resumed: v.optional(v.object({ table: anyObject, applied: count })),
  }),
  now: v.optional(anyObject),
});

export type StoredRecord = Omit<TableDocument, "run" | "now"> & { version: number; run: Item; now?: Item };

/** The record without its tables, or undefined if it is damaged or from a newer Carom. */
export function headOf(record: unknown): Omit<TableDocument, "run" | "now"> | undefined {
  const result = v.safeParse(v.object(head), record);
  return result.success ? result.output : undefined;
}

/** Throws a Refusal if the record is damaged, and a TableError if one of its tables is invalid. */
export function documentIn(record: unknown): TableDocument {
  const result = v.safeParse(schema, record);
  if (!result.success) {
    const isNewer = (record as StoredRecord).version > RECORD_VERSION;
    throw new Refusal(`Your table in this browser's storage is ${isNewer ? "from a newer Carom" : "damaged"}.`);
  }
  const { version: _, run, now, ...rest } = result.output;
  const resumed = run.resumed && { ...run.resumed, table: unpack(run.resumed.table) };
  return { ...rest, run: { ...run, start: unpack(run.start), resumed }, now: now && unpack(now) } as TableDocument;
}
