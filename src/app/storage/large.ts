// IndexedDB, for tables that localStorage has no room for.
import { Refusal } from "../../timeline/refusal.ts";
import { storageFault } from "./store.ts";

const STORE = "tables";

let database: Promise<IDBDatabase> | undefined;
let opened: IDBDatabase | undefined;

/** Call it ahead of a write that must begin while the page is closing. */
export function openDatabase(): Promise<IDBDatabase> {
  database ??= new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("carom", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => {
      opened = request.result;
      resolve(opened);
    };
    request.onerror = () => reject(request.error);
  });
  return database;
}

async function transact<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  try {
    const transaction = (opened ?? (await openDatabase())).transaction(STORE, "readwrite");
    const request = use(transaction.objectStore(STORE));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request.result;
  } catch (error) {
    throw new Refusal(storageFault(error));
  }
}

export const readLarge = (id: string): Promise<unknown> => transact((store) => store.get(id));
export const writeLarge = (id: string, value: object): Promise<unknown> => transact((store) => store.put(value, id));
export const removeLarge = (id: string): Promise<unknown> => transact((store) => store.delete(id));
