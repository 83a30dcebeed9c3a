import { expect, test } from "vitest";
import { COMMANDS } from "../../src/app/commands.ts";

test("no two commands share a key, but that a game is paused by two of the editor's", () => {
  const keys = Object.values(COMMANDS).flatMap(({ keys = [] }) => keys);
  expect(keys.filter((key, i) => keys.indexOf(key) < i)).toEqual(COMMANDS.pause.keys);
});
