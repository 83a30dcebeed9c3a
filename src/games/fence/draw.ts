import { hasComponent } from "bitecs";
import type { Painter } from "../../kit/looks.ts";
import type { Point } from "../../kit/rules.ts";
import { CELL, cellAt, centre, closedOff, coverOf, FIELD, rectOf, spanThrough } from "./field.ts";
import { growingOf, INTERVAL_TICKS } from "./rules.ts";
import { type Fenced, fenceOf, GOAL, rectsOf, solidGround, wallRect, wallsOf } from "./state.ts";

const [NIGHT, WHITE, GOLD] = ["#0d1233", "#ffffff", "#ffd166"];

/** In the order of FENCE_KINDS. */
const CURSOR_COLORS = ["#5eead4", "#ff6b6b", "#5aa2ff"];

/** The length of each fade: the flash of new ground, the flash of a lost life, and the reveal of a cleared level. */
const FADE_TICKS = 30;

/** Draws the background picture, and darkens the ground that is not claimed yet. */
export function drawField(paint: Painter, world: Fenced): void {
  const { Claimed } = world.components;
  const [width, height] = paint.viewport.isTurned ? [FIELD.bottom, FIELD.right] : [FIELD.right, FIELD.bottom];
  paint.image("sunset", centre(FIELD), width, height, { angle: paint.viewport.isTurned ? Math.PI / 2 : 0 });
  const { interval } = fenceOf(world);
  const darkness = interval > 0 ? 1 - (INTERVAL_TICKS - interval) / FADE_TICKS : 0.96;
  const isClaimed = (wall: number): boolean => hasComponent(world, wall, Claimed);
  for (const open of closedOff(coverOf(rectsOf(world, isClaimed)), [])) {
    paint.fill(open, NIGHT, darkness);
    for (let x = 0; x < FIELD.right; x += 2 * CELL)
      paint.line({ x, y: 0 }, { x, y: FIELD.bottom }, WHITE, 1, 0.06, open);
    for (let y = 0; y < FIELD.bottom; y += 2 * CELL)
      paint.line({ x: 0, y }, { x: FIELD.right, y }, WHITE, 1, 0.06, open);
  }
  const newness = (wall: number): number => 1 - (world.stats.ticks - Claimed.tick[wall]) / FADE_TICKS;
  for (const wall of paint.isCalm ? [] : wallsOf(world)) {
    if (isClaimed(wall) && newness(wall) > 0) paint.fill(wallRect(world, wall), WHITE, 0.8 * newness(wall));
  }
}

/** Draws the cursor, and a preview of the fence that would be built there. */
export function drawCursor(paint: Painter, world: Fenced, at: Point): void {
  const [ground, cell, { upright, kind }] = [solidGround(world), cellAt(at), fenceOf(world)];
  const color = ground[cell] ? "#8593a8" : (CURSOR_COLORS[kind] ?? CURSOR_COLORS[0]);
  if (!ground[cell] && growingOf(world).length === 0) paint.fill(spanThrough(ground, cell, !!upright), color, 0.16);
  paint.glow(at.x, at.y, 2 * CELL, color, 0.5);
  paint.outline(rectOf(cell), WHITE, 1.5);
  for (const way of [-1, 1]) {
    const along = (cells: number): Point =>
      upright ? { x: at.x, y: at.y + way * cells * CELL } : { x: at.x + way * cells * CELL, y: at.y };
    paint.arrow(along(0.8), along(2.2), color, 2.5);
  }
}

export function drawGrowing(paint: Painter, world: Fenced): void {
  const { dx, dy } = world.components.Growing;
  for (const half of growingOf(world)) {
    const rect = wallRect(world, half);
    const { x, y } = centre(rect);
    paint.fill(rect, WHITE, 0.35);
    paint.glow(x + dx[half] * (rect.right - x), y + dy[half] * (rect.bottom - y), 2 * CELL, WHITE, 0.7);
  }
}

/** Draws the progress bar on the top border, and a banner for a cleared level or a red flash for a lost life. */
export function drawProgress(paint: Painter, world: Fenced): void {
  const { claimed, interval, level, sinceLoss } = fenceOf(world);
  const bar = { ...FIELD, top: -7, bottom: -1 };
  if (claimed > 0) paint.fill({ ...bar, right: FIELD.right * claimed }, GOLD);
  paint.fill({ ...bar, left: FIELD.right * GOAL - 1, right: FIELD.right * GOAL + 1 }, WHITE);
  if (interval > 0) paint.label(centre(FIELD), `Level ${level} cleared!`, "banner");
  else if (sinceLoss < FADE_TICKS) paint.fill(FIELD, "#ff3b3b", 0.3 * (1 - sinceLoss / FADE_TICKS));
}
