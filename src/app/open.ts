// The ways to open a table. Each builds the new timeline in full first, so a failure leaves the open one as it is.

import { extensionsOf, parseTable, resolveName } from "../builtIn.ts";
import { excerpt, TableError } from "../table/error.ts";
import { fingerprint } from "../table/fingerprint.ts";
import { decodeLink } from "../table/link.ts";
import { checkSize, readText } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { emptyTable } from "../table/templates.ts";
import { overlapWarning, speedWarning } from "../table/warnings.ts";
import { Refusal } from "../timeline/refusal.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { labelled } from "../tools/common/fields.ts";
import { byId } from "../view/dom.ts";
import { freshFor, worldIn } from "../view/view.ts";
import { addressedSeed, addressedTable, hasScatterOptions, setAddress, thisVisit, withOptions } from "./address.ts";
import { type App, act, gameOf, isLive, makeRoomForGame, type Source, updateModes, waits } from "./app.ts";
import { save, saveOnLeaving, saveStatus } from "./autosave.ts";
import { builtInTable, loadBuiltIn, OPENS_WITH_NUMBERS } from "./catalog.ts";
import { timelineFor, timelineOf } from "./document.ts";
import { fetchTable, isPath } from "./fetchTable.ts";
import { hasFlag, isEmbedded, linkInAddress, options, SECTION_FLAGS } from "./flags.ts";
import { gameOn } from "./modes.ts";
import { loadGamesOf } from "./play/code.ts";
import { loadOwnTable } from "./storage/ownTables.ts";
import { readPreferences, rememberLastTable } from "./storage/preferences.ts";
import { savedProgress } from "./storage/progress.ts";
import { announce } from "./ui/message.ts";
import { showPanel } from "./ui/panel.ts";
import { setPresenting } from "./ui/presenter.ts";
import { offerReadout } from "./ui/readout.ts";
import { closeDialogs, sectionFor, showSection } from "./ui/sections.ts";
import { confirmLeaving } from "./ui/unsaved.ts";

/** A table that is ready to be shown. */
interface Opening {
  timeline: Timeline;
  source?: Partial<Source>;
  paused?: boolean;
  warning?: string;
}

function show(app: App, { timeline, source, paused, warning }: Opening): void {
  const { view } = app;
  closeDialogs();
  // The control that opened the table gives up the focus, so that keys go to the table.
  (document.activeElement as HTMLElement | null)?.blur();
  Object.assign(view, freshFor(timeline));
  view.clock.speed = 1;
  app.source = {
    savedChanges: 0,
    ...source,
    game: gameOf(app),
    openedWith: timeline.run.log.at(-1),
    builtInAt: new WeakMap(),
  };
  // The list of games shows only with the lab's table or one of the user's own. In a lesson it would distract.
  byId("games").hidden = !!source?.given || (source?.builtIn?.name ?? "lab3") !== "lab3";
  app.pages.clear();
  app.timings.clear();
  updateModes(app);
  // A resumed game waits for the player, who would not be ready for it to carry on at full speed.
  const isResumed = isLive(app) && timeline.now.tick > 0;
  view.running = !paused && !waits(app) && !isResumed;
  view.isWaitingForPlayer = isResumed && !hasFlag("paused");
  showAskedSections(app);
  makeRoomForGame(app);
  if (warning) announce(`Opened, but ${warning}.`, "problem");
  else announce(`Opened ${worldIn(view).settings.name ?? "the table"}.`, "unseen");
}

function showAskedSections(app: App): void {
  const flags = SECTION_FLAGS.filter(hasFlag);
  if (flags.length === 0 && !isEmbedded() && app.source.builtIn?.name === OPENS_WITH_NUMBERS) flags.push("numbers");
  if (flags.length > 0) showPanel(app, true);
  for (const section of flags.flatMap((flag) => sectionFor(flag) ?? [])) showSection(section, true);
}

/** Saves the open table, and says whether its work is safe already. */
const isSafeToLeave = (app: App): boolean => saveOnLeaving(app) && saveStatus(app) !== "failed";

