// The editor: on for every table that is not a game.

import { square } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS, factorColor } from "../../render/palette.ts";
import { drawCapsule } from "../../render/rails.ts";
import { arrowTip } from "../../render/scene.ts";
import { drawGrid } from "../../render/walls.ts";
import { capsuleOf } from "../../sim/bodies.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { areaIn } from "../../view/view.ts";
import { gamePutAside, playAgain } from "../common/gameTables.ts";
import { byKind, drawGhost, GHOST_COMMANDS, kindOf } from "../common/ghost.ts";
import type { Hint, Host, Mode, Page } from "../common/mode.ts";
import { createTrails } from "../common/paths.ts";
import { pressurePlugin } from "../common/pressure.ts";
import { editorActions } from "./actions.ts";
import { createEditor, type Editor, selected, type Tool } from "./editor.ts";
import { beginGesture, velocityGrip } from "./gestures.ts";
import { pressureRows, showInspector } from "./inspector.ts";
import { editorPlugin } from "./lastBounce.ts";
import panel from "./panel.html?raw";
import { setUpPuzzleForm, showSettings } from "./settings.ts";
import { entityOf, isBall, isRail, readThing, type Thing } from "./things.ts";

const TOOLS: Record<Tool, string> = {
  wall: "Walls",
  rail: "Rails",
  ball: "Balls",
  pocket: "Pockets",
  zone: "Zones",
  pan: "Pan",
};

/** One entry for each tool, under the name of its command. */
const byTool = <T>(make: (tool: Tool) => T): Record<string, T> =>
  Object.fromEntries((Object.keys(TOOLS) as Tool[]).map((tool) => [`${tool}Tool`, make(tool)]));

export const mode: Mode = {
  plugins: [editorPlugin, pressurePlugin],
  isOn: () => true,
  isExclusive: true,
  commands: {
    ...GHOST_COMMANDS,
    drop: { label: "Random wall", keys: ["O"], repeats: true },
    ball: { label: "Ball", help: "Random ball", keys: ["B"], repeats: true },
    ballHere: { label: "Ball at the ghost", keys: ["A"] },
    pocketHere: { label: "Pocket at the ghost", help: "Pocket at the ghost; with Shift, a zone", keys: ["P"] },
    railHere: { label: "Rail", help: "Rail down the ghost's diagonal; with Shift, up it", keys: ["Q"] },
    pegHere: { label: "Peg", help: "Peg at the ghost; with Shift, a round zone", keys: ["W"] },
    spinLeft: { label: "Spin ↺", help: "Spin the selected rail or ball more to the left", keys: ["9"], repeats: true },
    spinRight: { label: "Spin ↻", help: "The same to the right", keys: ["0"], repeats: true },
    gravity: { label: "Gravity", help: "Gravity on or off; with Shift, upside down", keys: ["Y"] },
    select: {
      label: "Select next",
      help: "Select the next thing; with Shift, the one before",
      keys: ["S"],
      repeats: true,
    },
    deselect: { label: "Deselect", keys: ["Escape"], keyLabel: "Esc" },
    ...byTool((tool) => ({ label: TOOLS[tool] })),
    play: { label: "Play it", help: "Play a game's table that is open in the editor" },
    startLink: { label: "Copy link to the start" },
  },
  panel,
  open,
};

