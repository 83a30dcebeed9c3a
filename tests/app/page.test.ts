import { expect, test } from "vitest";
import { COMMANDS } from "../../src/app/commands.ts";
import { pack, unpack } from "../../src/app/storage/packed.ts";
import { checkTable } from "../../src/table/check.ts";
import { ball } from "../helpers.ts";

test("no two commands share a key", () => {
  const keys = Object.values(COMMANDS).flatMap(({ keys = [] }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});

test("a packed table keeps its balls' colours and components", () => {
  const marked = { ...ball(30, 0), mass: 2, color: "#123456", components: { Prize: { points: 5 } } };
  const table = checkTable({ balls: [{ ...ball(0, 0), mass: 1 }, marked] });
  expect(unpack(structuredClone(pack(table)))).toEqual(table);
});
