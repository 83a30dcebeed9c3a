// The selected thing's components, live and editable.
import type { Game, Selection } from "../../game/game.ts";
import { changeThing, indexOf, readThing, removeThing, type Thing } from "../../game/things.ts";
import { type Ball, type Pocket, speedOf } from "../../sim/entities.ts";
import { type App, act, type Tool } from "../app.ts";
import { byId, make, rounded, sentence, setChildren, setRows, setText } from "./dom.ts";
import { type Field, numberField, parseNumber, showFields } from "./fields.ts";

const TOOL_NOTES: Record<Tool, string> = {
  wall: "Drag to draw a wall. Tap anything to select it.",
  ball: "Tap to add a ball. Drag to add one with a velocity.",
  pocket: "Tap to add a pocket. Drag to size it.",
  pan: "Drag to move the view.",
};

const NUMBERS = {
  wall: { left: "Left", top: "Top", right: "Right", bottom: "Bottom", factor: "Speed factor" },
  ball: { x: "Position x", y: "Position y", vx: "Velocity x", vy: "Velocity y", r: "Radius", mass: "Mass" },
  pocket: { x: "Position x", y: "Position y", r: "Radius" },
};

export function showInspector(app: App): void {
  const { game } = app;
  const { selection } = game;
  setText("tool-note", TOOL_NOTES[app.tool]);
  setChildren("inspector", selection?.kind ?? "", () => {
    if (!selection) return [];
    const remove = (): void => act(app, () => app.game.selection && removeThing(app.game, app.game.selection));
    return [
      make("h2", { id: "inspected" }),
      make("div", { id: "inspector-fields", className: "fields" }),
      make("dl", { id: "last-bounce" }),
      make("button", { type: "button", onclick: remove }, `Delete ${selection.kind}`),
    ];
  });
  if (!selection) return;
  setText("inspected", `${sentence(selection.kind)} ${indexOf(game, selection)}`);
  showFields(app, "inspector-fields", selection.kind, fieldsOf(game, selection));
  byId("last-bounce").hidden = selection.kind !== "ball";
  if (selection.kind === "ball") setRows("last-bounce", bounceRows(app, selection.entity));
}

function fieldsOf(game: Game, selection: Selection): Field[] {
  const thing = readThing(game, selection);
  const values = thing as unknown as Record<string, number>;
  // Read again at the commit: the ball has moved on while the number was typed.
  const change = (changes: object): unknown =>
    game.selection === selection &&
    changeThing(game, selection, { ...readThing(game, selection), ...changes } as Thing);
  const fields = Object.entries(NUMBERS[selection.kind]).map(([name, label]) => {
    const shown = Number(values[name].toPrecision(game.running && selection.kind === "ball" ? 6 : 12));
    // A mass that was never set follows the radius.
    const follows = name === "r" && (thing as Ball).mass === values.r * values.r;
    return numberField(label, shown, (value) => change(follows ? { r: value, mass: undefined } : { [name]: value }));
  });
  const colorOf = (text: string): object => ({ color: text.trim() || undefined });
  fields.push({
    label: "Colour",
    value: thing.color ?? "",
    placeholder: "#ff8800",
    commit: (text) => change(colorOf(text)),
  });
  if (selection.kind !== "pocket") return fields;

  const band = (text: string): object => ({
    speed: text.trim() ? text.split(/to|–/).map((part) => parseNumber("Speeds taken", part)) : undefined,
  });
  const value = (thing as Pocket).speed?.join(" to ") ?? "";
  return [
    ...fields,
    { label: "Speeds taken", value, placeholder: "any, or 2 to 4", isWide: true, commit: (text) => change(band(text)) },
  ];
}

function bounceRows({ game, watches }: App, ball: number): [string, string][] {
  const speed: [string, string] = ["Speed", rounded(speedOf(game.world, ball))];
  const bounce = watches[0].lastBounces.get(ball);
  if (!bounce) return [speed, ["Last bounce", "none seen yet"]];
  const { tick, other, nx, ny, vxBefore, vyBefore, vx, vy } = bounce;
  const kind = bounce.kind === "wall" ? "wall" : "ball";
  const index = indexOf(game, { kind, entity: other });
  const sides = [ny && (ny < 0 ? "top" : "bottom"), nx && (nx < 0 ? "left" : "right")].filter(Boolean);
  const face = `${sides.join(" ")} ${sides.length > 1 ? "corner" : "face"}`;
  const isRound = kind === "ball" && game.world.settings.rules === "exact";
  return [
    speed,
    ["Last bounce", `tick ${tick}`],
    ["Against", index < 0 ? "a sunk ball" : `${kind} ${index}`],
    ["Where", isRound ? `normal at ${Math.round((Math.atan2(ny, nx) * 180) / Math.PI)}°` : `its ${face}`],
    ["Velocity before", `${rounded(vxBefore)}, ${rounded(vyBefore)}`],
    ["Velocity after", `${rounded(vx)}, ${rounded(vy)}`],
  ];
}
