import { centre, grow, height, intersects, type Rect, width } from "../math/rect.ts";
import { wallRect } from "../sim/entities.ts";
import { type World, wallsOf } from "../sim/world.ts";
import { brief, disc, fill, label, line, pixels } from "./paint.ts";
import { COLORS, wallColor } from "./palette.ts";
import type { Pane } from "./pane.ts";
import type { Scene } from "./scene.ts";

const PATTERN_PIXELS = 11;

/** With more walls than this in view, their patterns would cost too much and show too little. */
const MAX_PATTERNED = 300;

export function drawCloth(pane: Pane, { outline, grid, world }: Scene): void {
  fill(pane, outline, world.settings.cue ? COLORS.felt : COLORS.cloth);
  if (!grid || grid < pixels(pane, 9)) return;
  const { left, top, right, bottom } = inView(pane, outline);
  const half = pixels(pane, 0.5);
  const lines = (from: number, to: number): number[] =>
    Array.from({ length: (to - from) / grid + 1 }, (_, i) => (Math.ceil(from / grid) + i) * grid).filter(
      (at) => at < to,
    );
  for (const x of lines(left, right)) fill(pane, { left: x - half, top, right: x + half, bottom }, COLORS.grid, 0.3);
  for (const y of lines(top, bottom)) fill(pane, { left, top: y - half, right, bottom: y + half }, COLORS.grid, 0.3);
}

export function drawWalls(pane: Pane, world: World): void {
  const shown = wallsOf(world).filter((wall) => intersects(wallRect(world, wall), pane.view));
  const own = new Set(wallsOf(world).slice(world.settings.puzzle?.fixedWalls ?? Infinity));
  for (const wall of shown) {
    const rect = wallRect(world, wall);
    // In a puzzle, a light rim marks the player's walls.
    if (own.has(wall)) fill(pane, rect, COLORS.accent);
    fill(pane, own.has(wall) ? grow(rect, -pixels(pane, 2)) : rect, wallColor(world, wall));
    if (shown.length <= MAX_PATTERNED) drawFactor(pane, rect, world.components.SpeedFactor.value[wall]);
  }
}

/** Stripes for faster, dots for slower, and the number: colour is never the only sign. */
export function drawFactor(pane: Pane, rect: Rect, factor: number): void {
  if (factor === 1) return;
  const gap = pixels(pane, PATTERN_PIXELS);
  const part = grow(inView(pane, rect), -pixels(pane, 1.5));
  const [across, down] = [width(part) / gap, height(part) / gap];
  if (factor > 1) {
    for (let i = 0.5; i < across + down; i++) {
      const x = part.left + i * gap;
      line(pane, { x, y: part.top }, { x: x - height(part), y: part.bottom }, COLORS.white, 2, 0.3, part);
    }
  } else {
    const [columns, rows] = [Math.ceil(across), Math.ceil(down)];
    for (let i = 0; columns > 0 && i < columns * rows; i++) {
      const x = part.left + (((i % columns) + 0.5) * width(part)) / columns;
      const y = part.top + ((Math.floor(i / columns) + 0.5) * height(part)) / rows;
      disc(pane, x, y, pixels(pane, 1.6), COLORS.white, 0.45);
    }
  }
  // A label would hide a smaller wall.
  if (Math.max(across, down) > 2.2 || Math.min(across, down) > 1.5)
    label(pane, centre(rect), `×${Math.abs(factor - 2 / 3) < 1e-6 ? "⅔" : brief(factor)}`);
}

const inView = ({ view }: Pane, rect: Rect): Rect => ({
  left: Math.max(rect.left, view.left),
  top: Math.max(rect.top, view.top),
  right: Math.min(rect.right, view.right),
  bottom: Math.min(rect.bottom, view.bottom),
});
