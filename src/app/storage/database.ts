// The IndexedDB store of the user's tables: one record each, written in one transaction.
import { type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { Refusal } from "../../timeline/refusal.ts";
import type { StoredRecord } from "./record.ts";
import { storageFault } from "./store.ts";

const STORE = "tables";

type Store = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, "readwrite">;

let connection: IDBPDatabase | undefined;

async function connect(): Promise<IDBPDatabase> {
  connection ??= await openDB("carom-tables", 1, {
    upgrade: (database) => void database.createObjectStore(STORE, { keyPath: "id" }),
    // A newer Carom in another tab is waiting to upgrade the database.
    blocking: () => connection?.close(),
  });
  return connection;
}

/** Runs `use` in a transaction, and resolves once that has committed. If anything fails, nothing is written. */
export async function transact<T>(use: (store: Store) => Promise<T>): Promise<T> {
  const attempt = async (): Promise<T> => {
    const transaction = (await connect()).transaction(STORE, "readwrite");
    const [result] = await Promise.all([use(transaction.store), transaction.done]);
    return result;
  };
  return attempt()
    .catch(() => {
      // A browser may close the connection at any time, and Safari does so in a tab that has been hidden for long.
      connection?.close();
      connection = undefined;
      return attempt();
    })
    .catch((error: unknown) => {
      throw new Refusal(storageFault(error));
    });
}

/**
 * Stores the record over one of the revisions that it `follows`. If any other revision is there, another tab has
 * changed the table, and new work is stored as a copy. Returns the id used, or undefined if the record was dropped.
 */
export const putRecord = (record: StoredRecord, follows: string[], later: string[] = []): Promise<string | undefined> =>
  transact(async (store) => {
    const old: StoredRecord | undefined = await store.get(record.id);
    const isSameWork = old?.revision === record.revision;
    // A journal may already have stored one of this tab's `later` revisions, which must not be overwritten.
    if (old && (later.includes(old.revision) || (isSameWork && old.savedAt > record.savedAt))) return record.id;
    const isOurs = !old || isSameWork || follows.includes(old.revision);
    // A record with no new revision holds only a later moment, which is not worth a copy, or reviving a deleted table.
    if (follows.includes(record.revision) && !(old && isOurs)) return undefined;
    const id = isOurs ? record.id : record.revision;
    await store.put({ ...record, id, createdAt: isOurs ? record.createdAt : record.savedAt });
    return id;
  });
