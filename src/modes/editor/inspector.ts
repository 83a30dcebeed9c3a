// The selected thing's components, live and editable.

import { brief, tidy } from "../../math/round.ts";
import type { Pocket, Wall } from "../../sim/bodies.ts";
import { capsuleOf } from "../../sim/bodies.ts";
import { speedOf } from "../../sim/measures.ts";
import type { World } from "../../sim/world.ts";
import { byId, make, rounded, sentence, setChildren, setRows, setText } from "../../view/dom.ts";
import { sideIn } from "../../view/view.ts";
import { type Field, numberField, parseNumber, showFields } from "../fields.ts";
import { pressureOn } from "../pressure.ts";
import { type Editor, selected, type Tool, workspaceOf } from "./editor.ts";
import { lastBounceOf } from "./lastBounce.ts";
import {
  type Changes,
  changeThing,
  entityOf,
  type Handle,
  isInWall,
  isRail,
  nameOf,
  removeThing,
  type Thing,
} from "./things.ts";

const TOOL_NOTES: Record<Tool, string> = {
  wall: "Drag to draw a wall. Tap anything to select it.",
  rail: "Drag to draw a rail. Tap to add a peg.",
  ball: "Tap to add a ball. Drag to add one with a velocity.",
  pocket: "Tap to add a pocket. Drag to size it.",
  pan: "Drag to move the view.",
};

const NUMBERS = {
  wall: {
    left: "Left",
    top: "Top",
    right: "Right",
    bottom: "Bottom",
    vx: "Velocity x",
    vy: "Velocity y",
    factor: "Speed factor",
  },
  rail: { x: "From x", y: "From y", x2: "To x", y2: "To y", r: "Radius", factor: "Speed factor" },
  ball: { x: "Position x", y: "Position y", vx: "Velocity x", vy: "Velocity y", r: "Radius", mass: "Mass" },
  pocket: { x: "Position x", y: "Position y", r: "Radius" },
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
  byId("delete-selected").onclick = () => host.act(() => removeThing(workspaceOf(editor), handle));
  setText("inspected", sentence(nameOf(world, handle)));
  // Each thing gets inputs of its own, so a number typed for one can never be written to another.
  showFields(host, "inspector-fields", String(handle.serial), fieldsOf(editor, handle, thing));
  const entity = entityOf(world, handle) as number;
  setRows("last-bounce", handle.kind === "ball" ? bounceRows(world, entity) : pressureRows(world, handle));
}

export function pressureRows(world: World, handle?: Handle): [string, string][] {
  const wall = handle?.kind === "wall" && entityOf(world, handle);
  return wall ? [[`Pressure on ${nameOf(world, handle)}`, String(brief(pressureOn(world, wall)))]] : [];
}

function fieldsOf(editor: Editor, handle: Handle, thing: Thing): Field[] {
  const { view } = editor.host;
  const change = (changes: Changes): string => {
    const message = changeThing(workspaceOf(editor), handle, changes, true);
    const ball = handle.kind === "ball" && entityOf(sideIn(view), handle);
    return ball && isInWall(sideIn(view), ball) ? `${message} It now overlaps a wall.` : message;
  };
  const fields = Object.entries(NUMBERS[handle.kind]).map(([name, label]) => {
    const value =
      ({ ...thing, ...(isRail(thing) && capsuleOf(thing)) } as unknown as Record<string, number>)[name] ?? 0;
    const shown = Number(value.toPrecision(view.running && "vx" in thing ? 6 : 12));
    return numberField(label, shown, (typed) => change(withNumber(thing, name, typed)));
  });
  if ("factor" in thing) {
    const commit = (text: string): string =>
      change({ restitution: text.trim() ? parseNumber("Own restitution", text) : undefined });
    fields.push({
      label: "Own restitution",
      value: String(thing.restitution ?? ""),
      placeholder: "the table's",
      commit,
    });
  }
  fields.push({
    label: "Colour",
    value: thing.color ?? "",
    placeholder: "#ff8800",
    commit: (text) => change({ color: text.trim() || undefined }),
  });
  if (handle.kind !== "pocket") return fields;

  const band = (text: string): Pocket["speed"] =>
    text.trim() ? (text.split(/to|–/).map((part) => parseNumber("Speeds taken", part)) as Pocket["speed"]) : undefined;
  const value = (thing as Pocket).speed?.join(" to ") ?? "";
  const commit = (text: string): string => change({ speed: band(text) });
  return [...fields, { label: "Speeds taken", value, placeholder: "any, or 2 to 4", isWide: true, commit }];
}

function withNumber(thing: Thing, name: string, value: number): Changes {
  if ("left" in thing) return withEdge(thing, name, value);
  // A peg moves as a whole, until its second end is typed.
  const isEnd = isRail(thing) && name.endsWith("2");
  return isEnd ? { x2: capsuleOf(thing).x2, y2: capsuleOf(thing).y2, [name]: value } : { [name]: value };
}

/** An edge that is typed past the opposite one takes the wall along, so the two can be typed in either order. */
function withEdge(wall: Wall, name: string, value: number): Changes {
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
  if (!bounce) return [speed, ["Last bounce", "none seen yet"]];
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
