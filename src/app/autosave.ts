import { editAhead, modeOf } from "../game/game.ts";
import { playerWalls } from "../game/puzzle.ts";
import { layoutOf } from "../table/simulation.ts";
import { setAddress } from "./address.ts";
import type { App } from "./app.ts";
import { isUpToDate, saveOwnTable } from "./storage/ownTables.ts";
import { setPreferences } from "./storage/preferences.ts";
import { saveAttempt } from "./storage/progress.ts";

/** Each edit gets one try, so that failing storage is reported once an edit, not once a frame. */
export function saveWork(app: App): string | undefined {
  app.triedWork = app.game.work;
  const message = save(app);
  app.savedWork = app.game.work;
  app.game.hasDroppedEdits = false;
  return message;
}

function save({ game, source }: App): string | undefined {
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
  // After a rewind past an edit, the present may lack some of the work.
  else if (source.saved && isUpToDate(source.saved) && !editAhead(game) && !game.hasDroppedEdits) {
    source.saved = saveOwnTable(game, source.saved, source.saved.revision);
  }
}