/** Waits for the write, and asks the user if it fails. */
async function mayLeave(app: App): Promise<boolean> {
  await app.source.landing;
  return saveStatus(app) !== "failed" || confirmLeaving(app);
}

/** Shows the table as a new step of the tab's history, unless the user chooses to stay with work that is unsaved. */
function go(app: App, opening: Opening, then?: () => unknown): Promise<unknown> | unknown {
  const proceed = (): unknown => {
    show(app, opening);
    setAddress(app.source, "pushState");
    return then?.();
  };
  return isSafeToLeave(app) ? proceed() : mayLeave(app).then((agrees) => (agrees ? proceed() : undefined));
}

function builtIn(app: App, asked: string, isAddressed = false): Opening {
  const [name, seed] = [resolveName(asked), isAddressed ? addressedSeed() : undefined];
  const original = builtInTable(name, seed ?? Math.floor(1e6 * Math.random()));
  const table = isAddressed ? withOptions(original) : original;
  let timeline = hasScatterOptions() ? labelled("balls", () => timelineFor(table)) : timelineFor(table);
  const game = gameOn(timeline.main.world);
  // Progress that cannot be read is reported, and the game opens afresh.
  act(app, () => {
    const saved = game?.progress?.resume(table, savedProgress(name), seed !== undefined);
    // Rules that the address names hold for the stored moment too.
    if (saved?.run.resumed && isAddressed && options().has("rules")) saved.run.resumed.table.rules = table.rules;
    if (saved) timeline = timelineOf(saved);
  });
  return { timeline, source: { builtIn: { name, asked, rules: original.rules } } };
}

/** A table from outside, with a warning of what is odd about it. */
function given(table: Table, link?: string): Opening {
  const timeline = timelineFor(table);
  const { world } = timeline.main;
  const warnings = extensionsOf(table).map((extension) => extension.warning?.(table, world));
  const warning = warnings.find(Boolean) ?? overlapWarning(table) ?? speedWarning(world, "Max speed");
  return { timeline, warning, source: { given: { link } } };
}

/**
 * A file or a link is stored under an id made from its contents, so opening it again makes no second copy, and a game
 * carries on. A replay is shown afresh. If the table under that id has been edited, the next id is tried.
 */
async function givenOrResumed(table: Table, link?: string): Promise<Opening> {
  await loadGamesOf(table);
  const opening = given(table, link);
  // The version is fixed at 1, so that the ids match those which earlier releases stored.
  const first = `given-${fingerprint(JSON.stringify({ ...table, version: 1 }))}`;
  for (let copy = 1; !isEmbedded(); copy++) {
    const id = copy === 1 ? first : `${first}-${copy}`;
    const stored = await loadOwnTable(id).catch(() => "unreadable" as const);
    if (stored === "unreadable") break;
    if (stored?.document.isEdited) continue;
    if (stored && !table.replay && gameOn(opening.timeline.main.world)) return own(id);
    // Opening a file stores it at once, and a link only once there is something to keep.
    const place = link ? undefined : stored?.place;
    return {
      ...opening,
      source: { given: { id: link && stored ? undefined : id, link }, place, savedChanges: place ? -1 : 0 },
    };
  }
  return opening;
}

/** A table on this site is fetched each time, and stored only once edited, so a corrected file reaches everyone. */
async function onSite(path: string): Promise<Opening> {
  const table = withOptions(await fetchTable(path));
  await loadGamesOf(table);
  return { ...given(table), source: { given: { path } } };
}

async function own(id: string): Promise<Opening> {
  const stored = await loadOwnTable(id);
  if (!stored) throw new Refusal("That table is no longer in this browser's storage.");
  const { document, place, hasLanded } = stored;
  await loadGamesOf(document.run.start);
  const timeline = Object.assign(timelineOf(document), { isEdited: document.isEdited });
  return { timeline, source: { place, savedChanges: hasLanded ? 0 : -1 }, paused: document.paused };
}

