// The user's own tables.
import * as v from "valibot";
import { areaOf } from "../../game/area.ts";
import { startTable } from "../../game/edit.ts";
import { clearBallsFromNewWalls } from "../../game/freeSpot.ts";
import { ballCount, createGame, editAhead, type Game, resume } from "../../game/game.ts";
import type { Deal } from "../../game/history.ts";
import { Refusal } from "../../game/refusal.ts";
import { checkTable } from "../../table/check.ts";
import { scatterBalls } from "../../table/scatter.ts";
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
  /** If given, `table` has no balls: they are dealt again from this. */
  origin: v.optional(v.object({ walls: v.unknown(), balls: v.unknown(), pockets: v.unknown(), area: v.unknown() })),
});

/** With more balls than this only the start is saved, and random balls by their seed: storage holds about 5 MB. */
const MANY_BALLS = 2000;

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isUpToDate = ({ id, revision }: Saved): boolean =>
  peekRecord(`table:${id}`, schema)?.revision === revision;

/** Saves over `saved` if that is still as this tab left it, and otherwise as a new table. */
export function saveOwnTable(game: Game, saved?: Saved, revision = newId()): Saved {
  const place = { id: saved && isUpToDate(saved) ? saved.id : newId(), revision };
  const ahead = editAhead(game);
  const { deal } = ahead ?? game;
  const table = startTable(game);
  const origin = table.balls.length > MANY_BALLS ? deal.origin : undefined;
  const keepsMoment = !ahead && !table.puzzle && game.world.stats.ticks > 0 && ballCount(game) <= MANY_BALLS;
  writeRecord(`table:${place.id}`, {
    revision,
    savedAt: Date.now(),
    paused: !game.running,
    table: origin ? { ...table, balls: [] } : table,
    now: keepsMoment ? snapshot(game.world) : undefined,
    ...deal,
    origin,
  });
  return place;
}

export function loadOwnTable(id: string): { game: Game; saved: Saved } {
  const record = readRecord(`table:${id}`, schema, "Your table");
  if (!record) throw new Refusal("That table is no longer in this browser's storage.");
  const table = checkTable(record.table);
  const deal: Deal = { listed: record.listed, scatter: checkTable({ scatter: record.scatter }).scatter as Scatter };
  if (record.origin) {
    const { area, ...contents } = record.origin;
    const { walls, balls, pockets } = checkTable(contents);
    deal.origin = { walls, balls, pockets, area: checkTable({ walls: [area] }).walls[0] };
    table.balls = structuredClone(balls).concat(scatterBalls(deal.origin, deal.scatter, deal.origin.area));
    clearBallsFromNewWalls(table, walls, areaOf(table).inside);
  }
  const game = { ...createGame(table), deal };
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
