// The selected thing's components, live and editable.

import type { Rect } from "../../math/rect.ts";
import { brief, tidy } from "../../math/round.ts";
import { capsuleOf } from "../../sim/bodies.ts";
import { FIELDS, type HeldField } from "../../sim/kinds.ts";
import { speedOf } from "../../sim/measures.ts";
import type { World } from "../../sim/world.ts";
import { isInObstacle } from "../../table/makeRoom.ts";
import { byId, make, rounded, sentence, setChildren, setRows, setText } from "../../view/dom.ts";
import { sideIn } from "../../view/view.ts";
import { type Field, parseNumber, showFields } from "../common/fields.ts";
import { pressureOn } from "../common/pressure.ts";
import { type Editor, selected, type Tool, timelineOf } from "./editor.ts";
import { keepsLastBounces, lastBounceOf } from "./lastBounce.ts";
import { partFields } from "./parts.ts";
import {
  type Changes,
  changeThing,
  entityOf,
  type Handle,
  isRail,
  nameOf,
  readThing,
  removeThing,
  type Thing,
} from "./things.ts";

const TOOL_NOTES: Record<Tool, string> = {
  wall: "Drag to draw a wall. Tap anything to select it.",
  rail: "Drag to draw a rail. Tap to add a peg.",
  ball: "Tap to add a ball. Drag to add one with a velocity.",
  pocket: "Tap to add a pocket. Drag to size it.",
  zone: "Drag to draw a zone, or tap for a round one. It stops nothing. Select it by its edge.",
  pan: "Drag to move the view.",
};

export function showInspector(editor: Editor): void {
  const { host } = editor;
  const world = sideIn(host.view);
  const { handle, thing } = selected(editor) ?? {};
  setText("tool-note", TOOL_NOTES[editor.tool]);
  setChildren("inspector", handle?.kind ?? "", () => {
    if (!handle) return [];
    return [
      make("h2", { id: "inspected" }),
      make("div", { id: "inspector-fields", className: "fields" }),
      make("dl", { id: "last-bounce" }),
      make("button", { type: "button", id: "delete-selected" }, `Delete ${handle.kind}`),
    ];
  });
  if (!handle || !thing) return;
  byId("delete-selected").onclick = () => host.act(() => removeThing(timelineOf(editor), handle));
  setText("inspected", sentence(nameOf(world, handle)));
  // Each thing gets inputs of its own, so a number typed for one can never be written to another.
  const parts = partFields(host.view, handle);
  showFields(host, "inspector-fields", `${handle.serial} ${parts[0]?.value}`, [
    ...parts,
    ...fieldsOf(editor, handle, thing),
  ]);
  const entity = entityOf(world, handle) as number;
  setRows("last-bounce", handle.kind === "ball" ? bounceRows(world, entity) : pressureRows(world, handle));
}

export function pressureRows(world: World, handle?: Handle): [string, string][] {
  const wall = handle?.kind === "wall" && entityOf(world, handle);
  return wall ? [[`Pressure on ${nameOf(world, handle)}`, String(brief(pressureOn(world, wall)))]] : [];
}

/** An input for each declared field of the thing's kind. The two ends of a range share one input. */
export function fieldsOf(editor: Editor, handle: Handle, thing: Thing): Field[] {
  const { view } = editor.host;
  const values: Record<string, unknown> = { ...thing, ...(isRail(thing) && capsuleOf(thing)) };
  const digits = view.running && ("vx" in thing || "spin" in thing) ? 6 : 12;
  const shown = (value: unknown): string =>
    Array.isArray(value)
      ? value.join(" to ")
      : String(typeof value === "number" ? Number(value.toPrecision(digits)) : value);
  return FIELDS[handle.kind]
    .filter(({ part, key, isShape }) => !part && (!isShape || key in thing))
    .map((field) => ({
      label: field.label,
      value: shown(values[field.key] ?? (field.placeholder ? "" : field.default)),
      placeholder: field.placeholder,
      isWide: field.part === 0,
      commit(text) {
        const message = changeThing(
          view.timeline,
          handle,
          typedChanges(readThing(sideIn(view), handle) ?? thing, field, text),
          true,
        );
        const ball = handle.kind === "ball" && entityOf(sideIn(view), handle);
        return ball && isInObstacle(sideIn(view), ball) ? `${message} It now overlaps a wall.` : message;
      },
    }));
}

function typedChanges(thing: Thing, { key, label, part, isColor, placeholder }: HeldField, text: string): Changes {
  if (placeholder && !text.trim()) return { [key]: undefined };
  if (isColor) return { [key]: text.trim() };
  if (part === 0) return { [key]: text.split(/to|–/).map((end) => parseNumber(label, end)) };
  return withNumber(thing, key, parseNumber(label, text));
}

function withNumber(thing: Thing, name: string, value: number): Changes {
  if ("left" in thing) return withEdge(thing, name, value);
  // A peg moves as a whole, until its second end is typed.
  const isEnd = isRail(thing) && name.endsWith("2");
  return isEnd ? { x2: capsuleOf(thing).x2, y2: capsuleOf(thing).y2, [name]: value } : { [name]: value };
}

/** An edge that is typed past the opposite one takes the wall along, so the two can be typed in either order. */
function withEdge(wall: Rect, name: string, value: number): Changes {
  for (const [low, high] of [
    ["left", "right"],
    ["top", "bottom"],
  ] as const) {
    const size = wall[high] - wall[low];
    if (name === low && value >= wall[high]) return { [low]: value, [high]: tidy(value + size) };
    if (name === high && value <= wall[low]) return { [low]: tidy(value - size), [high]: value };
  }
  return { [name]: value };
}

function bounceRows(world: World, ball: number): [string, string][] {
  const speed: [string, string] = ["Speed", rounded(speedOf(world, ball))];
  const bounce = lastBounceOf(world, ball);
  if (!bounce) return [speed, ["Last bounce", keepsLastBounces(world) ? "none seen yet" : "none in this tick"]];
  const { tick, other: serial, nx, ny, vxBefore, vyBefore, vx, vy } = bounce;
  const other = (["wall", "rail", "ball"] as const)
    .map((kind) => ({ kind, serial }))
    .find((each) => entityOf(world, each));
  const sides = [ny && (ny < 0 ? "top" : "bottom"), nx && (nx < 0 ? "left" : "right")].filter(Boolean);
  const face = `${sides.join(" ")} ${sides.length > 1 ? "corner" : "face"}`;
  const isRound = other?.kind !== "wall" && world.settings.rules === "exact";
  return [
    speed,
    ["Last bounce", `tick ${tick}`],
    ["Against", other ? nameOf(world, other) : "something that is gone"],
    ["Where", isRound ? `normal at ${Math.round((Math.atan2(ny, nx) * 180) / Math.PI)}°` : `its ${face}`],
    ["Velocity before", `${rounded(vxBefore)}, ${rounded(vyBefore)}`],
    ["Velocity after", `${rounded(vx)}, ${rounded(vy)}`],
  ];
}
