// The user's own tables. docs/tables.md describes the record.
import * as v from "valibot";
import { wallsOf } from "../../sim/queries.ts";
import type { Scatter } from "../../sim/settings.ts";
import { areaOf } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { ballsUnder, moveToFreeSpots } from "../../table/freeSpot.ts";
import { buildWorld } from "../../table/load.ts";
import { scatterBalls, takenBoxes } from "../../table/scatter.ts";
import { type Table, tableSchema } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { readLarge, removeLarge, writeLarge } from "./large.ts";
import { type PackedTable, pack, unpack } from "./packed.ts";
import type { Saved } from "./saved.ts";
import { peekRecord, readRecord, storedKeys, takeRecord, writeRecord } from "./store.ts";

export interface Place {
  id: string;
  /** New at each edit, so a tab can tell that another has made one. */
  revision: string;
}

const indexes = v.optional(v.array(v.pipe(v.number(), v.integer())));

const schema = v.object({
  revision: v.string(),
  savedAt: v.number(),
  createdAt: v.optional(v.number(), 0),
  paused: v.boolean(),
  table: v.looseObject({
    name: v.optional(v.string()),
    walls: v.optional(v.unknown()),
    balls: v.optional(v.unknown()),
  }),
  now: v.optional(v.unknown()),
  matches: indexes,
  scatter: v.optional(v.looseObject({})),
  scattered: indexes,
  puzzleDraft: v.optional(v.unknown()),
  /** The count of balls of a table that is kept in IndexedDB. Its `table` here has only its name and walls. */
  large: v.optional(v.number()),
  /** In place of `scattered`, in the records of 1.0.0: the random balls are those after the first `listed`. */
  listed: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  /** Also from 1.0.0: `table` has no balls, and they are scattered again among these things. */
  origin: v.optional(v.object({ walls: v.unknown(), balls: v.unknown(), pockets: v.unknown(), area: v.unknown() })),
});

/** localStorage holds about 5 MB in all, and a ball takes some 300 bytes of it. */
export const LARGE = 2000;

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

const peek = (id: string): v.InferOutput<typeof schema> | undefined => peekRecord(`table:${id}`, schema);

export const hasOwnTable = (id: string): boolean => !!peek(id);
export const isUpToDate = ({ id, revision }: Place): boolean => peek(id)?.revision === revision;

/** Throws if localStorage refuses. For a large table, it returns the promise of the rest. */
export function saveOwnTable({ id, revision }: Place, saved: Saved, paused: boolean): Promise<unknown> | undefined {
  const old = peek(id);
  const head = { revision, savedAt: Date.now(), createdAt: old?.createdAt ?? Date.now(), paused };
  const { table, now } = saved;
  if (table.balls.length <= LARGE) {
    writeRecord(`table:${id}`, { ...head, ...saved });
    return old?.large ? removeLarge(id) : undefined;
  }
  writeRecord(`table:${id}`, {
    ...head,
    table: { name: table.name, walls: table.walls.length },
    large: table.balls.length,
  });
  return writeLarge(id, { ...saved, table: pack(table), now: now && pack(now) });
}

export async function loadOwnTable(id: string): Promise<{ saved: Saved; place: Place; paused: boolean }> {
  const head = readRecord(`table:${id}`, schema, "Your table");
  const body = head?.large
    ? ((await readLarge(id)) as { table: PackedTable; now?: PackedTable } | undefined)
    : undefined;
  if (!head || (head.large && !body)) throw new Refusal("That table is no longer in this browser's storage.");
  const record = body ? { ...head, ...body, table: unpack(body.table), now: body.now && unpack(body.now) } : head;

  const { scatter } = checkTable({ scatter: record.scatter });
  const stored = checkTable(record.table);
  const table = record.origin && scatter ? withOriginBalls(stored, record.origin, scatter) : stored;
  const saved: Saved = {
    table,
    now: record.now === undefined ? undefined : checkTable(record.now),
    matches: record.matches,
    scatter,
    scattered: record.scattered ?? [...table.balls.keys()].slice(record.listed ?? Infinity),
    puzzleDraft: checkTable({ puzzle: record.puzzleDraft }).puzzle,
  };
  return { saved, place: { id, revision: head.revision }, paused: head.paused };
}

function withOriginBalls(table: Table, { area, ...contents }: Record<string, unknown>, scatter: Scatter): Table {
  const origin = checkTable(contents);
  const balls = [...origin.balls, ...scatterBalls(takenBoxes(origin), scatter, checkTable({ walls: [area] }).walls[0])];
  const world = buildWorld({ ...table, balls }, []);
  const old = new Set(origin.walls.map((wall) => JSON.stringify(wall)));
  for (const wall of wallsOf(world).filter((_, i) => !old.has(JSON.stringify(table.walls[i])))) {
    moveToFreeSpots(world, ballsUnder(world, wall), areaOf(world).inside);
  }
  return snapshot(world);
}

export interface Listing {
  id: string;
  /** Numbered, if an older table has the same. */
  name: string;
  /** Nothing, if it cannot be read. */
  details?: { savedAt: number; walls: number; balls: number; table?: Table };
}

/** What a picture needs. A table that is unsound says so when it is opened. */
function sketchOf({ large, table }: v.InferOutput<typeof schema>): Table | undefined {
  const bare = (list: unknown): unknown =>
    Array.isArray(list) ? list.slice(0, 300).map((each) => ({ ...each, components: undefined })) : undefined;
  const { walls, rails, pockets, balls } = table;
  const result = v.safeParse(tableSchema, {
    walls: bare(walls),
    rails: bare(rails),
    pockets: bare(pockets),
    balls: bare(balls),
  });
  return result.success && !large ? result.output : undefined;
}

/** Newest first. */
export function listOwnTables(): Listing[] {
  const count = (list: unknown): number => (Array.isArray(list) ? list.length : Number(list ?? 0));
  const taken = new Set<string>();
  return storedKeys("table:")
    .map((key) => ({ id: key.slice("table:".length), record: peekRecord(key, schema) }))
    .sort((a, b) => (a.record?.createdAt ?? 0) - (b.record?.createdAt ?? 0) || a.id.localeCompare(b.id))
    .map(({ id, record }): Listing => {
      const base = record ? record.table.name?.trim().replace(/\s+/g, " ") || "Untitled" : "Unreadable table";
      let name = base;
      for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
      taken.add(name);
      if (!record) return { id, name };
      const balls =
        record.large ??
        (record.origin ? count(record.origin.balls) + count(record.scatter?.count) : count(record.table.balls));
      return {
        id,
        name,
        details: { savedAt: record.savedAt, walls: count(record.table.walls), balls, table: sketchOf(record) },
      };
    })
    .sort((a, b) => (b.details?.savedAt ?? 0) - (a.details?.savedAt ?? 0));
}

/** Returns the function that brings it back. */
export async function deleteOwnTable(id: string): Promise<() => Promise<unknown>> {
  const isLarge = peek(id)?.large;
  const putBack = takeRecord(`table:${id}`);
  const body = isLarge && (await readLarge(id));
  if (body) await removeLarge(id);
  return async () => {
    putBack();
    if (body) await writeLarge(id, body);
  };
}
