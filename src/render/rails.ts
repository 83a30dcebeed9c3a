import { type Capsule, capsuleBetween, capsuleBox } from "../math/capsule.ts";
import { centre, intersects, length, type Point } from "../math/rect.ts";
import { railCapsule } from "../sim/bodies.ts";
import { speedOf } from "../sim/measures.ts";
import { capsuleAfter } from "../sim/obstacles.ts";
import { railsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";
import { surfaceLabel } from "./walls.ts";

/** With more rails than this, their labels would cover each other. */
const MOST_LABELLED = 30;

/** Where a rail was, part of the way through the last tick. */
export function railAt(world: World, rail: number, progress: number): Capsule {
  const [end, from, motion] = [railCapsule(world, rail), world.tick.movedFrom.get(rail), world.tick.motions.get(rail)];
  if (progress === 1) return end;
  return from && "x2" in from
    ? capsuleBetween(from, end, progress)
    : motion?.from
      ? capsuleAfter(motion, progress)
      : end;
}

export function drawRail(paint: Painter, world: World, rail: number, color: number, isTeaching: boolean): void {
  const capsule = paint.railAt(rail);
  const box = capsuleBox(capsule);
  if (!intersects(box, paint.viewport)) return;
  // The lab's rules see only the rail's bounding box, so that is shown too.
  if (world.settings.rules === "lab") paint.fill(box, color, 0.25);
  drawCapsule(paint, capsule, color);
  if (!isTeaching) return;
  drawMarks(paint, capsule, world.components.SpeedFactor.value[rail]);
  drawMotion(paint, world, rail, capsule);
  const label = railsOf.count(world) <= MOST_LABELLED && surfaceLabel(world, rail);
  if (label && box.right - box.left + box.bottom - box.top > paint.pixels(64)) paint.label(centre(box), label);
}

/** Draws an arrow for the rail's velocity, and another around its pivot for its spin. */
function drawMotion(paint: Painter, world: World, rail: number, { x, y, r }: Capsule): void {
  const { Velocity, Spin } = world.components;
  const ticks = paint.pixels(22) / speedOf(world, rail);
  if (ticks < Infinity)
    paint.arrow({ x, y }, { x: x + ticks * Velocity.x[rail], y: y + ticks * Velocity.y[rail] }, COLORS.mark);
  if (Spin.value[rail]) drawArc(paint, { x, y }, r + paint.pixels(8), 4 * Math.sign(Spin.value[rail]), COLORS.mark);
}

/** A curved arrow that starts straight above the point, and goes round it by `angle`. */
export function drawArc(paint: Painter, { x, y }: Point, r: number, angle: number, color: number): void {
  const at = (share: number): Point => ({ x: x + r * Math.sin(share * angle), y: y - r * Math.cos(share * angle) });
  for (let eighth = 0; eighth < 7; eighth++) paint.line(at(eighth / 8), at((eighth + 1) / 8), color, 1.5);
  paint.arrow(at(7 / 8), at(1.08), color);
}

export function drawCapsule(paint: Painter, capsule: Capsule, color: number): void {
  const { x, y, x2, y2, r } = capsule;
  if (x === x2 && y === y2) paint.sphere(x, y, r, color);
  else paint.capsule(capsule, color);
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
