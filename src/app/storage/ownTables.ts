// The user's own tables. docs/tables.md describes the record.
import * as v from "valibot";
import { wallsOf } from "../../sim/queries.ts";
import type { Scatter } from "../../sim/settings.ts";
import { areaOf } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { ballsUnder, moveToFreeSpots } from "../../table/freeSpot.ts";
import { buildWorld } from "../../table/load.ts";
import { scatterBalls, takenBoxes } from "../../table/scatter.ts";
import type { Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { readLarge, removeLarge, writeLarge } from "./large.ts";
import { type PackedTable, pack, unpack } from "./packed.ts";
import type { Saved } from "./saved.ts";
import { peekRecord, readRecord, takeRecord, writeRecord } from "./store.ts";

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

export type OwnRecord = v.InferOutput<typeof schema>;

export const peekOwnTable = (id: string): OwnRecord | undefined => peekRecord(`table:${id}`, schema);

export const hasOwnTable = (id: string): boolean => !!peekOwnTable(id);
export const isUpToDate = ({ id, revision }: Place): boolean => peekOwnTable(id)?.revision === revision;

/** Throws if localStorage refuses. For a large table, it returns the promise of the rest. */
export function saveOwnTable({ id, revision }: Place, saved: Saved, paused: boolean): Promise<unknown> | undefined {
  const old = peekOwnTable(id);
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

/** Returns the function that brings it back. */
export async function deleteOwnTable(id: string): Promise<() => Promise<unknown>> {
  const isLarge = peekOwnTable(id)?.large;
  const putBack = takeRecord(`table:${id}`);
  const body = isLarge && (await readLarge(id));
  if (body) await removeLarge(id);
  return async () => {
    putBack();
    if (body) await writeLarge(id, body);
  };
}
