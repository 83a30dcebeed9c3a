// The panel's section for the table as a whole.

import { tidy } from "../../math/round.ts";
import { dragOf, gravityOf, hasGravity, restitutionOf } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { type Caption, RULES, type Settings } from "../../sim/settings.ts";
import { checkTable } from "../../table/check.ts";
import { type Physics, setPhysics } from "../../table/load.ts";
import { speedWarning } from "../../table/warnings.ts";
import { edit } from "../../timeline/edit.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { byId } from "../../view/dom.ts";
import { areaIn, worldIn } from "../../view/view.ts";
import { numberField, onSubmit, showFields } from "../fields.ts";
import type { Editor } from "./editor.ts";
import { makePuzzle, recipeOf } from "./makePuzzle.ts";
import { scatterAnew, scatterOf } from "./random.ts";

/** Made in the past, it leaves the later edits in place. */
export function changeSettings(timeline: Timeline, changes: Partial<Settings> & Physics): string {
  checkTable(changes);
  const { drag, gravity, restitution, ...settings } = changes;
  const message = edit(
    timeline,
    "Changed the table's settings.",
    (world) => {
      Object.assign(world.settings, settings);
      setPhysics(world, { drag, gravity, restitution });
    },
    { keepsLater: true },
  );
  const warning = "maxSpeed" in changes && speedWarning(timeline.main.world, "Max speed");
  return warning ? `Changed, but ${warning}.` : message;
}

/** Turns it off, or on as it was, or else upside down. */
export function switchGravity(editor: Editor, turnsOver: boolean): string {
  const { view } = editor.host;
  const isOn = hasGravity(worldIn(view));
  const { x, y } = isOn ? gravityOf(worldIn(view)) : (editor.gravity ?? { x: 0, y: tidy(areaIn(view).grid / 100) });
  editor.gravity = { x, y };
  changeSettings(view.timeline, { gravity: turnsOver ? { x: 0 - x, y: 0 - y } : isOn ? { x: 0, y: 0 } : { x, y } });
  return `Gravity ${turnsOver ? "turned over" : isOn ? "off" : "on"}.`;
}

export function changeCaption(timeline: Timeline, field: keyof Caption, text: string): string {
  timeline.main.world.caption[field] = checkTable({ [field]: text.trim() || undefined })[field];
  timeline.changes++;
  return `Changed the ${field}.`;
}

export function showSettings({ host }: Editor): void {
  const { view } = host;
  const { timeline } = view;
  const world = worldIn(view);
  const { name = "", hint = "" } = world.caption;
  const { rules, maxSpeed, tickMs, pauseOnTunnel = false } = world.settings;
  const [area, pull] = [areaIn(view), gravityOf(world)];
  showFields(host, "settings", "settings", [
    { label: "Name", value: name, isWide: true, commit: (text) => changeCaption(timeline, "name", text) },
    { label: "Hint", value: hint, isWide: true, commit: (text) => changeCaption(timeline, "hint", text) },
    { label: "Rules", value: rules, choices: RULES, commit: () => host.run("rules") },
    numberField("Max speed", maxSpeed, (value) => changeSettings(timeline, { maxSpeed: value })),
    numberField("Ball count", ballsOf(world).length, (count) => scatterAnew(timeline, area, { count })),
    numberField("Seed", scatterOf(world, area).seed, (seed) => scatterAnew(timeline, area, { seed })),
    numberField("Tick (ms)", Number(tickMs.toPrecision(6)), (value) => changeSettings(timeline, { tickMs: value })),
    numberField("Gravity x", pull.x, (x) => changeSettings(timeline, { gravity: { ...pull, x } })),
    numberField("Gravity y", pull.y, (y) => changeSettings(timeline, { gravity: { ...pull, y } })),
    numberField("Restitution", restitutionOf(world), (restitution) => changeSettings(timeline, { restitution })),
    numberField("Drag", dragOf(world), (drag) => changeSettings(timeline, { drag })),
    {
      label: "Pause when a ball tunnels (lab rules)",
      value: pauseOnTunnel,
      isWide: true,
      commit: (text) => changeSettings(timeline, { pauseOnTunnel: text === "true" || undefined }),
    },
  ]);
}

/** If the table was a puzzle, the form shows that one. */
export function setUpPuzzleForm(editor: Editor): void {
  const { view, act, run } = editor.host;
  for (const [name, value] of Object.entries(recipeOf(worldIn(view).settings.puzzleDraft))) {
    Object.assign(byId<HTMLFormElement>("puzzle-form").elements.namedItem(name) ?? {}, { value });
  }
  onSubmit(act, "puzzle-form", ({ whole }) => {
    const [plain, red, blue] = ["plain", "red", "blue"].map((name) => whole(name, 0, 99));
    act(() =>
      makePuzzle(
        view.timeline,
        { plain, red, blue, bounces: whole("bounces", 0, 1000) },
        editor.ghost,
        areaIn(view).grid,
      ),
    );
    // The puzzle's own commands are there only now.
    return run("findPar");
  });
}
