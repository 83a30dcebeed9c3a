// The ghost: the outline of the next wall. It stays on the grid and on the table.
import { centre, clamp, height, type Point, type Rect, width } from "../math/rect.ts";
import type { Wall } from "../sim/entities.ts";
import type { Table } from "../table/schema.ts";
import { type Area, snap, tidy } from "./area.ts";

export const WALL_FACTORS = { plain: 1, red: 1.5, blue: 0.8 };
export type WallKind = keyof typeof WALL_FACTORS;

export const kindOf = (factor: number): WallKind => (factor > 1 ? "red" : factor < 1 ? "blue" : "plain");

export function firstGhost({ puzzle }: Table, area: Area): Wall {
  const { width: w, height: h, factor } = puzzle?.stock[0] ?? { width: 6 * area.grid, height: area.grid, factor: 1 };
  const { x, y } = centre(area.inside);
  // Outside a puzzle it starts high up, clear of what the table is there to show.
  const spot = { x, y: puzzle ? y : area.inside.top + height(area.inside) / 10 };
  return centredOn({ left: 0, top: 0, right: w, bottom: h, factor }, spot, area);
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

export const moved = <T extends Rect>(wall: T, dx: number, dy: number, area: Area): T =>
  fitted(wall, wall.left + dx, wall.top + dy, width(wall), height(wall), area);

export const sized = <T extends Rect>(wall: T, w: number, h: number, area: Area): T =>
  fitted(wall, wall.left, wall.top, w, h, area);

export const resized = <T extends Rect>(wall: T, dx: number, dy: number, area: Area): T =>
  sized(wall, Math.max(width(wall) + dx, dx ? area.grid : 0), Math.max(height(wall) + dy, dy ? area.grid : 0), area);

export const centredOn = <T extends Rect>(wall: T, { x, y }: Point, area: Area): T =>
  moved(wall, x - centre(wall).x, y - centre(wall).y, area);

/** About its middle, rounded so that two turns bring it back. */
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

/** Whether two rectangles share more than an edge. */
export const overlap = (a: Rect, b: Rect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
