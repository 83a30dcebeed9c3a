// The side panel. Only the sections that are open do any work.

import { isCaughtUp } from "../../timeline/timeline.ts";
import { onSubmit } from "../../tools/common/fields.ts";
import { loadLater, type Mode } from "../../tools/common/mode.ts";
import type { Rows } from "../../tools/common/trace.ts";
import { byId, fromMarkup } from "../../view/dom.ts";
import { type App, act } from "../app.ts";
import { MODES } from "../modes.ts";
import { showReadout } from "./readout.ts";
import { isShowing } from "./sections.ts";

/** While the table runs, figures change no faster than anyone can read them. */
const REFRESH_MS = 200;

const partsOf = new Map<Mode, Element[]>();
let refreshedAt = 0;
let charts: typeof import("./charts.ts") | "requested" | undefined;

export function setUpPanel(app: App): void {
  for (const mode of MODES) {
    const parts = [...fromMarkup(mode.panel ?? "").children];
    for (const part of parts) byId(part.getAttribute("data-before") as string).before(part);
    partsOf.set(mode, parts);
  }
  byId("panel").addEventListener("toggle", () => Object.assign(app.view, { dirty: true }), { capture: true });
  onSubmit(app.host.act, "csv-form", async ({ whole }) => {
    const [ticks, every] = [whole("ticks", 0, 1e6), whole("every", 1, 1e6)];
    const [rows, ...columns] = byId<HTMLSelectElement>("csv-rows").value.split(" ");
    const { downloadTrace } = await loadLater(import("../csv.ts"));
    return downloadTrace(app.view, { ticks, every, rows: rows as Rows, hasAllColumns: columns.length > 0 });
  });
}

export function showPanel(app: App, atOnce: boolean): void {
  if (!atOnce && (performance.now() - refreshedAt < REFRESH_MS || !isCaughtUp(app.view.timeline))) return;
  refreshedAt = performance.now();
  for (const [mode, parts] of partsOf) for (const part of parts) part.classList.toggle("off", !app.pages.has(mode));
  for (const page of app.pages.values()) page.showPanel?.();
  if (isShowing("readout-section")) showReadout(app);
  if (!isShowing("charts-section") || charts === "requested") return;
  if (charts) return void charts.showCharts(app.view);
  charts = "requested";
  act(app, async () => {
    charts = await loadLater(import("./charts.ts"));
  });
}
