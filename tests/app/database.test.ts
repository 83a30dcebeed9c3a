import { expect, test } from "vitest";
import { putRecord, transact } from "../../src/app/storage/database.ts";
import { useStorage } from "../timeline/storage.ts";

useStorage();

// A page that closes saves twice. If the first save does not land, the second, which has only a later moment, names a
// revision that was never stored.
test.each([
  ["replaces this tab's earlier revision", "first", ["second"]],
  ["leaves another tab's revision alone", "theirs", ["theirs"]],
  ["does not revive a deleted table", undefined, []],
])("a save of a later moment %s", async (_, stored, expected) => {
  if (stored) await putRecord({ id: "table", revision: stored, savedAt: 1 }, []);
  await putRecord({ id: "table", revision: "second", savedAt: 2 }, ["first", "second"]);
  expect((await transact((store) => store.getAll())).map(({ revision }) => revision)).toEqual(expected);
});
