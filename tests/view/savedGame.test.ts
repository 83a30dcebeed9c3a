import { afterEach, expect, test, vi } from "vitest";
import { checkTable } from "../../src/table/check.ts";
import { openGame } from "../../src/view/savedGame.ts";
import { ball } from "../helpers.ts";
import { playTicks } from "../timeline/driver.ts";

afterEach(() => vi.unstubAllGlobals());

test("however often the table changes, the game that was saved with each is kept", () => {
  const stored = new Map();
  vi.stubGlobal("localStorage", { getItem: (key) => stored.get(key) ?? null, setItem: stored.set.bind(stored) });
  const openWith = (x) => openGame(checkTable({ balls: [ball(x, 0, 1)] }), [], "game", undefined);
  const versions = Array.from({ length: 12 }, (_, i) => i + 1);
  for (const version of versions) {
    const game = openWith(version);
    playTicks(game.timeline, version);
    game.save(false);
  }
  expect(versions.map((version) => openWith(version).timeline.now.tick)).toEqual(versions);
});
