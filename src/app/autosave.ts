import { modeOf } from "../game/game.ts";
import { hasEditAfter } from "../game/history.ts";
import { playerWalls } from "../game/puzzle.ts";
import { layoutOf } from "../table/simulation.ts";
import { setAddress } from "./address.ts";
import type { App } from "./app.ts";
import { isUpToDate, saveOwnTable } from "./storage/ownTables.ts";
import { setPreferences } from "./storage/preferences.ts";
import { saveAttempt } from "./storage/progress.ts";

/** Saves the user's work, if there is any since the last save. */
export function saveWork(app: App): string | undefined {
  const { game, source } = app;
  if (app.savedWork === game.work) return undefined;
  // Before the attempt, so that failing storage is reported once an edit, not once a frame.
  app.savedWork = game.work;
  if (source.builtIn && source.builtIn.mode !== "editor" && source.builtIn.mode === modeOf(game)) {
    if (modeOf(game) === "puzzle") saveAttempt(source.builtIn.name, playerWalls(layoutOf(game.world)));
    return undefined;
  }
  source.builtIn = undefined;
  const before = source.saved?.id;
  source.saved = saveOwnTable(game, source.saved);
  setPreferences({ lastTable: source.saved.id });
  if (source.saved.id === before) return undefined;
  setAddress(source);
  return before && "Another tab has changed this table, so yours is saved as a copy.";
}

/** On leaving an own table, also keeps the moment that it has run to. */
export function saveOnLeaving(app: App): void {
  const { game, source } = app;
  if (app.savedWork !== game.work) saveWork(app);
  // Rewound past an edit, the present lacks some of the work.
  else if (source.saved && isUpToDate(source.saved) && !hasEditAfter(game.history, game.world.stats.ticks)) {
    source.saved = saveOwnTable(game, source.saved, source.saved.revision);
  }
}
