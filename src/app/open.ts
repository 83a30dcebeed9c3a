// The ways to open a table. Each builds the new game in full first, so a failure leaves the open one as it is.
import { createGame, type Game, modeOf } from "../game/game.ts";
import { parkGhost } from "../game/ghostOnPath.ts";
import { solutionWarning } from "../game/puzzle.ts";
import { emptyTable } from "../game/setup.ts";
import { fittedCamera } from "../render/camera.ts";
import { checkTable } from "../table/check.ts";
import { excerpt, TableError } from "../table/error.ts";
import { decodeLink } from "../table/link.ts";
import { overlapWarning } from "../table/overlaps.ts";
import { checkSize, parseTable, readText } from "../table/parse.ts";
import type { Table } from "../table/schema.ts";
import { addressedTable, hasFlag, setAddress, tabsOwnTable, withOptions } from "./address.ts";
import { type App, act, type Source } from "./app.ts";
import { saveOnLeaving } from "./autosave.ts";
import { builtInTable } from "./catalog.ts";
import { loadOwnTable } from "./storage/ownTables.ts";
import { readPreferences, setPreferences } from "./storage/preferences.ts";
import { savedAttempt } from "./storage/progress.ts";
import { closeDialogs, showSection } from "./ui/dom.ts";
import { announce } from "./ui/message.ts";
import { createWatch } from "./watch.ts";

function show(app: App, game: Game, source: Source): void {
  closeDialogs();
  announce(`Opened ${game.world.settings.name ?? "the table"}.`, "unseen");
  act(app, () => saveOnLeaving(app));
  // The page's `paused` flag holds for whatever is opened on it.
  game.running &&= !hasFlag("paused");
  if (modeOf(game) === "puzzle") parkGhost(game);
  const watches = [createWatch(), createWatch()];
  Object.assign(app, {
    game,
    source,
    watches,
    savedWork: 0,
    triedWork: 0,
    camera: fittedCamera(),
    tool: "wall",
    pace: 1,
    draft: undefined,
  });
  app.timings.clear();
}

/** Opens a table from outside, and warns of what is odd about it. */
function showGiven(app: App, table: Table): void {
  const game = createGame(table);
  const warning = solutionWarning(table, game.area) ?? overlapWarning(table);
  show(app, game, {});
  if (warning) announce(`Opened, but ${warning}.`, "problem");
}

function showBuiltIn(app: App, name: string, adjust: (table: Table) => Table = (table) => table): void {
  const table = builtInTable(name);
  const game = createGame(adjust(table));
  const source = { builtIn: { name, rules: table.rules, mode: modeOf(game) } };
  show(app, game, source);
  if (!table.puzzle) return;
  act(app, () => {
    const walls = [...table.walls, ...checkTable({ walls: savedAttempt(name) }).walls];
    const attempt = { ...adjust(table), walls, puzzle: game.world.settings.puzzle };
    if (walls.length > table.walls.length && !solutionWarning(attempt, game.area))
      show(app, createGame(attempt), source);
  });
}

/** Names the thing that could not be opened. */
async function explained(what: string, open: () => Promise<void> | void): Promise<void> {
  try {
    await open();
  } catch (error) {
    throw error instanceof TableError ? new TableError(`Cannot open ${what}: ${error.message}.`) : error;
  }
}

export function openBuiltIn(app: App, name: string): void {
  showBuiltIn(app, name);
  setAddress(app.source);
}

export function openText(app: App, text: string, fallbackName?: string): void {
  const table = parseTable(text);
  showGiven(app, { ...table, name: table.name ?? fallbackName });
  setAddress(app.source);
}

export const openFile = (app: App, file: File): Promise<void> =>
  explained(excerpt(file.name), async () => {
    checkSize(file.size);
    const text = await readText(file.stream()).catch((error: unknown) => {
      throw error instanceof TableError ? error : new TableError("it is not a file that can be read");
    });
    openText(app, text, file.name.replace(/\.\w+$/, "").slice(0, 200));
  });

export const openOwn = (app: App, id: string): Promise<void> =>
  explained("your saved table", () => {
    // It may be the open one, with a later moment to keep.
    act(app, () => saveOnLeaving(app));
    const { game, saved } = loadOwnTable(id);
    show(app, game, { saved });
    setAddress(app.source);
    setPreferences({ lastTable: id });
  });

export function openEmpty(app: App, width: number, height: number): string {
  const game = createGame(emptyTable(width, height));
  game.running = false;
  show(app, game, {});
  game.work++;
  showSection("edit-section");
  return "An empty table. Drag to draw a wall, or choose Balls.";
}

export async function openAddress(app: App): Promise<void> {
  const fragment = location.hash.slice(1);
  if (fragment) return explained("the link", async () => showGiven(app, withOptions(await decodeLink(fragment))));
  const name = addressedTable();
  if (name !== undefined) return explained("this address", () => showBuiltIn(app, name, withOptions));
  const id = tabsOwnTable() ?? readPreferences().lastTable;
  if (id) await openOwn(app, id);
}
