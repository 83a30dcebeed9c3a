// Saving, opening and deleting the user's own tables.
import type { Table } from "../../table/schema.ts";
import { Refusal } from "../../timeline/refusal.ts";
import type { Contents, TableDocument } from "../document.ts";
import { putRecord, transact } from "./database.ts";
import { journalKeys, readJournal, writeJournal } from "./journal.ts";
import { documentIn, headOf, recordOf } from "./record.ts";
import { removeRecord, storedKeys, takeRecord } from "./store.ts";

/** What this tab knows about one stored table. */
export interface Place {
  id: string;
  createdAt: number;
  /** The last revision known to be stored, if any, followed by those that this tab has tried to write since. */
  revisions: string[];
  /** The starting table, if all those revisions share it. A journal can then leave it out. */
  storedStart?: Table;
  journalKey: string;
  /** How many saves have been begun, and which of them is in the journal. */
  saves: number;
  journaledSave?: number;
}

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const newPlace = (id = newId()): Place => ({
  id,
  createdAt: Date.now(),
  revisions: [],
  journalKey: newId(),
  saves: 0,
});

let queue: Promise<unknown> = Promise.resolve();

/** Runs jobs one at a time, so that a table is read only after this tab's writes to it. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export interface Saving {
  /** Resolves once the write has committed, or rejects with a Refusal. If a copy was made, `place.id` is now its id. */
  landed: Promise<void>;
  /** Whether the edits would outlive the page if it closed right now. */
  isJournaled: boolean;
}

/** Without `hasWork`, the contents differ from what is stored only by the moment that they have run to. */
export function saveOwnTable(place: Place, contents: Contents, { hasWork = true, isLeaving = false } = {}): Saving {
  const follows = [...place.revisions];
  const revision = (!hasWork && follows.at(-1)) || newId();
  const document = { ...contents, id: place.id, revision, createdAt: place.createdAt, savedAt: Date.now() };
  if (!follows.includes(revision)) place.revisions.push(revision);
  if (contents.run.start !== place.storedStart) place.storedStart = undefined;
  const isJournaled = isLeaving && writeJournal(place.journalKey, document, follows, place.storedStart);
  const save = ++place.saves;
  if (isJournaled) place.journaledSave = save;

  const landed = inTurn(async () => {
    const later = place.revisions.slice(place.revisions.indexOf(revision) + 1);
    const id = await putRecord(recordOf({ ...document, id: place.id }), follows, later);
    if (id) {
      place.id = id;
      place.revisions = place.revisions.slice(place.revisions.indexOf(revision));
      if (place.revisions.length === 1) place.storedStart = contents.run.start;
    }
    // A journal that was written after this save began has more in it.
    if (place.journaledSave === undefined || place.journaledSave > save) return;
    removeRecord(`journal:${place.journalKey}`);
    place.journaledSave = undefined;
  });
  return { landed, isJournaled };
}

const oldTableIds = (): string[] => storedKeys("table:").map((key) => key.slice("table:".length));

// Few pages have an old table, so the code that reads one is loaded only then.
const readOldTable = async (id: string): Promise<TableDocument | undefined> =>
  (await import("./migration.ts")).readOldTable(id);
const removeOldTable = async (id: string): Promise<void> => (await import("./migration.ts")).removeOldTable(id);

/** A table that is waiting in localStorage to be moved into the database: a journal, or one from an older Carom. */
interface Waiting {
  document: TableDocument;
  follows: string[];
}

/** Moves the waiting tables into the database, and only then removes the originals. Returns those that failed. */
async function moveWaiting(): Promise<Waiting[]> {
  const left: Waiting[] = [];
  const move = async (read: () => Promise<Waiting | undefined>, remove: () => unknown): Promise<void> => {
    // A table that cannot be read is left where it is. Opening it reports the reason.
    const waiting = await read().catch(() => undefined);
    if (!waiting) return;
    await putRecord(recordOf(waiting.document), waiting.follows).then(remove, () => left.push(waiting));
  };
  for (const id of oldTableIds()) {
    const read = () => readOldTable(id).then((document) => document && { document, follows: [] });
    await move(read, () => removeOldTable(id));
  }
  for (const key of journalKeys())
    await move(
      () => readJournal(key),
      () => removeRecord(key),
    );
  return left.sort((a, b) => a.document.savedAt - b.document.savedAt);
}

/** Undefined if there is no such table. `hasLanded` is false if it is still waiting to enter the database. */
export const loadOwnTable = (
  id: string,
): Promise<{ document: TableDocument; place: Place; hasLanded: boolean } | undefined> =>
  inTurn(async () => {
    const waiting = (await moveWaiting()).findLast(({ document }) => document.id === id);
    const record = waiting ? undefined : await transact((store) => store.get(id));
    const document =
      waiting?.document ?? (record ? documentIn(record) : oldTableIds().includes(id) && (await readOldTable(id)));
    if (!document) return undefined;
    const revisions = [...new Set([...(waiting?.follows ?? []), document.revision])];
    const place = {
      ...newPlace(id),
      createdAt: document.createdAt,
      revisions,
      storedStart: record && document.run.start,
    };
    return { document, place, hasLanded: !waiting };
  });

export type Head = NonNullable<ReturnType<typeof headOf>>;

/** The head of each stored table, by id, or undefined for a table that cannot be read. */
export const listHeads = (): Promise<Map<string, Head | undefined>> =>
  inTurn(async () => {
    const waiting = await moveWaiting();
    const records = await transact((store) => store.getAll()).catch((error: unknown) => {
      if (waiting.length === 0) throw error;
      return [];
    });
    return new Map<string, Head | undefined>([
      ...oldTableIds().map((id) => [id, undefined] as const),
      ...records.map((record) => [record.id, headOf(record)] as const),
      ...waiting.map(({ document }) => [document.id, document] as const),
    ]);
  });

/** Returns a function that undoes the deletion. */
export const deleteOwnTable = (id: string): Promise<() => Promise<unknown>> =>
  inTurn(async () => {
    if ((await moveWaiting()).some(({ document }) => document.id === id)) {
      throw new Refusal("Browser storage is full or blocked, so that table cannot be deleted now.");
    }
    const record = await transact(async (store) => {
      const old = await store.get(id);
      await store.delete(id);
      return old;
    });
    return record ? () => inTurn(() => transact((store) => store.put(record))) : takeRecord(`table:${id}`);
  });
