// Work is stored as it is done. The moment that a table has run to is stored when it stops, and on leaving it.

import { ballsOf } from "../sim/queries.ts";
import { editsAhead } from "../timeline/edit.ts";
import { Refusal } from "../timeline/refusal.ts";
import { momentKey } from "../timeline/timeline.ts";
import { rewindTo } from "../view/loop.ts";
import { isBusy, worldIn } from "../view/view.ts";
import { setAddress } from "./address.ts";
import { type App, gameOf } from "./app.ts";
import { isEmbedded } from "./flags.ts";
import { openDatabase } from "./storage/large.ts";
import { deleteOwnTable, isUpToDate, LARGE, newId, saveOwnTable } from "./storage/ownTables.ts";
import { setPreferences } from "./storage/preferences.ts";
import { saveProgress } from "./storage/progress.ts";
import { savedOf } from "./storage/saved.ts";
import { announce } from "./ui/message.ts";

/** Saving more balls than this takes long enough to notice, so it waits for a lull. */
const SAVED_AT_ONCE = 20_000;
const LULL_MS = 700;

let timer: number | undefined;

const momentOf = ({ view }: App): string => `${momentKey(view.timeline)} ${view.running}`;

export const isUnsaved = ({ source, view }: App): boolean =>
  !!source.hasFailed && source.savedChanges !== view.timeline.changes;

/** Call it after each frame. Each change gets one try, so that failing storage is reported once, not once a frame. */
export function autosave(app: App): void {
  if (isEmbedded()) return;
  const { source, view } = app;
  const balls = ballsOf(worldIn(view)).length;
  followUndo(app);
  const hasNewWork = (source.tried?.changes ?? 0) !== view.timeline.changes;
  if (balls > LARGE) openDatabase().catch(() => undefined);
  if (hasNewWork && balls <= SAVED_AT_ONCE) save(app);
  else if (hasNewWork || (!isBusy(view) && source.tried?.moment !== momentOf(app))) {
    if (hasNewWork && timer && view.running) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      timer = undefined;
      if (app.source === source && (hasNewWork || !isBusy(view))) save(app);
    }, LULL_MS);
  }
}

/** A built-in game becomes a copy in the editor. After an undo it is the game again, and its wins count. */
function followUndo(app: App): void {
  const { source, view } = app;
  const { run } = view.timeline;
  if (!source.game || source.game !== gameOf(app)) return;
  const builtIn = source.builtIn ?? source.builtInAt?.get(run);
  source.builtInAt?.set(run, builtIn);
  if (builtIn === source.builtIn) return;
  Object.assign(source, { builtIn, saved: undefined });
  setAddress(source, "replaceState");
}

/** A game is stored as it stood, for its later moves are only in the log. */
export function saveAndRewind(app: App, tick: number): void {
  if (app.source.game) saveOnLeaving(app);
  rewindTo(app.view, tick);
}

/** Returns whether the user's work is safe. */
export function saveOnLeaving(app: App): boolean {
  const { tried, savedChanges } = app.source;
  if (savedChanges !== app.view.timeline.changes || tried?.moment !== momentOf(app)) save(app);
  return !isUnsaved(app);
}

/** With `isWanted`, a table that has no place in storage yet gets one, though nothing has been changed. */
export function save(app: App, isWanted = false): void {
  if (isEmbedded()) return;
  const { source, view } = app;
  const { changes } = view.timeline;
  const hasWork = source.savedChanges !== changes;
  const fail = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    if (hasWork) Object.assign(source, { hasFailed: true, savedChanges: -1 });
    if (hasWork || isWanted) announce(error.message, "problem");
    view.dirty = true;
  };
  try {
    store(app, hasWork || isWanted)?.catch(fail);
    Object.assign(source, { hasFailed: false, savedChanges: changes });
  } catch (error) {
    fail(error);
  }
  source.tried = { changes, moment: momentOf(app) };
}

function store(app: App, hasWork: boolean): Promise<unknown> | undefined {
  const { source, view } = app;
  const { timeline } = view;
  const game = source.game === gameOf(app) ? source.game : undefined;
  if (source.builtIn && game) {
    const progress = (hasWork || timeline.revision > 0 || timeline.run.log.length > 0) && game.progress?.save(timeline);
    return progress ? void saveProgress(source.builtIn.name, progress) : undefined;
  }
  const old = source.saved;
  const isOurs = old && isUpToDate(old);
  const { log, end } = timeline.run;
  const isFirstPlayed = game && !old && log.length > 0 && log.at(-1) !== source.openedWith;
  const hasMoreAhead = editsAhead(timeline) > 0 || (game && timeline.now.tick < end);
  // A mere moment replaces neither another tab's work, nor a later moment that has more of ours.
  if (!hasWork && (!(isOurs || isFirstPlayed) || hasMoreAhead)) return undefined;

  // A file or a link keeps one place for as long as it is only played, so opening it again makes no second copy.
  const givenId = game || timeline.changes === 0 ? source.given?.id : undefined;
  const leavesGiven = old && old.id === source.given?.id && !givenId;
  const id = isOurs && !leavesGiven ? old.id : (!old && givenId) || newId();
  const place = { id, revision: hasWork || !old ? newId() : old.revision };
  const writing = saveOwnTable(place, savedOf(timeline), !view.running);
  source.saved = place;
  source.builtIn = undefined;
  if (id === old?.id) return writing;

  setAddress(source, "replaceState");
  setPreferences({ lastTable: id });
  if (old && !isOurs && !leavesGiven) announce("Another tab has changed this table, so yours is saved as a copy.");
  return Promise.all([writing, leavesGiven && isOurs && deleteOwnTable(old.id)]);
}
