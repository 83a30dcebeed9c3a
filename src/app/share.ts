import { formatCount, TableError } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { encodeLink } from "../table/link.ts";
import type { Table } from "../table/schema.ts";
import { snapshot } from "../table/snapshot.ts";
import { editsAhead } from "../timeline/edit.ts";
import { Refusal } from "../timeline/refusal.ts";
import { settle, type Timeline } from "../timeline/timeline.ts";
import { byId, download, plural } from "../view/dom.ts";
import { type View, worldIn } from "../view/view.ts";
import { hasScatterOptions, tableOption } from "./address.ts";
import type { Source } from "./app.ts";
import { frameMarkup } from "./embed.ts";
import { flagsOnShow, showSection } from "./ui/sections.ts";

export function presentTable(view: View): Table {
  settle(view.timeline);
  return snapshot(worldIn(view));
}

/** A warning that a link or a file of the present moment lacks the edits after it, if there are any. */
export function laterEditsNote({ timeline }: View): string {
  const count = editsAhead(timeline);
  return count > 0
    ? ` It lacks the ${plural(count, "edit")} after this tick. To include every edit, Restart first.`
    : "";
}

export const downloadTable = (table: Table): string =>
  download(table.name, [formatTable(table)], "json", "application/json");

/** What the table was like when the link on show was made. */
let linked: { timeline: Timeline; version: string } | undefined;

const versionOf = ({ timeline }: View): string => `${timeline.changes} ${timeline.undo.length} ${timeline.redo.length}`;

export function hideStaleLink(view: View): void {
  if (!linked || (linked.timeline === view.timeline && linked.version === versionOf(view))) return;
  linked = undefined;
  byId("link-field").hidden = true;
  byId<HTMLInputElement>("link").value = "";
}

const pageAddress = (): string => location.origin + location.pathname;

const fragmentOf = (table: Table): Promise<string> =>
  encodeLink(table).catch((error: unknown) => {
    if (!(error instanceof TableError)) throw error;
    showSection("share-section");
    byId("download").focus();
    throw new Refusal(`No link: ${error.message}. Use "Download file" instead.`);
  });

/** The options that reproduce how the table is shown now, except that a replay or a game never opens paused. */
const flagsFor = (view: View, table: Table): string[] =>
  flagsOnShow(view).filter(
    (flag) =>
      flag !== "present" &&
      flag !== "rule" &&
      !(flag === "paused" && (table.replay || document.body.classList.contains("game"))),
  );

/** Copies an <iframe>'s markup. A built-in table goes by its name, and an unchanged file on this site by its path. */
export function copyFrame(view: View, table: Table, { builtIn, given, place }: Source): Promise<string> {
  const flags = ["embed", ...flagsFor(view, table)].join("&");
  const name = hasScatterOptions() ? undefined : (builtIn?.name ?? (place ? undefined : given?.path));
  const query = name
    ? Promise.resolve(`${tableOption(name)}&rules=${table.rules}&${flags}`)
    : fragmentOf(table).then((fragment) => `${flags}#${fragment}`);
  return offer(
    view,
    query.then((text) => frameMarkup(`${pageAddress()}?${text}`, table)),
    "Copied. Paste it into your page's HTML.",
  );
}

export async function copyLink(view: View, table: Table): Promise<string> {
  const flags = flagsFor(view, table).join("&");
  const link = fragmentOf(table).then((fragment) => `${pageAddress()}${flags && `?${flags}`}#${fragment}`);
  const { ticks } = table.stats;
  return offer(
    view,
    link,
    `Link copied. It opens ${flags.includes("paused") ? "paused, " : ""}${ticks > 0 ? `at tick ${formatCount(ticks)}, not at the start` : "at the start"}.`,
  );
}

export const copyLine = (view: View, text: string, name: string): Promise<string> =>
  offer(view, Promise.resolve(`${text} ${pageAddress()}?table=${name}`), "Copied. It gives nothing away.");

/** Puts the text on the clipboard, and in a field for when that fails. */
async function offer(view: View, text: Promise<string>, copied: string): Promise<string> {
  // A game keeps its screen, unless the link must be copied by hand.
  if (!document.body.classList.contains("alone")) showSection("share-section");
  const field = byId<HTMLInputElement>("link");
  byId("link-field").hidden = true;
  field.value = "";
  const made = { timeline: view.timeline, version: versionOf(view) };
  const copying = copy(text);
  field.value = await text;
  linked = made;
  byId("link-field").hidden = false;
  if (await copying) return copied;
  showSection("share-section");
  field.focus();
  field.select();
  return "Copy the link from the field in the panel.";
}

/** Safari allows a write only during the user's gesture, so the clipboard is handed the promise of the text. */
async function copy(text: Promise<string>): Promise<boolean> {
  const blob = text.then((link) => new Blob([link], { type: "text/plain" }));
  blob.catch(() => undefined);
  try {
    // Firefox before 127 has no ClipboardItem.
    if (!window.ClipboardItem) await navigator.clipboard.writeText(await text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Refused by the user, or absent on a page served over plain HTTP.
    return false;
  }
}
