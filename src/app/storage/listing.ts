// The user's own tables, as the picker lists them.
import * as v from "valibot";
import { type Table, tableSchema } from "../../table/schema.ts";
import { type OwnRecord, peekOwnTable } from "./ownTables.ts";
import { storedKeys } from "./store.ts";

export interface Listing {
  id: string;
  /** Numbered, if an older table has the same. */
  name: string;
  /** Nothing, if it cannot be read. */
  details?: { savedAt: number; walls: number; balls: number; table?: Table };
}

/** What a picture needs. A table that is unsound says so when it is opened. */
function sketchOf({ large, table }: OwnRecord): Table | undefined {
  if (large) return undefined;
  const bare = (list: unknown): unknown =>
    Array.isArray(list) ? list.slice(0, 300).map((each) => ({ ...each, components: undefined })) : undefined;
  const { walls, rails, pockets, balls } = table;
  const result = v.safeParse(tableSchema, {
    walls: bare(walls),
    rails: bare(rails),
    pockets: bare(pockets),
    balls: bare(balls),
  });
  return result.success ? result.output : undefined;
}

/** Newest first. */
export function listOwnTables(): Listing[] {
  const count = (list: unknown): number => (Array.isArray(list) ? list.length : Number(list ?? 0));
  const taken = new Set<string>();
  return storedKeys("table:")
    .map((key) => key.slice("table:".length))
    .map((id) => ({ id, record: peekOwnTable(id) }))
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
