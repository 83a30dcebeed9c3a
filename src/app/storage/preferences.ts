import * as v from "valibot";
import { Refusal } from "../../timeline/refusal.ts";
import { readRecord, updateRecord } from "./store.ts";

const schema = v.object({ muted: v.optional(v.boolean()), lastTable: v.optional(v.string()) });
type Preferences = v.InferOutput<typeof schema>;

export const readPreferences = (): Preferences => readRecord("preferences", schema, "The list of preferences") ?? {};

export const setPreferences = (changes: Preferences): void =>
  updateRecord("preferences", schema, (old) => ({ ...old, ...changes }));

/** The table itself is stored elsewhere, so it is no loss of work if this fails. */
export function rememberLastTable(lastTable: string | undefined): void {
  try {
    setPreferences({ lastTable });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
