// A closing page cannot wait for IndexedDB. So it leaves what is not yet saved in localStorage, which is written at
// once, and the next page moves that into the database.
import * as v from "valibot";
import { SECTIONS } from "../../builtIn.ts";
import { listedIn } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { restarted } from "../../timeline/run.ts";
import type { TableDocument } from "../document.ts";
import { transact } from "./database.ts";
import { documentIn, RECORD_VERSION } from "./record.ts";
import { readRecord, storedKeys, writeRecord } from "./store.ts";

/** localStorage holds about 5 MB in all, and a ball takes up to 200 bytes of it. */
const MOST_LISTED = 12_000;

const fits = (table?: Table): boolean => !table || listedIn(table).length <= MOST_LISTED;

const schema = v.object({
  follows: v.array(v.string()),
  record: v.looseObject({ id: v.string(), run: v.looseObject({}) }),
});

/**
 * Returns whether the edits are safe. If room is short, the present moment is left out, and the table will open as
 * after Restart. A large start is left out too, if it is the `storedStart` that the database already has.
 */
export function writeJournal(key: string, document: TableDocument, follows: string[], storedStart?: Table): boolean {
  const write = ({ run, ...head }: TableDocument): boolean => {
    const start = fits(run.start) ? run.start : undefined;
    if (!(start || run.start === storedStart) || !fits(run.resumed?.table) || !fits(head.now)) return false;
    try {
      writeRecord(`journal:${key}`, { follows, record: { version: RECORD_VERSION, ...head, run: { ...run, start } } });
      return true;
    } catch {
      return false;
    }
  };
  const isOnlyAMoment = follows.includes(document.revision);
  return (
    write(document) || isOnlyAMoment || write({ ...document, run: restarted(document.run, SECTIONS), now: undefined })
  );
}

export const journalKeys = (): string[] => storedKeys("journal:");

export async function readJournal(key: string): Promise<{ document: TableDocument; follows: string[] } | undefined> {
  const journal = readRecord(key, schema, "Your unsaved table");
  if (!journal) return undefined;
  const { record, follows } = journal;
  record.run.start ??= (await transact((store) => store.get(record.id)))?.run.start;
  return { document: documentIn(record), follows };
}
