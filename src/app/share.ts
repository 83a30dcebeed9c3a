import { startTable } from "../game/edit.ts";
import { ballCount, type Game } from "../game/game.ts";
import { playerWalls } from "../game/puzzle.ts";
import { Refusal } from "../game/refusal.ts";
import { formatCount, TableError } from "../table/error.ts";
import { formatTable } from "../table/format.ts";
import { encodeLink } from "../table/link.ts";
import type { Table } from "../table/schema.ts";
import { buildWorld, snapshot } from "../table/simulation.ts";
import { traceCsv } from "../table/trace.ts";
import { byId, make, showSection } from "./ui/dom.ts";

/** A table is shared as it is now, and a puzzle from its start. */
const shared = (game: Game): Table => (game.world.settings.puzzle ? startTable(game) : snapshot(game.world));

function download(game: Game, parts: BlobPart[], extension: string, type: string): string {
  const name = `${game.world.settings.name?.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "table"}.${extension}`;
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

export const downloadTable = (game: Game): string =>
  download(game, [formatTable(shared(game))], "json", "application/json");

export async function copyLink(game: Game, of: "present" | "start" | "solution"): Promise<string> {
  const table = of === "start" ? startTable(game) : shared(game);
  if (of !== "solution") table.walls.length -= playerWalls(table).length;
  showSection("share-section");
  byId("link-field").hidden = true;
  const fragment = await encodeLink(table).catch((error: unknown) => {
    if (!(error instanceof TableError)) throw error;
    byId("share-section").querySelector<HTMLElement>("[data-command=download]")?.focus();
    throw new Refusal(`No link: ${error.message}. Use "Download file" instead.`);
  });
  const field = byId<HTMLInputElement>("link");
  field.value = `${location.origin}${location.pathname}#${fragment}`;
  byId("link-field").hidden = false;
  try {
    await navigator.clipboard.writeText(field.value);
    const { ticks } = table.stats;
    return `Link copied. It opens ${ticks > 0 ? `at tick ${formatCount(ticks)}, not at the start` : "at the start"}.`;
  } catch {
    // Refused by the user, or absent on a page served over plain HTTP.
    field.focus();
    field.select();
    return "Copy the link from the field in the panel.";
  }
}

const MAX_CSV_ROWS = 2_000_000;
const SLICE_MS = 30;

/** Runs a copy of the table in slices, so that the page goes on. */
export async function downloadTrace(game: Game, ticks: number, every: number): Promise<string> {
  const rows = ballCount(game) * (Math.floor(ticks / every) + 1);
  if (rows > MAX_CSV_ROWS) {
    const sizes = `${formatCount(rows)} rows, and the page stops at ${formatCount(MAX_CSV_ROWS)}`;
    throw new Refusal(`That is ${sizes}. Ask for fewer, or use carom run --csv.`);
  }
  const parts: Blob[] = [];
  let slice = "";
  let deadline = performance.now() + SLICE_MS;
  for (const piece of traceCsv(buildWorld(snapshot(game.world)), ticks, every)) {
    slice += piece;
    if (performance.now() < deadline) continue;
    parts.push(new Blob([slice]));
    slice = "";
    await new Promise((resume) => setTimeout(resume));
    deadline = performance.now() + SLICE_MS;
  }
  return download(game, [...parts, slice], "csv", "text/csv");
}
