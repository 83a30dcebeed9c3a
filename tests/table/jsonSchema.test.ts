import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { SECTIONS } from "../../src/builtIn.ts";
import { tableSchema } from "../../src/table/schema.ts";

// `npm run schema` writes the file anew.
test("the shipped JSON Schema is the validator's", async () => {
  // JSON Schema cannot compare two fields, as in "right must be greater than left".
  const schema = toJsonSchema(tableSchema(SECTIONS), {
    typeMode: "output",
    ignoreActions: ["check", "finite", "transform", "trim"],
  });
  const file = `${JSON.stringify({ title: "Carom table, version 2", ...schema }, null, 2)}\n`;
  await expect(file).toMatchFileSnapshot("../../assets/table.schema.json");
});
