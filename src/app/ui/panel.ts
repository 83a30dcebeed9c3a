// The side panel. Only the sections that are open do any work.

import { makePuzzle } from "../../game/authoring.ts";
import { modeOf } from "../../game/game.ts";
import { Refusal } from "../../game/refusal.ts";
import { type App, act } from "../app.ts";
import { downloadTrace } from "../share.ts";
import { byId, isShowing, onSubmit } from "./dom.ts";
import { showInspector } from "./inspector.ts";
import { showReadout } from "./readout.ts";
import { showSettings } from "./settings.ts";

/** While the table runs, figures change no faster than anyone can read them. */
const REFRESH_MS = 200;

let refreshedAt = 0;
let charts: typeof import("./charts.ts") | "requested" | undefined;

export function setUpPanel(app: App): void {
  byId("panel").addEventListener("toggle", () => Object.assign(app, { dirty: true }), { capture: true });
  onSubmit("csv-form", (number) => act(app, () => downloadTrace(app.game, number("ticks"), number("every"))));
  onSubmit("puzzle-form", (number) => {
    const recipe = { plain: number("plain"), red: number("red"), blue: number("blue"), bounces: number("bounces") };
    act(app, () => makePuzzle(app.game, recipe));
  });
}

export function showPanel(app: App, atOnce: boolean): void {
  if (!atOnce && performance.now() - refreshedAt < REFRESH_MS) return;
  refreshedAt = performance.now();
  if (isShowing("edit-section")) showInspector(app);
  if (isShowing("table-section") && modeOf(app.game) === "editor") showSettings(app);
  if (isShowing("readout-section")) showReadout(app);
  if (!app.energy || charts === "requested") return;
  if (charts) return void charts.showCharts(app.energy);
  charts = "requested";
  act(app, async () => {
    charts = await import("./charts.ts").catch(() => {
      throw new Refusal("The charts could not be loaded. Check the connection, and reload the page.");
    });
  });
}
