// What the page lays over the table: paths, flashes, the ghost, the selection, the cue and a caught tunnelling.
import { centre, grow, length, type Point, square, union } from "../math/rect.ts";
import { arrow, brief, disc, fill, label, line, outline, pixels, ring } from "./paint.ts";
import { ballColor, COLORS, factorColor } from "./palette.ts";
import type { Pane } from "./pane.ts";
import { arrowTip, type Scene } from "./scene.ts";
import { drawFactor } from "./walls.ts";

export function drawPaths(pane: Pane, { paths, world }: Scene): void {
  const { rules, puzzle, cue } = world.settings;
  for (const { ball, points } of paths) {
    const color = ballColor(world, ball);
    // One line from each turn to the next, so that the joints do not show.
    let from = points[0];
    for (const [i, point] of points.entries()) {
      const { x, y, event } = point;
      if (rules === "lab" && !event) disc(pane, x, y, pixels(pane, 2.2), color);
      if (!event && i < points.length - 1 && (puzzle || cue)) continue;
      line(pane, from, point, color, rules === "lab" ? 1 : 2, 0.55);
      from = point;
      if (!event || !(puzzle || cue)) continue;
      ring(
        pane,
        point,
        world.components.Radius.value[ball],
        event.kind === "refusal" ? COLORS.warning : color,
        1.2,
        0.6,
      );
      const speed = length(event.vx, event.vy);
      if (event.kind === "wall" && Math.abs(speed / length(event.vxBefore, event.vyBefore) - 1) > 1e-6) {
        const away = (world.components.Radius.value[ball] + pixels(pane, 26)) / speed;
        label(pane, { x: x + event.vx * away, y: y + event.vy * away }, brief(speed));
      }
    }
  }
}

export function drawOverlays(pane: Pane, { flashes, ghost, selected, aim, tunnel, title }: Scene): void {
  for (const { x, y, color, size, age } of flashes) {
    disc(pane, x, y, pixels(pane, size * (0.3 + 0.7 * Math.sqrt(age))), color, 0.55 * (1 - age));
  }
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
  const { view } = pane;
  if (title) label(pane, { x: centre(view).x, y: view.top + pixels(pane, 10) }, title);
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
  label(
    pane,
    { x: centre(skipped).x, y: Math.min(skipped.top, around.top - pixels(pane, 8)) - pixels(pane, 12) },
    "skipped",
  );
}
