// What the user is holding and has selected. None of it is part of the table, so none of it is in the log.

import { centre, height, type Point } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import type { Ball, Rail, Wall } from "../../sim/bodies.ts";
import type { Kind } from "../../sim/kinds.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { rounded } from "../../view/dom.ts";
import { areaIn, sideIn, worldIn } from "../../view/view.ts";
import { centredOn } from "../common/ghost.ts";
import type { Host } from "../common/mode.ts";
import { puzzleDraftIn } from "./makePuzzle.ts";
import { railBetween } from "./rails.ts";
import { scatterOf } from "./random.ts";
import { addThing, type Handle, middleOf, nameOf, readThing, type Thing } from "./things.ts";

export type Tool = Kind | "pan";

export interface Editor {
  host: Host;
  ghost: Wall;
  tool: Tool;
  /** Read it through `selected`, because the thing may not be on the table at this moment. */
  selection?: Handle;
  /** What a drag would make, until the pointer is released. */
  draft?: Thing;
  /** The gravity that was last switched off, to bring back when it is switched on. */
  gravity?: Point;
}

export function createEditor(host: Host): Editor {
  const area = areaIn(host.view);
  const { inside, grid } = area;
  const stock = puzzleDraftIn(host.view.timeline)?.stock[0];
  const wall = { left: 0, top: 0, right: stock?.width ?? 6 * grid, bottom: stock?.height ?? grid, factor: 1 };
  // The ghost starts near the top, clear of whatever the table is there to show.
  return {
    host,
    tool: "wall",
    ghost: centredOn(wall, { x: centre(inside).x, y: inside.top + height(inside) / 10 }, area),
  };
}

export const timelineOf = ({ host }: Editor): Timeline => host.view.timeline;

/** The selection, as it is on the side that was pressed last. */
export function selected({ host, selection }: Editor): { handle: Handle; thing: Thing } | undefined {
  const thing = selection && readThing(sideIn(host.view), selection);
  return thing && { handle: selection, thing };
}

export function select(editor: Editor, handle: Handle): void {
  const { view, announce, showSection } = editor.host;
  const thing = readThing(sideIn(view), handle);
  if (!thing) return;
  editor.selection = handle;
  const { x, y } = middleOf(thing);
  announce(`Selected ${nameOf(sideIn(view), handle)} at ${rounded(x)}, ${rounded(y)}.`, "unseen");
  showSection("edit-section", "inspector");
}

export function restingBall({ host: { view } }: Editor, { x, y }: Point): Ball {
  const { radius } = scatterOf(view.timeline, areaIn(view));
  return { x, y, vx: 0, vy: 0, r: tidy((radius[0] + radius[1]) / 2) };
}

export function addAndSelectBall(editor: Editor, ball: Ball): string {
  const { view } = editor.host;
  settle(view.timeline);
  const serial = worldIn(view).nextSerial;
  const message = addThing(timelineOf(editor), "ball", ball);
  editor.selection = { kind: "ball", serial };
  if (editor.host.isShowing("edit-section")) editor.host.showSection("edit-section", "inspector");
  return message;
}

export const addPocket = (editor: Editor, { x, y }: Point): string =>
  addThing(timelineOf(editor), "pocket", { x, y, r: 1.5 * areaIn(editor.host.view).grid });

export const addRoundZone = (editor: Editor, { x, y }: Point): string =>
  addThing(timelineOf(editor), "zone", { x, y, r: 2 * areaIn(editor.host.view).grid });

/** A rail of the ghost's kind: plain, red or blue. */
export const newRail = ({ host, ghost }: Editor, from: Point, to?: Point): Rail =>
  railBetween(from, to, areaIn(host.view).grid, ghost.factor);

export const addRail = (editor: Editor, from: Point, to?: Point): string =>
  addThing(timelineOf(editor), "rail", newRail(editor, from, to));
