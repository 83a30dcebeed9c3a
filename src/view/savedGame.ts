// `mount`'s `storageKey`: a game that carries on from localStorage, and its best score.
import type { Plugin } from "../sim/world.ts";
import { fingerprint } from "../table/fingerprint.ts";
import { readTable } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { sectionsOf } from "../table/section.ts";
import { snapshot } from "../table/snapshot.ts";
import { runFrom } from "../timeline/run.ts";
import { createTimeline, settle, type Timeline } from "../timeline/timeline.ts";
import { type GameHost, isPractice } from "./game.ts";

export interface SavedGame {
  timeline: Timeline;
  /** Why a saved game was not opened, for the player. */
  notice?: string;
  wasPaused?: boolean;
  save(isPaused: boolean): void;
}

/**
 * Resumes the saved game, or starts a new one. A save that cannot be read, or that was made from another table, is left
 * as it is, and the new game takes the next key.
 */
export function openGame(
  start: Table,
  plugins: Plugin[],
  storageKey: string | undefined,
  seed: number | undefined,
): SavedGame {
  const run = runFrom({ ...start, replay: undefined, seed: seed ?? start.seed });
  const fresh = createTimeline(run, plugins);
  if (storageKey === undefined) return { timeline: fresh, save() {} };

  const madeFrom = fingerprint(JSON.stringify(start));
  const gameAt = (key: string, timeline: Timeline, notice?: string): SavedGame => ({
    timeline,
    notice,
    save(isPaused) {
      settle(timeline);
      try {
        localStorage.setItem(key, JSON.stringify(snapshot(timeline.main.world)));
        localStorage.setItem(`${key}:table`, madeFrom);
        localStorage.setItem(`${key}:paused`, String(isPaused));
        localStorage.setItem(`${key}:practice`, String(isPractice(timeline)));
      } catch (error) {
        console.warn(`Carom could not save the game as "${key}":`, error);
      }
    },
  });

  let notice: string | undefined;
  for (let count = 1; ; count++) {
    const key = count === 1 ? storageKey : `${storageKey}:${count}`;
    let saved: string | null = null;
    try {
      saved = localStorage.getItem(key);
      if (saved === null) return gameAt(key, fresh, notice);
      if ((localStorage.getItem(`${key}:table`) ?? madeFrom) === madeFrom) {
        const table = readTable(saved, sectionsOf(plugins));
        const resumed = {
          ...run,
          log: [],
          resumed: { table, applied: 0 },
          end: table.stats.ticks,
          wasRewound: localStorage.getItem(`${key}:practice`) === "true",
        };
        const wasPaused = localStorage.getItem(`${key}:paused`) === "true";
        return { ...gameAt(key, createTimeline(resumed, plugins)), wasPaused };
      }
      notice = "The table has changed since your game was saved, so this is a new game. The old one is kept.";
    } catch (error) {
      if (saved === null) return gameAt(key, fresh, "Browser storage is blocked, so this game is not saved.");
      notice = `Your saved game could not be opened, so this is a new one. The old one is kept. (${(error as Error).message})`;
    }
  }
}

/** Without a key, or where storage is blocked, the best score lasts as long as the page. */
export function recordsUnder(storageKey?: string): GameHost["records"] {
  let best: number | undefined;
  const withStorage = (use: (key: string) => void): void => {
    try {
      if (storageKey !== undefined) use(`${storageKey}:best`);
    } catch {
      // `openGame` has already told the player that storage is blocked.
    }
  };
  const read = (key: string): void => {
    const stored = Number(localStorage.getItem(key) ?? Number.NaN);
    if (Number.isFinite(stored)) best = stored;
  };
  withStorage(read);
  return {
    best: () => best,
    keep(score, better) {
      // Another tab may have done better meanwhile.
      withStorage(read);
      best = better(best ?? score, score);
      withStorage((key) => localStorage.setItem(key, String(best)));
    },
  };
}
