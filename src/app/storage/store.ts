// localStorage, for the small records. Each has a key of its own and carries a version.
import * as v from "valibot";
import { Refusal } from "../../timeline/refusal.ts";
import { isEmbedded } from "../flags.ts";

const PREFIX = "carom:";
const VERSION = 1;

class NewerRecord extends Refusal {}

export function storageFault(error: unknown): string {
  const state = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
  return `Browser storage is ${state}, so your work is not being saved. Download the table to keep it.`;
}

/** An embedded table is the same for everyone, so it neither reads nor writes. */
const NO_STORAGE = { getItem: () => null, setItem() {}, removeItem() {} };

function withStorage<T>(use: (storage: Pick<Storage, keyof typeof NO_STORAGE>) => T): T {
  try {
    return use(isEmbedded() ? NO_STORAGE : localStorage);
  } catch (error) {
    throw new Refusal(storageFault(error));
  }
}

/** The keys that start with `prefix`, or none if storage is blocked. */
export function storedKeys(prefix: string): string[] {
  try {
    const keys = withStorage((storage) => Object.keys(storage));
    return keys.filter((key) => key.startsWith(PREFIX + prefix)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** `what` names the record in a message. A damaged record is reported and left as it is. */
export function readRecord<T>(key: string, schema: v.GenericSchema<unknown, T>, what: string): T | undefined {
  const text = withStorage((storage) => storage.getItem(PREFIX + key));
  if (text === null) return undefined;
  const versioned = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), text);
  if (versioned.success && versioned.output.version > VERSION) {
    throw new NewerRecord(`${what} in this browser's storage is from a newer Carom.`);
  }
  const record = v.safeParse(schema, versioned.output);
  if (!versioned.success || !record.success) throw new Refusal(`${what} in this browser's storage is damaged.`);
  return record.output;
}

/** Like `readRecord`, but a record that cannot be read counts as missing. */
export function peekRecord<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return readRecord(key, schema, "");
  } catch {
    return undefined;
  }
}

export function writeRecord(key: string, record: object): void {
  const text = JSON.stringify({ version: VERSION, ...record });
  withStorage((storage) => storage.setItem(PREFIX + key, text));
}

/** Reads just before it writes, so another tab's change is kept. It replaces a damaged record, but not a newer one. */
export function updateRecord<T extends object>(
  key: string,
  schema: v.GenericSchema<unknown, T>,
  change: (old: Partial<T>) => T,
): void {
  let old: T | undefined;
  try {
    old = readRecord(key, schema, "A record");
  } catch (error) {
    if (error instanceof NewerRecord) throw error;
  }
  writeRecord(key, change(old ?? {}));
}

/** Returns the removed record's text, whether or not it is valid. */
export const removeRecord = (key: string): string | null =>
  withStorage((storage) => {
    const text = storage.getItem(PREFIX + key);
    storage.removeItem(PREFIX + key);
    return text;
  });

/** Removes a record, and returns the function that puts it back. */
export function takeRecord(key: string): () => Promise<void> {
  const text = removeRecord(key);
  return async () => void (text !== null && withStorage((storage) => storage.setItem(PREFIX + key, text)));
}
