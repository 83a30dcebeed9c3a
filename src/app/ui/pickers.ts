// The dialogs that list the tables and the puzzles.

import { setAddress } from "../address.ts";
import { type App, act } from "../app.ts";
import { CHAPTERS, PUZZLES, puzzlesOf, TABLES, titleOf } from "../catalog.ts";
import { openBuiltIn, openEmpty, openOwn } from "../open.ts";
import { deleteOwnTable, type Listing, listOwnTables } from "../storage/ownTables.ts";
import { readPreferences, setPreferences } from "../storage/preferences.ts";
import { bestScore } from "../storage/progress.ts";
import { byId, closeDialogs, make, note, onSubmit, plural, setText } from "./dom.ts";

/** The dialog closes first, or it would hide a message about the choice. */
function choose(app: App, open: () => unknown): void {
  closeDialogs();
  act(app, open);
}

function card(app: App, title: string, detail: string, open: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: () => choose(app, open) }, title, note(detail));
}

export function showTables(app: App): void {
  const cards = Object.entries(TABLES).map(([name, line]) => {
    const best = bestScore(name);
    return card(app, titleOf(name), best === undefined ? line : `Best: ${plural(best, "shot")}`, () =>
      openBuiltIn(app, name),
    );
  });
  byId("built-in-tables").replaceChildren(...cards);
  showOwnTables(app);
  onSubmit("new-form", (number) => choose(app, () => openEmpty(app, number("width"), number("height"))));
  byId<HTMLDialogElement>("tables").showModal();
  cards[0].focus();
}

function showOwnTables(app: App): void {
  const list = byId("own-tables");
  const say = (text: string): void => list.replaceChildren(make("li", { className: "note" }, text));
  try {
    const tables = listOwnTables();
    if (tables.length === 0) say("Change any table, and it is kept here.");
    else list.replaceChildren(...tables.map((table) => ownRow(app, table)));
  } catch (error) {
    say((error as Error).message);
  }
}

function ownRow(app: App, { id, name, savedAt }: Listing): HTMLElement {
  const remove = make("button", { type: "button", ariaLabel: `Delete ${name}` }, "Delete");
  remove.onclick = () => {
    // A deletion cannot be undone, so it takes a second press.
    if (remove.textContent === "Delete")
      return void Object.assign(remove, { textContent: "Really?", ariaLabel: `Really? Delete ${name}` });
    act(app, () => {
      deleteOwnTable(id);
      if (app.source.saved?.id === id) {
        app.source = {};
        setAddress(app.source);
      }
      if (readPreferences().lastTable === id) setPreferences({ lastTable: undefined });
    });
    showOwnTables(app);
    byId("new-form").querySelector("input")?.focus();
  };
  const detail = savedAt ? new Date(savedAt).toLocaleString() : "Damaged, or from a newer Carom";
  return make(
    "li",
    {},
    card(app, name, detail, () => openOwn(app, id), "own"),
    remove,
  );
}

export function showPuzzles(app: App): void {
  const scores = new Map(PUZZLES.map((name) => [name, bestScore(name)]));
  const puzzleCard = (name: string): HTMLElement => {
    const best = scores.get(name);
    const detail = best === undefined ? "Not solved" : `✓ with ${plural(best, "wall")}`;
    return card(app, titleOf(name), detail, () => openBuiltIn(app, name), best === undefined ? "" : "solved");
  };
  const chapters = CHAPTERS.flatMap(({ prefix, title, idea }, i) => [
    make("h3", {}, `${i + 1}. ${title}`, note(idea)),
    make("div", { className: "cards" }, ...puzzlesOf(prefix).map(puzzleCard)),
  ]);
  byId("chapters").replaceChildren(...chapters);
  setText(
    "puzzles-title",
    `Puzzles: ${[...scores.values()].filter((best) => best !== undefined).length} of ${PUZZLES.length} solved`,
  );
  byId<HTMLDialogElement>("puzzles").showModal();
  byId("chapters").querySelector<HTMLElement>("button:not(.solved)")?.focus();
}
