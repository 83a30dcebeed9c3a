import { hasComponent } from "bitecs";
import { centre, clamp, grow, height, type Point, type Rect, width } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { COLORS, factorColor } from "../../render/palette.ts";
import { wallRect } from "../../sim/bodies.ts";
import { wallsOf } from "../../sim/queries.ts";
import { CELL, cellAt, FIELD, rectOf, spanThrough } from "./field.ts";
import { growingOf, INTERVAL_TICKS } from "./rules.ts";
import { FENCE_KINDS, type Fenced, fenceOf, GOAL, solidGround } from "./state.ts";

export const FLOOR = 0x0e1726;

/** Table units a tick. */
const SWEEP_SPEED = 11;
const LOSS_FLASH_TICKS = 30;

/** The fence that would be built from here. */
export function drawCursor(paint: Painter, world: Fenced, at: Point, isUpright: boolean, kind: number): void {
  const [ground, cell] = [solidGround(world), cellAt(at)];
  const { factor } = FENCE_KINDS[kind] ?? FENCE_KINDS[0];
  const color = ground[cell] ? COLORS.plain : factor === 1 ? COLORS.accent : factorColor(factor);
  if (!ground[cell] && growingOf(world).length === 0) paint.fill(spanThrough(ground, cell, isUpright), color, 0.16);
  paint.glow(at.x, at.y, 2 * CELL, color, 0.5);
  paint.outline(rectOf(cell), COLORS.mark, 1.5);
  for (const way of [-1, 1]) {
    const along = (cells: number): Point =>
      isUpright ? { x: at.x, y: at.y + way * cells * CELL } : { x: at.x + way * cells * CELL, y: at.y };
    paint.arrow(along(0.8), along(2.2), color, 2.5);
  }
}

export function drawFences(paint: Painter, world: Fenced, isCalm: boolean): void {
  const { Growing, Claimed } = world.components;
  for (const half of growingOf(world)) {
    const rect = wallRect(world, half);
    const { x, y } = centre(rect);
    paint.fill(rect, COLORS.mark, 0.35);
    paint.glow(
      x + (Growing.dx[half] * width(rect)) / 2,
      y + (Growing.dy[half] * height(rect)) / 2,
      2 * CELL,
      COLORS.mark,
      0.7,
    );
  }
  for (const wall of isCalm ? [] : wallsOf(world)) {
    const swept = (world.stats.ticks - Claimed.tick[wall]) * SWEEP_SPEED;
    const rect = wallRect(world, wall);
    const isGround = hasComponent(world, wall, Claimed) && Math.min(width(rect), height(rect)) > CELL;
    if (isGround && swept < FIELD.right) drawSweep(paint, rect, { x: Claimed.x[wall], y: Claimed.y[wall] }, swept);
  }
}

/** A bright edge runs over new ground, away from the fence that closed it off. What lies ahead still looks open. */
function drawSweep(paint: Painter, rect: Rect, from: Point, swept: number): void {
  const isAcross = from.x < rect.left || from.x > rect.right;
  const [low, high, start] = isAcross ? (["left", "right", from.x] as const) : (["top", "bottom", from.y] as const);
  const isForward = start < (rect[low] + rect[high]) / 2;
  const at = (behind: number): number => clamp(start + (isForward ? 1 : -1) * (swept - behind), rect[low], rect[high]);
  const band = (a: number, b: number): Rect => ({ ...rect, [low]: Math.min(a, b), [high]: Math.max(a, b) });
  const paintBand = (a: number, b: number, color: number, alpha: number): void => {
    if (a !== b) paint.fill(band(a, b), color, alpha);
  };
  paintBand(at(0), rect[isForward ? high : low], FLOOR, 1);
  for (const tail of [8, 24, 48, 90]) paintBand(at(tail), at(0), COLORS.accent, 0.25);
}

/** The share claimed, along the top border, and what has just happened. */
export function drawProgress(paint: Painter, world: Fenced): void {
  const { claimed, interval, level, sinceLoss } = fenceOf(world);
  const bar = { ...FIELD, top: -8, bottom: -1 };
  if (claimed > 0) paint.fill({ ...bar, right: FIELD.right * claimed }, COLORS.accent);
  paint.fill({ ...bar, left: FIELD.right * GOAL - 1, right: FIELD.right * GOAL + 1 }, COLORS.mark);
  if (sinceLoss < LOSS_FLASH_TICKS && interval === 0)
    paint.outline(grow(FIELD, 4), COLORS.red, 8 * paint.viewport.scale);
  if (interval === 0) return;
  paint.fill(FIELD, FLOOR, Math.min((2 * (INTERVAL_TICKS - interval)) / INTERVAL_TICKS, 1) * 0.5);
  paint.label(centre(FIELD), `Level ${level} cleared!`, "banner");
}
