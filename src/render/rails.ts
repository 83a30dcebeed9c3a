import { type Capsule, capsuleBox } from "../math/capsule.ts";
import { centre, grow, intersects, length } from "../math/rect.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";
import { surfaceLabel } from "./walls.ts";

export function drawRail(paint: Painter, world: World, rail: number, capsule: Capsule, color: number): void {
  const box = capsuleBox(capsule);
  if (!intersects(box, paint.viewport)) return;
  // That is all that the lab's rules see of it.
  if (world.settings.rules === "lab") paint.fill(box, color, 0.25);
  drawCapsule(paint, capsule, color);
  drawMarks(paint, capsule, world.components.SpeedFactor.value[rail]);
  const label = surfaceLabel(world, rail);
  if (label && box.right - box.left + box.bottom - box.top > paint.pixels(64)) paint.label(centre(box), label);
}

export function drawCapsule(paint: Painter, { x, y, x2, y2, r }: Capsule, color: number): void {
  if (x === x2 && y === y2) return void paint.sphere(x, y, r, color);
  paint.disc(x, y, r, color);
  paint.line({ x, y }, { x: x2, y: y2 }, color, 2 * r * paint.viewport.scale, 1, grow(paint.viewport, r));
  paint.disc(x2, y2, r, color);
}

const MAX_MARKS = 80;

/** Stripes for faster and dots for slower, as on a wall. */
function drawMarks(paint: Painter, { x, y, x2, y2, r }: Capsule, factor: number): void {
  const count = factor === 1 ? 0 : Math.min(Math.ceil(length(x2 - x, y2 - y) / paint.pixels(11)) || 1, MAX_MARKS);
  for (let i = 0.5; i < count; i++) {
    const at = { x: x + ((x2 - x) * i) / count, y: y + ((y2 - y) * i) / count };
    if (factor < 1) paint.disc(at.x, at.y, Math.min(paint.pixels(1.6), r / 2), COLORS.mark, 0.6);
    else
      paint.line(
        { x: at.x + 0.6 * r, y: at.y - 0.6 * r },
        { x: at.x - 0.6 * r, y: at.y + 0.6 * r },
        COLORS.mark,
        2,
        0.4,
      );
  }
}
