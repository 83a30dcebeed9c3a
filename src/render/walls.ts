import { centre, grow, height, intersects, type Rect, width } from "../math/rect.ts";
import { brief } from "../math/round.ts";
import { wallRect } from "../sim/bodies.ts";
import { wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS, wallColor } from "./palette.ts";

const PATTERN_PIXELS = 11;

/** With more walls than this in view, their patterns would cost too much and show too little. */
const MAX_PATTERNED = 300;

/** Lines over an area, if they are far enough apart to help. */
export function drawGrid(paint: Painter, outline: Rect, grid: number): void {
  if (grid < paint.pixels(9)) return;
  const { left, top, right, bottom } = inView(paint, outline);
  const half = paint.pixels(0.5);
  const lines = (from: number, to: number): number[] =>
    Array.from({ length: (to - from) / grid + 1 }, (_, i) => (Math.ceil(from / grid) + i) * grid).filter(
      (at) => at < to,
    );
  for (const x of lines(left, right)) paint.fill({ left: x - half, top, right: x + half, bottom }, COLORS.grid, 0.3);
  for (const y of lines(top, bottom)) paint.fill({ left, top: y - half, right, bottom: y + half }, COLORS.grid, 0.3);
}

export function drawWalls(paint: Painter, world: World): void {
  const shown = wallsOf(world).filter((wall) => intersects(wallRect(world, wall), paint.viewport));
  for (const wall of shown) {
    const rect = wallRect(world, wall);
    paint.fill(rect, wallColor(world, wall));
    if (shown.length <= MAX_PATTERNED) drawFactor(paint, rect, world.components.SpeedFactor.value[wall]);
  }
}

/** Stripes for faster, dots for slower, and the number: colour is never the only sign. */
export function drawFactor(paint: Painter, rect: Rect, factor: number): void {
  if (factor === 1) return;
  const gap = paint.pixels(PATTERN_PIXELS);
  const part = grow(inView(paint, rect), -paint.pixels(1.5));
  const [across, down] = [width(part) / gap, height(part) / gap];
  if (factor > 1) {
    for (let i = 0.5; i < across + down; i++) {
      const x = part.left + i * gap;
      paint.line({ x, y: part.top }, { x: x - height(part), y: part.bottom }, COLORS.white, 2, 0.3, part);
    }
  } else {
    const [columns, rows] = [Math.ceil(across), Math.ceil(down)];
    for (let i = 0; columns > 0 && i < columns * rows; i++) {
      const x = part.left + (((i % columns) + 0.5) * width(part)) / columns;
      const y = part.top + ((Math.floor(i / columns) + 0.5) * height(part)) / rows;
      paint.disc(x, y, paint.pixels(1.6), COLORS.white, 0.45);
    }
  }
  // A label would hide a smaller wall.
  if (Math.max(across, down) > 2.2 || Math.min(across, down) > 1.5)
    paint.label(centre(rect), `×${Math.abs(factor - 2 / 3) < 1e-6 ? "⅔" : brief(factor)}`);
}

const inView = ({ viewport: view }: Painter, rect: Rect): Rect => ({
  left: Math.max(rect.left, view.left),
  top: Math.max(rect.top, view.top),
  right: Math.min(rect.right, view.right),
  bottom: Math.min(rect.bottom, view.bottom),
});
