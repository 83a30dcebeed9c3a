import { expect, test } from "vitest";
import { COMMANDS } from "../../src/app/commands.ts";

test("no two commands share a key", () => {
  const keys = Object.values(COMMANDS).flatMap(({ keys = [] }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});
