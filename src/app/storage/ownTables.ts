// The user's own tables.
import * as v from "valibot";
import { startTable } from "../../game/edit.ts";
import { ballCount, createGame, type Game, resume } from "../../game/game.ts";
import { Refusal } from "../../game/refusal.ts";
import { checkTable } from "../../table/check.ts";
import type { Scatter } from "../../table/schema.ts";
import { snapshot } from "../../table/simulation.ts";
import type { Source } from "../app.ts";
import { peekRecord, readRecord, removeRecord, storedKeys, writeRecord } from "./store.ts";

type Saved = NonNullable<Source["saved"]>;

const schema = v.object({
  /** New at each edit, so a tab can tell that another has made one. */
  revision: v.string(),
  savedAt: v.number(),
  paused: v.boolean(),
  /** The table as a restart leaves it, and the moment that the user was at. */
  table: v.looseObject({ name: v.optional(v.string()) }),
  now: v.optional(v.unknown()),
  /** How its random balls were made. */
  listed: v.pipe(v.number(), v.integer(), v.minValue(0)),
  scatter: v.looseObject({}),
});

/** With more balls than this only the start is saved, and random balls by their seed: storage holds about 5 MB. */
const MANY_BALLS = 2000;

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isUpToDate = ({ id, revision }: Saved): boolean =>
  peekRecord(`table:${id}`, schema)?.revision === revision;

/** Saves over `saved` if that is still as this tab left it, and otherwise as a new table. */
export function saveOwnTable(game: Game, saved?: Saved, revision = newId()): Saved {
  const place = { id: saved && isUpToDate(saved) ? saved.id : newId(), revision };
  const { listed, scatter, untouched } = game.deal;
  const table = startTable(game);
  const isSmall = ballCount(game) <= MANY_BALLS;
  if (!isSmall && untouched) Object.assign(table, { balls: table.balls.slice(0, listed), scatter });
  const now = isSmall && !table.puzzle && game.world.stats.ticks > 0 ? snapshot(game.world) : undefined;
  writeRecord(`table:${place.id}`, {
    revision,
    savedAt: Date.now(),
    paused: !game.running,
    table,
    now,
    listed,
    scatter,
  });
  return place;
}

export function loadOwnTable(id: string): { game: Game; saved: Saved } {
  const record = readRecord(`table:${id}`, schema, "Your table");
  if (!record) throw new Refusal("That table is no longer in this browser's storage.");
  const table = checkTable(record.table);
  const game = createGame(table);
  const scatter = checkTable({ scatter: record.scatter }).scatter as Scatter;
  game.deal = { listed: record.listed, scatter, untouched: table.scatter !== undefined };
  game.running &&= !record.paused;
  resume(game, record.now === undefined ? snapshot(game.world) : checkTable(record.now));
  return { game, saved: { id, revision: record.revision } };
}

export interface Listing {
  id: string;
  name: string;
  savedAt?: number;
}

/** Newest first. */
export function listOwnTables(): Listing[] {
  return storedKeys("table:")
    .map((key) => {
      const record = peekRecord(key, schema);
      const name = record ? record.table.name || "Untitled" : "Unreadable table";
      return { id: key.slice("table:".length), name, savedAt: record?.savedAt };
    })
    .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

export const deleteOwnTable = (id: string): void => removeRecord(`table:${id}`);
