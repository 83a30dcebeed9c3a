// Reads the tables that Carom 1.0 and 1.1 stored. Each has a record in localStorage with two tables: the one that
// Restart would show, and the present moment. Over 2,000 balls, 1.1 kept those two in the IndexedDB database "carom".

import { openDB } from "idb";
import * as v from "valibot";
import { checkFullTable } from "../../builtIn.ts";
import type { Ball, Listed } from "../../sim/bodies.ts";
import { colorText } from "../../sim/color.ts";
import { KIND_NAMES, KINDS } from "../../sim/kinds.ts";
import { wallsOf } from "../../sim/queries.ts";
import { areaOf } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { ballsUnder, moveToFreeSpots } from "../../table/freeSpot.ts";
import { buildWorld, listedIn } from "../../table/load.ts";
import { scatterBalls, takenBoxes } from "../../table/scatter.ts";
import type { Scatter, Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { runFrom } from "../../timeline/run.ts";
import { contentsOf, type TableDocument, timelineOf } from "../document.ts";
import { loadGamesOf } from "../play/code.ts";
import { readRecord, removeRecord, storageFault } from "./store.ts";

const indexes = v.optional(v.array(v.pipe(v.number(), v.integer())));

const schema = v.object({
  revision: v.string(),
  savedAt: v.number(),
  createdAt: v.optional(v.number(), 0),
  paused: v.boolean(),
  table: v.unknown(),
  now: v.optional(v.unknown()),
  /** For each ball of `now`, its index among the balls of `table`, or -1. */
  matches: indexes,
  scatter: v.optional(v.unknown()),
  /** Which balls are random ones. In 1.0, those after the first `listed`. */
  scattered: indexes,
  listed: v.optional(v.number()),
  puzzleDraft: v.optional(v.unknown()),
  /** Set if the rest is in IndexedDB. */
  large: v.optional(v.number()),
  /** In 1.0: `table` has no balls, and they are scattered again among these things. */
  origin: v.optional(v.object({ walls: v.unknown(), balls: v.unknown(), pockets: v.unknown(), area: v.unknown() })),
});

export async function readOldTable(id: string): Promise<TableDocument | undefined> {
  const head = readRecord(`table:${id}`, schema, "Your table");
  if (!head) return undefined;
  const record = head.large ? { ...head, ...(await readLarge(id)) } : head;
  const { scatter } = checkTable({ scatter: record.scatter });
  const stored = checkFullTable(record.table);
  const start = record.origin && scatter ? withScatteredBalls(stored, record.origin, scatter) : stored;
  const now = record.now === undefined ? undefined : checkFullTable(record.now);

  for (const [i, item] of listedIn(start).entries()) item.id = i + 1;
  if (now) copyIds(start, now, record.matches ?? guessMatches(start.balls, now.balls));
  for (const i of record.scattered ?? [...start.balls.keys()].slice(record.listed ?? Infinity)) {
    if (start.balls[i]) start.balls[i].components = { ...start.balls[i].components, Scattered: {} };
  }
  const run = { ...runFrom({ ...start, scatter: scatter && { ...scatter, count: 0 } }), draft: record.puzzleDraft };
  const resumed = now && { ...run, resumed: { table: now, applied: 0 }, end: now.stats.ticks };
  await loadGamesOf(start);
  const timeline = timelineOf(resumed && !start.replay ? { run: resumed } : { run, now });
  timeline.isEdited = !id.startsWith("given-");
  const { revision, savedAt, createdAt, paused } = head;
  return { ...contentsOf(timeline, paused), id, revision, savedAt, createdAt };
}

/** Call it once the table is safe in its new place, or to delete it. */
export async function removeOldTable(id: string): Promise<void> {
  const isLarge = removeRecord(`table:${id}`)?.includes('"large":');
  if (isLarge) await withOldDatabase((database) => database.delete("tables", id));
}

function copyIds(start: Table, now: Table, matches: number[]): void {
  for (const list of [...KIND_NAMES.map((kind) => KINDS[kind].list), "entities"] as const) {
    const [from, to]: Listed[][] = [start[list] ?? [], now[list] ?? []];
    let previous = 0;
    for (const [i, item] of to.entries()) {
      const id = from[list === "balls" ? matches[i] : i]?.id ?? 0;
      // Ids set table order, which must not change. So from the first id that is out of order, the rest get new ones.
      if (id <= previous) break;
      previous = item.id = id;
    }
  }
}

/** 1.0 stored no matches. Balls only vanish and never change order, so each is the next one in `start` like it. */
function guessMatches(start: Ball[], now: Ball[]): number[] {
  let at = 0;
  return now.map(({ r, color }) => {
    while (at < start.length && (start[at].r !== r || start[at].color !== color)) at++;
    return at++;
  });
}

function withScatteredBalls(table: Table, { area, ...contents }: Record<string, unknown>, scatter: Scatter): Table {
  const before = checkTable(contents);
  const balls = [...before.balls, ...scatterBalls(takenBoxes(before), scatter, checkTable({ walls: [area] }).walls[0])];
  const world = buildWorld({ ...table, balls }, []);
  const old = new Set(before.walls.map((wall) => JSON.stringify(wall)));
  for (const wall of wallsOf(world).filter((_, i) => !old.has(JSON.stringify(table.walls[i])))) {
    moveToFreeSpots(world, ballsUnder(world, wall), areaOf(world).inside);
  }
  return snapshot(world);
}

interface PackedTable {
  layout: Table;
  /** Seven numbers a ball. */
  balls: Float64Array;
  components?: [number, Ball["components"]][];
}

async function withOldDatabase<T>(use: (database: Awaited<ReturnType<typeof openDB>>) => Promise<T>): Promise<T> {
  try {
    const database = await openDB("carom", 1, { upgrade: (empty) => void empty.createObjectStore("tables") });
    return await use(database).finally(() => database.close());
  } catch (error) {
    throw new Refusal(storageFault(error));
  }
}

async function readLarge(id: string): Promise<{ table: Table; now?: Table }> {
  const body: { table: PackedTable; now?: PackedTable } | undefined = await withOldDatabase((old) =>
    old.get("tables", id),
  );
  if (!body) throw new Refusal("That table is no longer in this browser's storage.");
  return { ...body, table: unpack(body.table), now: body.now && unpack(body.now) };
}

function unpack({ layout, balls: numbers, components = [] }: PackedTable): Table {
  const balls = Array.from({ length: numbers.length / 7 }, (_, i): Ball => {
    const [x, y, vx, vy, r, mass, color] = numbers.subarray(7 * i, 7 * i + 7);
    return { x, y, vx, vy, r, mass, color: color < 0 ? undefined : colorText(color) };
  });
  for (const [i, own] of components) balls[i].components = own;
  return { ...layout, balls };
}
