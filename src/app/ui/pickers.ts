// The dialog that lists the tables.

import { checkTable } from "../../table/check.ts";
import { onSubmit } from "../../tools/common/fields.ts";
import { byId, make, note, plural, setText } from "../../view/dom.ts";
import { setAddress } from "../address.ts";
import { type App, act } from "../app.ts";
import { autosave } from "../autosave.ts";
import { builtInTable, loadBuiltIn, PICKED, type Picked } from "../catalog.ts";
import { openBuiltIn, openEmpty, openOwn } from "../open.ts";
import { type Listing, listOwnTables } from "../storage/listing.ts";
import { deleteOwnTable } from "../storage/ownTables.ts";
import { readPreferences, rememberLastTable } from "../storage/preferences.ts";
import { gameCards } from "./gameList.ts";
import { pictureOf } from "./picture.ts";
import { closeDialogs } from "./sections.ts";

/** The dialog closes first, or it would hide a message about the choice. */
function choose(app: App, open: () => unknown): void {
  closeDialogs();
  act(app, open);
}

function card(app: App, title: string, detail: string, open: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: () => choose(app, open) }, title, note(detail));
}

/** Each built-in table's title and picture, which are made only once. */
const previews = new Map<string, { title: string; picture: HTMLElement }>();

export function builtInCard(app: App, name: string, detail: string, { title = "", className = "" } = {}): HTMLElement {
  if (title) return card(app, title, detail, () => openBuiltIn(app, name), className);
  let preview = previews.get(name);
  if (!preview) {
    const table = builtInTable(name);
    preview = { title: table.name ?? name, picture: pictureOf(table) };
    previews.set(name, preview);
  }
  const button = card(app, preview.title, detail, () => openBuiltIn(app, name), className);
  button.prepend(preview.picture);
  return button;
}

export function showTables(app: App): void {
  const cardFor = ({ name, line }: Picked): HTMLElement => builtInCard(app, name, line);
  const cards = PICKED.map((picked) => {
    const loading = loadBuiltIn(picked.name);
    if (!loading) return cardFor(picked);
    const room = make("div");
    act(app, () => loading.then(() => room.replaceWith(cardFor(picked))));
    return room;
  });
  byId("built-in-tables").replaceChildren(...cards);
  const games = gameCards(app, true);
  byId("built-in-games").replaceChildren(...games);
  // A change that was made within this frame has not been saved yet, and its table must be in the list.
  autosave(app);
  void showOwnTables(app);
  setText("new-problem", "");
  // The dialog would hide the page's message, so a refusal is shown under the form.
  const tryInDialog = (open: () => unknown): void =>
    act(app, () => {
      try {
        return open();
      } catch (error) {
        setText("new-problem", (error as Error).message);
        throw error;
      }
    });
  onSubmit(tryInDialog, "new-form", ({ number }) => openEmpty(app, number("width"), number("height")));
  byId<HTMLDialogElement>("tables").showModal();
  games[0].focus();
}

async function showOwnTables(app: App): Promise<void> {
  const list = byId("own-tables");
  const say = (text: string): void => list.replaceChildren(make("li", { className: "note" }, text));
  list.replaceChildren();
  try {
    const tables = await listOwnTables();
    if (tables.length === 0) say("Change any table, and it is kept here.");
    else list.replaceChildren(...tables.map((table) => ownRow(app, table)));
  } catch (error) {
    say((error as Error).message);
  }
}

function ownRow(app: App, listing: Listing): HTMLElement {
  const { id, name, head } = listing;
  const remove = make("button", { type: "button", ariaLabel: `Delete ${name}` }, "Delete");
  const detail = head
    ? `${plural(head.summary.walls, "wall")}, ${plural(head.summary.balls, "ball")} · ${new Date(head.savedAt).toLocaleString()}`
    : "Damaged, or from a newer Carom";
  const row = make(
    "li",
    {},
    card(app, name, detail, () => openOwn(app, id), "own"),
    remove,
  );
  if (head) row.firstElementChild?.prepend(pictureOf(checkTable(head.summary.sketch)));
  let hasAsked = false;
  onSinglePress(remove, () => {
    if (hasAsked) act(app, () => deleteRow(app, listing, row));
    else Object.assign(remove, { textContent: "Really?", ariaLabel: `Really? Delete ${name}` });
    hasAsked = true;
  });
  return row;
}

/** Ignores the second click of a double click, and a held Enter, so that neither can confirm by accident. */
function onSinglePress(button: HTMLElement, press: () => void): void {
  button.onclick = ({ detail }) => detail > 1 || press();
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}

/** The row stays, with a button that brings the table back. */
async function deleteRow(app: App, listing: Listing, row: HTMLElement): Promise<void> {
  const { id, name } = listing;
  const { source } = app;
  const { place } = source;
  const bringBack = await deleteOwnTable(id);
  if (place?.id === id) {
    source.place = source.given = undefined;
    setAddress(source, "replaceState");
  }
  if (readPreferences().lastTable === id) rememberLastTable(undefined);
  const undo = make("button", { type: "button", ariaLabel: `Undo deleting ${name}` }, "Undo");
  onSinglePress(undo, () =>
    act(app, async () => {
      await bringBack();
      if (place?.id === id && app.source === source && !source.place) {
        source.place = place;
        setAddress(source, "replaceState");
      }
      const restored = ownRow(app, listing);
      row.replaceWith(restored);
      restored.querySelector("button")?.focus();
    }),
  );
  row.replaceChildren(note(`Deleted ${name}.`), undo);
  undo.focus();
}
