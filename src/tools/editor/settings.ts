// The panel's section for the table as a whole.

import { tidy } from "../../math/round.ts";
import { readerOf } from "../../sim/bodies.ts";
import { FIELDS } from "../../sim/kinds.ts";
import { gravityOf, hasGravity } from "../../sim/measures.ts";
import { ballsOf } from "../../sim/queries.ts";
import { RULES } from "../../sim/settings.ts";
import { checkTable } from "../../table/check.ts";
import type { TableInput } from "../../table/schema.ts";
import { speedWarning } from "../../table/warnings.ts";
import { edit } from "../../timeline/edit.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { byId } from "../../view/dom.ts";
import { areaIn, worldIn } from "../../view/view.ts";
import { type Field, numberField, onSubmit, showFields } from "../common/fields.ts";
import type { Editor } from "./editor.ts";
import { makePuzzle, puzzleDraftIn, recipeOf } from "./makePuzzle.ts";
import { scatterAnew, scatterOf } from "./random.ts";

/** A change made in the past keeps the later edits. A field that is given as undefined goes back to its default. */
export function changeSettings(
  timeline: Timeline,
  changes: TableInput,
  label = "Changed the table's settings.",
): string {
  checkTable(changes);
  const fields = Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value ?? null]));
  const message = edit(timeline, label, { kind: "table", entity: 0, fields }, { keepsLater: true });
  const warning = "maxSpeed" in changes && speedWarning(timeline.main.world, "Max speed");
  return warning ? `Changed, but ${warning}.` : message;
}

/** Switches gravity off, or back on as it was. With `turnsOver`, reverses it instead. */
export function switchGravity(editor: Editor, turnsOver: boolean): string {
  const { view } = editor.host;
  const isOn = hasGravity(worldIn(view));
  const { x, y } = isOn ? gravityOf(worldIn(view)) : (editor.gravity ?? { x: 0, y: tidy(areaIn(view).grid / 100) });
  editor.gravity = { x, y };
  changeSettings(view.timeline, { gravity: turnsOver ? { x: 0 - x, y: 0 - y } : isOn ? { x: 0, y: 0 } : { x, y } });
  return `Gravity ${turnsOver ? "turned over" : isOn ? "off" : "on"}.`;
}

const captionField = (timeline: Timeline, label: string, key: "name" | "hint"): Field => ({
  label,
  value: timeline.main.world.settings[key] ?? "",
  isWide: true,
  commit: (text) => changeSettings(timeline, { [key]: text.trim() || undefined }, `Changed the ${key}.`),
});

/** An input for each declared field of the table's own entity. */
function declaredFields(timeline: Timeline): Field[] {
  const { world } = timeline.main;
  const table: Record<string, unknown> = readerOf(world, "table")(world.table);
  return FIELDS.table.map(({ key, part, label, default: unset }) => {
    const value = (part === undefined ? table[key] : (table[key] as Record<string, number>)?.[part]) ?? unset;
    return numberField(label, value as number, (typed) =>
      changeSettings(timeline, { [key]: part === undefined ? typed : { [part]: typed } }),
    );
  });
}

export function showSettings({ host }: Editor): void {
  const { view } = host;
  const { timeline } = view;
  const world = worldIn(view);
  const { rules, maxSpeed, tickMs, pauseOnTunnel = false } = world.settings;
  const area = areaIn(view);
  showFields(host, "settings", "settings", [
    captionField(timeline, "Name", "name"),
    captionField(timeline, "Hint", "hint"),
    { label: "Rules", value: rules, choices: RULES, commit: () => host.run("rules") },
    numberField("Max speed", maxSpeed, (value) => changeSettings(timeline, { maxSpeed: value })),
    numberField("Ball count", ballsOf(world).length, (count) => scatterAnew(timeline, area, { count })),
    numberField("Seed", scatterOf(timeline, area).seed, (seed) => scatterAnew(timeline, area, { seed })),
    numberField("Tick (ms)", Number(tickMs.toPrecision(6)), (value) => changeSettings(timeline, { tickMs: value })),
    ...declaredFields(timeline),
    {
      label: "Pause when a ball tunnels (lab rules)",
      value: pauseOnTunnel,
      isWide: true,
      commit: (text) => changeSettings(timeline, { pauseOnTunnel: text === "true" || undefined }),
    },
  ]);
}

/** If the table was a puzzle before it was edited, the form starts with that puzzle's numbers. */
export function setUpPuzzleForm(editor: Editor): void {
  const { view, act, run } = editor.host;
  for (const [name, value] of Object.entries(recipeOf(puzzleDraftIn(view.timeline)))) {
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
    // The puzzle's commands exist only after the `act` above has turned its mode on.
    return run("findPar");
  });
}
