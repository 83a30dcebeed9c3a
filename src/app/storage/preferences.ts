import * as v from "valibot";
import { readRecord, updateRecord } from "./store.ts";

const schema = v.object({ muted: v.optional(v.boolean()), lastTable: v.optional(v.string()) });
type Preferences = v.InferOutput<typeof schema>;

export const readPreferences = (): Preferences => readRecord("preferences", schema, "The list of preferences") ?? {};

export const setPreferences = (changes: Preferences): void =>
  updateRecord("preferences", schema, (old) => ({ ...old, ...changes }));
