// What the page lays over the table: flashes, the ghost, the selection, the cue and a caught tunnelling.
import { centre, grow, height, type Point, square, union, width } from "../math/rect.ts";
import { arrow, disc, fill, label, line, outline, pixels, ring } from "./paint.ts";
import { COLORS, factorColor } from "./palette.ts";
import type { Pane } from "./pane.ts";
import { arrowTip, type Flash, type Scene } from "./scene.ts";
import { drawFactor } from "./walls.ts";

export function drawOverlays(pane: Pane, scene: Scene): void {
  const { flashes, ghost, selected, aim, tunnel, title } = scene;
  for (const flash of flashes) drawFlash(pane, flash);
  if (ghost) {
    fill(pane, ghost, factorColor(ghost.factor), ghost.legal ? 0.45 : 0.15);
    drawFactor(pane, ghost, ghost.factor);
    outline(pane, ghost, ghost.legal ? COLORS.white : COLORS.warning, 1.5);
    if (!ghost.legal)
      line(pane, { x: ghost.left, y: ghost.top }, { x: ghost.right, y: ghost.bottom }, COLORS.warning, 1.5);
  }
  if (selected) drawSelection(pane, selected);
  if (aim) {
    const behind = (radii: number): Point => ({
      x: aim.x - radii * aim.r * Math.cos(aim.angle),
      y: aim.y - radii * aim.r * Math.sin(aim.angle),
    });
    const tip = 1.4 + 4 * aim.power;
    line(pane, behind(tip), behind(tip + 18), 0xd9b382, 0.45 * aim.r * pane.view.scale);
    line(pane, behind(tip), behind(tip + 0.7), COLORS.white, 0.45 * aim.r * pane.view.scale);
  }
  if (tunnel) drawTunnel(pane, tunnel);
  const titleY = Math.max(scene.outline.top - pixels(pane, 14), pane.view.top + pixels(pane, 10));
  if (title) label(pane, { x: centre(pane.view).x, y: titleY }, title);
}

function drawFlash(pane: Pane, { x, y, color, size, age, heading }: Flash): void {
  const reach = pixels(pane, size * (1 - (1 - age) ** 3));
  if (heading === undefined) ring(pane, { x, y }, reach, color, 3 * (1 - age), 1 - age * age);
  else disc(pane, x + reach * Math.cos(heading), y + reach * Math.sin(heading), pixels(pane, 6 * (1 - age)), color);
}

function drawSelection(pane: Pane, thing: NonNullable<Scene["selected"]>): void {
  const handle = (x: number, y: number): void => fill(pane, square(x, y, pixels(pane, 4)), COLORS.white);
  if ("left" in thing) {
    outline(pane, thing, COLORS.accent, 2);
    for (const x of [thing.left, thing.right]) for (const y of [thing.top, thing.bottom]) handle(x, y);
    return;
  }
  ring(pane, thing, thing.r + pixels(pane, 4), COLORS.accent, 2);
  if (!("vx" in thing)) return;
  const tip = arrowTip(thing);
  arrow(pane, thing, tip, COLORS.accent, 2);
  disc(pane, tip.x, tip.y, pixels(pane, 4), COLORS.white);
}

function drawTunnel(pane: Pane, { before, after, skipped }: NonNullable<Scene["tunnel"]>): void {
  outline(pane, skipped, COLORS.debugHit, 2);
  outline(pane, before, COLORS.debugNow, 2);
  outline(pane, after, COLORS.debugNext, 2);
  arrow(pane, centre(before), centre(after), COLORS.white, 2);
  const around = grow(union(before, after), pixels(pane, 14));
  label(pane, { x: centre(before).x, y: before.top <= after.top ? around.top : around.bottom }, "before");
  label(pane, { x: centre(after).x, y: before.top <= after.top ? around.bottom : around.top }, "after");
  const isUpright = height(skipped) >= width(skipped);
  const beside = isUpright
    ? { x: centre(skipped).x, y: around.top - pixels(pane, 20) }
    : { x: around.right + pixels(pane, 30), y: centre(skipped).y };
  label(pane, beside, "skipped");
}
