// The ghost: the outline of the next wall. It stays on the grid and on the table.
import { centre, clamp, height, type Point, type Rect, width } from "../../math/rect.ts";
import { snap, tidy } from "../../math/round.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS, factorColor } from "../../render/palette.ts";
import { drawFactor } from "../../render/walls.ts";
import type { Wall } from "../../sim/bodies.ts";
import type { Area } from "../../table/area.ts";
import { keepInView } from "../../view/camera.ts";
import { viewportIn } from "../../view/view.ts";
import type { Command, Host } from "./mode.ts";

export const WALL_FACTORS = { plain: 1, red: 1.5, blue: 0.8 };
export type WallKind = keyof typeof WALL_FACTORS;

export const kindOf = (factor: number): WallKind => (factor > 1 ? "red" : factor < 1 ? "blue" : "plain");

export const GHOST_COMMANDS: Record<string, Command> = {
  turn: { label: "Turn", help: "Turn the ghost a quarter", keys: ["R"] },
  plain: { label: "Plain", help: "Plain wall", keys: ["1"] },
  red: { label: "Red", help: "Red wall: faster", keys: ["2"] },
  blue: { label: "Blue", help: "Blue wall: slower", keys: ["3"] },
  remove: {
    label: "Remove",
    help: "Remove the obstacle under the ghost, or the selection",
    keys: ["Delete", "Backspace"],
    keyLabel: "Del",
  },
};

/** One entry for each kind of wall, under the name of its command. */
export const byKind = <T>(make: (kind: WallKind) => T): Record<string, T> =>
  Object.fromEntries((Object.keys(WALL_FACTORS) as WallKind[]).map((kind) => [kind, make(kind)]));

export function drawGhost(paint: Painter, ghost: Wall, isLegal = true): void {
  const { left, top, right, bottom, factor } = ghost;
  paint.fill(ghost, factorColor(factor), isLegal ? 0.45 : 0.15);
  drawFactor(paint, ghost, factor);
  paint.outline(ghost, isLegal ? COLORS.mark : COLORS.warning, 1.5);
  if (!isLegal) paint.line({ x: left, y: top }, { x: right, y: bottom }, COLORS.warning, 1.5);
}

/** Keeps a ghost that the keys have moved in view, and tells a screen reader where it is. */
export function followGhost({ view, announce }: Host, ghost: Wall): void {
  keepInView(view.camera, viewportIn(view), centre(ghost));
  announce(`Ghost from ${ghost.left}, ${ghost.top} to ${ghost.right}, ${ghost.bottom}.`, "unseen");
}

/** A wall of this size as near to (left, top) as the grid and the table allow. */
function fitted<T extends Rect>(wall: T, left: number, top: number, w: number, h: number, { inside, grid }: Area): T {
  const along = (start: number, size: number, min: number, max: number): [number, number] => {
    const first = Math.ceil(tidy(min / grid)) * grid;
    const room = Math.floor(tidy(max / grid)) * grid - first;
    // A table narrower than the grid gets a wall as wide as itself.
    if (room < grid / 2) return [min, max];
    const length = Math.min(size, room);
    const from = clamp(snap(start, grid), first, first + Math.floor(tidy((room - length) / grid)) * grid);
    return [snap(from, grid), tidy(from + length)];
  };
  const [newLeft, right] = along(left, w, inside.left, inside.right);
  const [newTop, bottom] = along(top, h, inside.top, inside.bottom);
  return { ...wall, left: newLeft + 0, top: newTop + 0, right, bottom };
}

/**
 * Takes `next` only on the axes that change. The other keeps its place even off the grid, as it may have been typed.
 */
function onAxes<T extends Rect>(old: T, next: T, changesX: boolean, changesY: boolean): T {
  const [{ left, right }, { top, bottom }] = [changesX ? next : old, changesY ? next : old];
  return { ...old, left, top, right, bottom };
}

export const moved = <T extends Rect>(wall: T, dx: number, dy: number, area: Area): T =>
  onAxes(wall, fitted(wall, wall.left + dx, wall.top + dy, width(wall), height(wall), area), dx !== 0, dy !== 0);

export const sized = <T extends Rect>(wall: T, w: number, h: number, area: Area): T =>
  fitted(wall, wall.left, wall.top, w, h, area);

export function resized<T extends Rect>(wall: T, dx: number, dy: number, area: Area): T {
  const next = sized(wall, Math.max(width(wall) + dx, area.grid), Math.max(height(wall) + dy, area.grid), area);
  return onAxes(wall, next, dx !== 0, dy !== 0);
}

export const centredOn = <T extends Rect>(wall: T, { x, y }: Point, area: Area): T =>
  fitted(wall, x - width(wall) / 2, y - height(wall) / 2, width(wall), height(wall), area);

/** A quarter turn about the wall's middle, rounded so that two turns bring it back. */
export function turned<T extends Rect>(wall: T, area: Area): T {
  const shift = Math.trunc(tidy((width(wall) - height(wall)) / 2 / area.grid)) * area.grid;
  return fitted(wall, wall.left + shift, wall.top - shift, height(wall), width(wall), area);
}

/** The wall between two corners, at least one grid step each way. */
export function spanning<T extends Rect>(wall: T, a: Point, b: Point, area: Area): T {
  const { grid, inside } = area;
  const xs = [a.x, b.x].map((x) => snap(clamp(x, inside.left, inside.right), grid));
  const ys = [a.y, b.y].map((y) => snap(clamp(y, inside.top, inside.bottom), grid));
  const size = ([from, to]: number[]): number => Math.max(Math.abs(to - from), grid);
  return fitted(wall, Math.min(...xs), Math.min(...ys), size(xs), size(ys), area);
}