function open(host: Host): Page {
  const { view } = host;
  const state = createEditor(host);
  const trails = createTrails(view);
  const firstGhost = state.ghost;
  let followed = state.selection;
  // In a lesson the ghost and its keys would only distract, until the teacher uses them.
  const isStandingBack = (): boolean => host.isLesson() && state.ghost === firstGhost && !state.selection;
  setUpPuzzleForm(state);
  return {
    actions: {
      play() {
        host.announce(playAgain(view.timeline));
        return host.run("start");
      },
      ...editorActions(state),
      ...byTool((tool) => () => Object.assign(state, { tool })),
    },
    pressed: {
      ...byKind((kind) => () => kindOf(state.ghost.factor) === kind),
      ...byTool((tool) => () => state.tool === tool),
    },
    gesture: (at, reach) => beginGesture(state, at, reach),
    readings: (world) => pressureRows(world, state.selection),
    hints: () =>
      isStandingBack()
        ? [["run"]]
        : [
            ...(gamePutAside(view.timeline) ? [["play"] as Hint] : []),
            ...hintsFor(state, state.ghost === firstGhost && view.timeline.revision === 0 && view.running),
          ],

    afterTick() {
      if (followed?.serial !== state.selection?.serial) trails.clear();
      followed = state.selection;
      for (const world of worldsOf(view.timeline)) {
        const ball = followed?.kind === "ball" && entityOf(world, followed);
        if (ball) trails.extend(world, [ball]);
      }
    },
    drawUnder(paint, world) {
      drawGrid(paint, areaIn(view).outline, areaIn(view).grid);
      if (followed?.serial === state.selection?.serial) trails.draw(paint, world, false);
    },
    draw(paint, world) {
      const thing = state.draft ?? (state.selection && readThing(world, state.selection));
      if (thing) drawSelection(paint, thing);
      else if (!selected(state) && !host.showsResult() && !view.isPassive && !isStandingBack())
        drawGhost(paint, state.ghost);
    },
    showPanel() {
      if (host.isShowing("edit-section")) showInspector(state);
      if (host.isShowing("table-section")) showSettings(state);
    },
  };
}

function hintsFor(state: Editor, isFresh: boolean): Hint[] {
  const kind = selected(state)?.handle.kind;
  const arrows: Hint = { key: "←↑↓→", label: "Move" };
  const shaping: Hint[] = [arrows, { key: "Shift", label: "Resize" }, ["turn"], ["plain"], ["red"], ["blue"]];
  const rest: Hint[] = [["remove"], ["select"], ["deselect"], ["run"]];
  if (kind === "wall") return [...shaping, ...rest];
  if (kind === "rail")
    return [arrows, { key: "Shift", label: "Move its end" }, ...shaping.slice(2), ["spinLeft"], ["spinRight"], ...rest];
  if (kind === "ball")
    return [arrows, { key: "Shift", label: "Velocity" }, ["spinLeft"], ["spinRight"], ["nextBounce"], ...rest];
  if (kind) return [arrows, ...rest];
  // A newcomer sees only the few hints that matter, until they have tried something.
  if (isFresh)
    return [
      { touch: "Drag on the table to draw a wall" },
      arrows,
      ["place", "Add an obstacle"],
      ["drop"],
      ["debug", "Bounding boxes"],
    ];
  return [...shaping, ["place"], ["remove"], ["drop"], ["ball"], ["railHere"], ["debug"], ["run"]];
}

function drawSelection(paint: Painter, thing: Thing): void {
  if ("left" in thing) {
    paint.outline(thing, COLORS.accent, 2);
    for (const x of [thing.left, thing.right]) {
      for (const y of [thing.top, thing.bottom]) paint.fill(square(x, y, paint.pixels(4)), COLORS.mark);
    }
    return;
  }
  if (isRail(thing) && thing.x2 !== undefined) {
    const capsule = capsuleOf(thing);
    const { x, y, x2, y2, r } = capsule;
    drawCapsule(paint, { ...capsule, r: r + paint.pixels(2) }, COLORS.accent);
    drawCapsule(paint, capsule, factorColor(thing.factor));
    for (const end of [square(x, y, paint.pixels(4)), square(x2, y2, paint.pixels(4))]) paint.fill(end, COLORS.mark);
    return;
  }
  paint.ring(thing, thing.r + paint.pixels(4), COLORS.accent, 2);
  if (!isBall(thing)) return;
  const grip = velocityGrip(thing, paint.viewport.scale);
  paint.line(thing, grip, COLORS.accent, 1, 0.4);
  paint.arrow(thing, arrowTip(thing), COLORS.accent, 2);
  paint.disc(grip.x, grip.y, paint.pixels(4), COLORS.mark);
}
