import { hasComponent } from "bitecs";
import {
  centre,
  grow,
  height,
  intersection,
  intersects,
  longSide,
  type Rect,
  SIDES,
  shifted,
  width,
} from "../math/rect.ts";
import { brief } from "../math/round.ts";
import { wallRect } from "../sim/bodies.ts";
import { INHERITED } from "../sim/components.ts";
import { speedOf } from "../sim/measures.ts";
import { movingWallsOf, wallsOf } from "../sim/queries.ts";
import { DEFAULT_MAX_SPEED } from "../sim/settings.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";

const PATTERN_PIXELS = 11;

/** With more walls than this in view, their patterns would cost too much and show too little. */
const MAX_PATTERNED = 300;

/** Draws the grid's lines over an area, unless they would be too close together to help. */
export function drawGrid(paint: Painter, outline: Rect, grid: number): void {
  if (grid < paint.pixels(9)) return;
  const { left, top, right, bottom } = intersection(outline, paint.viewport);
  const half = paint.pixels(0.5);
  const lines = (from: number, to: number): number[] =>
    Array.from({ length: (to - from) / grid + 1 }, (_, i) => (Math.ceil(from / grid) + i) * grid).filter(
      (at) => at < to,
    );
  for (const x of lines(left, right)) paint.fill({ left: x - half, top, right: x + half, bottom }, COLORS.grid, 0.3);
  for (const y of lines(top, bottom)) paint.fill({ left, top: y - half, right, bottom: y + half }, COLORS.grid, 0.3);
}

/** Returns a function that draws a wall where it was `progress` of the way through the last tick. */
export function wallDrawer(
  paint: Painter,
  world: World,
  progress: number,
  isTeaching: boolean,
): (wall: number, end: Rect, color: number) => void {
  const { Velocity, SpeedFactor } = world.components;
  const isShown = (rect: Rect): boolean => intersects(rect, paint.viewport);
  const hasPatterns =
    isTeaching && wallsOf(world).filter((wall) => isShown(wallRect(world, wall))).length <= MAX_PATTERNED;
  return (wall, end, color) => {
    if (!isShown(end)) return;
    const [vx, vy] = [Velocity.x[wall], Velocity.y[wall]];
    const rect = wallAt(world, wall, end, progress);
    if (SpeedFactor.value[wall] !== 1 && hasPatterns && longSide(rect) < paint.pixels(400)) {
      paint.fill(grow(rect, paint.pixels(3)), color, 0.2);
    }
    paint.fill(rect, color);
    if (hasPatterns) drawFactor(paint, rect, SpeedFactor.value[wall], surfaceLabel(world, wall));
    if (!isTeaching || !(vx || vy) || !movingWallsOf.has(world, wall)) return;
    const [from, ticks] = [centre(rect), paint.pixels(22) / speedOf(world, wall)];
    paint.arrow(from, { x: from.x + ticks * vx, y: from.y + ticks * vy }, COLORS.mark);
  };
}

/** Where a wall was, part of the way through the last tick. */
export function wallAt({ tick }: World, wall: number, end: Rect, progress: number): Rect {
  const [from, motion] = [tick.movedFrom.get(wall), tick.motions.get(wall)];
  if (from && "left" in from) {
    const [left, top, right, bottom] = SIDES.map((side) => end[side] + (from[side] - end[side]) * (1 - progress));
    return { left, top, right, bottom };
  }
  const back = Math.max(Math.min(motion?.until ?? 0, 1) - progress, 0);
  return motion ? shifted(end, -back * motion.x, -back * motion.y) : end;
}

const factorLabel = (factor: number): string =>
  factor === 1 ? "" : `×${Math.abs(factor - 2 / 3) < 1e-6 ? "⅔" : brief(factor)}`;

/** An obstacle's label: its speed factor, with any top speed, or else its own restitution, friction and layers. */
export function surfaceLabel(world: World, entity: number): string {
  const { SpeedFactor, Restitution, Friction, Layers, Border } = world.components;
  const { settings } = world;
  const isLimited = SpeedFactor.value[entity] > 1 && settings.maxSpeed !== DEFAULT_MAX_SPEED;
  if (isLimited) return `${factorLabel(SpeedFactor.value[entity])}\nup to ${brief(settings.maxSpeed)}`;
  const own = (
    [
      ["e", Restitution],
      ["μ", Friction],
    ] as const
  ).flatMap(([name, { value }]) => (value[entity] === INHERITED ? [] : `${name} = ${brief(value[entity])}`));
  // An obstacle on the first layer stops an ordinary ball, so its other layers need no mention.
  if (!(Layers.value[entity] & 1)) own.push(`layers ${Layers.value[entity]}`);
  // A border wall with the usual elastic bounce needs no label.
  const isPlainBorder = hasComponent(world, entity, Border) && own.join() === "e = 1";
  return factorLabel(SpeedFactor.value[entity]) || (isPlainBorder ? "" : own.join(", "));
}

/** Draws stripes for faster, dots for slower, and the number, so that colour is never the only sign. */
export function drawFactor(paint: Painter, rect: Rect, factor: number, label: string = factorLabel(factor)): void {
  if (!label) return;
  const gap = paint.pixels(PATTERN_PIXELS);
  const part = grow(intersection(rect, paint.viewport), -paint.pixels(1.5));
  const [across, down] = [width(part) / gap, height(part) / gap];
  if (factor > 1) {
    for (let i = 0.5; i < across + down; i++) {
      const x = part.left + i * gap;
      paint.line({ x, y: part.top }, { x: x - height(part), y: part.bottom }, COLORS.mark, 2, 0.3, part);
    }
  } else if (factor < 1) {
    const [columns, rows] = [Math.ceil(across), Math.ceil(down)];
    for (let i = 0; columns > 0 && i < columns * rows; i++) {
      const x = part.left + (((i % columns) + 0.5) * width(part)) / columns;
      const y = part.top + ((Math.floor(i / columns) + 0.5) * height(part)) / rows;
      paint.disc(x, y, paint.pixels(1.6), COLORS.mark, 0.45);
    }
  }
  // A label would hide a small wall. So it stands underneath, and a tiny wall gets none.
  if (Math.max(across, down) <= 2.2 && Math.min(across, down) <= 1.5) return;
  const [at, lines] = [centre(rect), label.split("\n").length];
  if (longSide(rect) < 1.9 * lines * paint.labelSize()) at.y = rect.bottom + 0.8 * lines * paint.labelSize();
  paint.label(at, label);
}