/** Runs `open`, and adds to any TableError the name of the thing that could not be opened. */
async function explained<T>(what: string, open: () => Promise<T> | T): Promise<T> {
  try {
    return await open();
  } catch (error) {
    throw error instanceof TableError
      ? new TableError(`Cannot open ${what}: ${error.message.replace(/\.$/, "")}.`)
      : error;
  }
}

export function openBuiltIn(app: App, name: string): unknown {
  const open = (): unknown => {
    // The table asked for may be the open one, so its progress is saved before it is read.
    saveOnLeaving(app);
    return go(app, builtIn(app, name));
  };
  return loadBuiltIn(name)?.then(open) ?? open();
}

/** For `carom.load`. A program calls that, so the user is never asked about unsaved work. */
export function loadTable(app: App, table: Table, paused: boolean): void {
  const opening = given(table);
  saveOnLeaving(app);
  show(app, { ...opening, paused });
  setAddress(app.source, "replaceState");
}

export const openFile = (app: App, file: File): Promise<unknown> =>
  explained(excerpt(file.name), async () => {
    checkSize(file.size);
    const text = await readText(file.stream()).catch((error: unknown) => {
      throw error instanceof TableError ? error : new TableError("it is not a file that can be read");
    });
    const table = parseTable(text);
    saveOnLeaving(app);
    const opening = await givenOrResumed({
      ...table,
      name: table.name ?? file.name.replace(/\.\w+$/, "").slice(0, 200),
    });
    // No address can bring a file back after a reload, so it is stored at once.
    return go(app, { ...opening, paused: hasFlag("paused") }, () => save(app, { isWanted: true }));
  });

export const openOwn = (app: App, id: string): Promise<unknown> =>
  explained("your saved table", async () => {
    // The table asked for may be the open one, so its present moment is saved before it is read.
    saveOnLeaving(app);
    return go(app, await own(id), () => rememberLastTable(id));
  });

export function openEmpty(app: App, width: number, height: number): unknown {
  return go(app, { timeline: timelineFor(emptyTable(width, height)), paused: true }, () => {
    save(app, { isWanted: true });
    showSection("edit-section");
    return "An empty table. Drag to draw a wall, or choose Balls.";
  });
}

/** Runs on loading the page, and on Back and Forward. If it fails, the open table's address is put back. */
export async function openAddress(app: App): Promise<void> {
  const isFirst = !app.view.afterFrame;
  const [fragment, name, visit, paused] = [linkInAddress(), addressedTable(), thisVisit(), hasFlag("paused")];
  const address = location.href;
  // Typing an option after the # loads no new page, but turning `embed` on or off needs one.
  if (!isFirst && isEmbedded() !== document.body.classList.contains("embed")) return location.reload();
  setPresenting(hasFlag("present"));
  app.view.debug ||= hasFlag("debug");
  try {
    const isSafe = isFirst || isSafeToLeave(app);
    // Saving may have put the open table's own address back.
    history.replaceState(visit, "", address);
    if (name && !isPath(name)) await loadBuiltIn(name);
    const id =
      visit.ownTable ??
      (visit.isHome || !isFirst || fragment || name || hasFlag("rule") ? undefined : readPreferences().lastTable);
    const opening: Opening = fragment
      ? await explained("the link", async () =>
          givenOrResumed(withOptions(parseTable(await decodeLink(fragment))), fragment),
        )
      : name !== undefined
        ? await (isPath(name)
            ? explained(excerpt(name), () => onSite(name))
            : explained("this address", () => builtIn(app, name, true)))
        : id
          ? await explained("your saved table", () => own(id))
          : { timeline: timelineFor(builtInTable("lab3")) };
    if (!isSafe && !(await mayLeave(app))) return setAddress(app.source, "pushState");
    show(app, { ...opening, paused: opening.paused || paused });
    if (isFirst && !SECTION_FLAGS.some(hasFlag)) offerReadout(app);
    if (!fragment && name === undefined) setAddress(app.source, "replaceState");
  } catch (error) {
    if (isFirst) app.view.running = !paused;
    if (isFirst) showAskedSections(app);
    setAddress(app.source, "replaceState");
    throw error;
  }
}
