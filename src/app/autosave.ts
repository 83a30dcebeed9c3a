// Edits are saved as they are made. The moment that a table has run to is saved when it stops, and on leaving it.

import { ballsOf } from "../sim/queries.ts";
import { editsAhead } from "../timeline/edit.ts";
import { Refusal } from "../timeline/refusal.ts";
import { momentKey } from "../timeline/timeline.ts";
import { commitTyping } from "../tools/common/fields.ts";
import { byId, setText } from "../view/dom.ts";
import { rewindTo } from "../view/loop.ts";
import { isBusy, worldIn } from "../view/view.ts";
import { setAddress } from "./address.ts";
import { type App, gameOf, type Source } from "./app.ts";
import { contentsOf, isAtStart } from "./document.ts";
import { isEmbedded } from "./flags.ts";
import { newPlace, type Place, saveOwnTable } from "./storage/ownTables.ts";
import { rememberLastTable } from "./storage/preferences.ts";
import { saveProgress } from "./storage/progress.ts";
import { announce } from "./ui/message.ts";

/** Reading more balls than this out of the world takes long enough to notice, so it waits for a lull. */
const SAVED_AT_ONCE = 20_000;
const LULL_MS = 700;

let timer: number | undefined;

const momentOf = ({ view }: App): string => `${momentKey(view.timeline)} ${view.timeline.changes} ${view.running}`;

/** Whether there are unsaved changes. A trial, such as switching the rules, counts only on a stored table or a game. */
const hasWork = ({ source, view: { timeline } }: App): boolean =>
  source.savedChanges !== timeline.changes && (timeline.isEdited || !!source.place || !!source.game);

/** Undefined while the table is not one of the user's own, and no save has failed. */
export function saveStatus(app: App): "saved" | "saving" | "failed" | undefined {
  if (!hasWork(app)) return app.source.place && "saved";
  return app.source.hasFailed ? "failed" : app.source.place && "saving";
}

export function showSaveStatus(app: App): void {
  const status = saveStatus(app);
  setText("saved", status === "saved" ? "Saved" : status === "saving" ? "Saving…" : "");
  byId("unsaved").hidden = status !== "failed";
}

/** Call it after each frame. Each change gets one try, so that failing storage is reported once, not once a frame. */
export function autosave(app: App): void {
  if (isEmbedded()) return;
  const { source, view } = app;
  followUndo(app);
  const hasNewWork = hasWork(app) && source.tried?.changes !== view.timeline.changes;
  const isQuick = isAtStart(view.timeline) || ballsOf.count(worldIn(view)) <= SAVED_AT_ONCE;
  if (hasNewWork && isQuick) save(app);
  else if (hasNewWork || (!isBusy(view) && source.tried?.moment !== momentOf(app))) {
    // The address must lead to the table from its first change on.
    if (hasNewWork && !playedBuiltIn(app)) placeOf(app);
    if (hasNewWork && timer && view.running) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      timer = undefined;
      if (app.source === source && (hasNewWork || !isBusy(view))) save(app);
    }, LULL_MS);
  }
}

/** Editing a built-in game turns it into a copy. Undoing that makes it the built-in game again, whose wins count. */
function followUndo(app: App): void {
  const { source, view } = app;
  const { run } = view.timeline;
  if (!isGame(app)) return;
  const builtIn = source.builtIn ?? source.builtInAt?.get(run);
  source.builtInAt?.set(run, builtIn);
  if (builtIn === source.builtIn) return;
  Object.assign(source, { builtIn, place: undefined });
  setAddress(source, "replaceState");
}

/** Saves a game before rewinding it, because a rewound game is not saved and its latest moves would be lost. */
export function saveAndRewind(app: App, tick: number): void {
  if (app.source.game && app.source.tried?.moment !== momentOf(app)) save(app);
  rewindTo(app.view, tick);
}

/** Returns whether the user's work is safe, even if the page closes now. */
export function saveOnLeaving(app: App): boolean {
  commitTyping();
  return save(app, { isLeaving: true });
}

/** The name of the built-in game being played, if any. It is saved as progress, not as one of the user's tables. */
const playedBuiltIn = (app: App): string | undefined => (isGame(app) ? app.source.builtIn?.name : undefined);

function placeOf({ source }: App): Place {
  if (source.place) return source.place;
  source.place = newPlace(source.given?.id);
  source.builtIn = undefined;
  source.savedChanges = -1;
  setAddress(source, "replaceState");
  return source.place;
}

/** Returns whether the work is safe already. With `isWanted`, the table is stored even if nothing has changed. */
export function save(app: App, { isWanted = false, isLeaving = false } = {}): boolean {
  if (isEmbedded()) return true;
  const { source, view } = app;
  const { timeline } = view;
  if (isWanted) placeOf(app);
  const [{ changes }, isWork] = [timeline, hasWork(app)];
  const isNewMoment = source.landedMoment !== momentOf(app);
  source.tried = { changes, moment: momentOf(app) };
  const succeed = (moment: string): void => {
    Object.assign(source, { hasFailed: false, savedChanges: changes, landedMoment: moment });
    showSaveStatus(app);
  };
  const fail = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    if (isWork) announce(error.message, "problem");
    source.hasFailed = true;
    showSaveStatus(app);
  };

  const name = playedBuiltIn(app);
  if (name) {
    try {
      const isPlayed = isWork || timeline.revision > 0 || timeline.run.log.length > 0;
      const progress = isPlayed && isNewMoment && source.game?.progress?.save(timeline);
      if (progress) saveProgress(name, progress);
      succeed(momentOf(app));
    } catch (error) {
      fail(error);
    }
    return !hasWork(app);
  }
  if (!isWork && !(isNewMoment && isMomentWanted(app))) return true;

  const place = placeOf(app);
  const { id } = place;
  const contents =
    (isRewoundGame(app) && source.contents) || contentsOf(timeline, !view.running, gameOf(app)?.opensAtStart);
  source.contents = contents;
  const moment = momentOf(app);
  const { landed, isJournaled } = saveOwnTable(place, contents, { hasWork: isWork, isLeaving });
  if (app.source === source) rememberLastTable(id);
  source.landing = landed.then(() => {
    succeed(moment);
    if (isWork) askToKeepStorage();
    if (place.id !== id) followCopy(app, source);
  }, fail);
  return isJournaled || !isWork;
}

const isGame = (app: App): boolean => !!app.source.game && app.source.game === gameOf(app);

/** Saving a rewound game would lose moves, so storage keeps the later moment. */
function isRewoundGame(app: App): boolean {
  const { timeline } = app.view;
  return isGame(app) && (editsAhead(timeline) > 0 || timeline.now.tick < timeline.run.end);
}

/** Whether to save the present moment though nothing was edited: for a stored table, or a game that has been played. */
function isMomentWanted(app: App): boolean {
  const { source, view } = app;
  const last = view.timeline.run.log.at(-1);
  return !isRewoundGame(app) && (!!source.place || (isGame(app) && !!last && last !== source.openedWith));
}

function followCopy(app: App, source: Source): void {
  announce("Another tab has changed this table, so yours is saved as a copy.");
  if (app.source !== source) return;
  setAddress(source, "replaceState");
  rememberLastTable(source.place?.id);
}

let hasAskedToKeep = false;

/** Safari clears a site's storage after seven days without a visit. `navigator.storage` is absent over plain HTTP. */
function askToKeepStorage(): void {
  if (!hasAskedToKeep) void navigator.storage?.persist();
  hasAskedToKeep = true;
}
