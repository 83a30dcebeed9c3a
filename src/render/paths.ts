// The way a ball has come, or the way it will go.
import { length, type Point } from "../math/rect.ts";
import { readBall } from "../sim/entities.ts";
import type { BallEvent } from "../sim/events.ts";
import type { World } from "../sim/world.ts";
import { arrow, brief, disc, label, line, pixels, ring } from "./paint.ts";
import { ballColor, COLORS } from "./palette.ts";
import type { Pane } from "./pane.ts";
import type { BallPath } from "./scene.ts";

export function drawPath(pane: Pane, world: World, { ball, points, note }: BallPath): void {
  const { rules, puzzle, cue } = world.settings;
  const marksBounces = puzzle || cue;
  const color = ballColor(world, ball);
  const start = readBall(world, ball);
  let from = points[0];
  for (const [i, point] of points.entries()) {
    const { x, y, event } = point;
    if (rules === "lab" && !event) disc(pane, x, y, pixels(pane, 2.2), color);
    // One line from each turn to the next, so that the joints do not show.
    if (marksBounces && !event && i < points.length - 1) continue;
    line(pane, from, point, color, rules === "lab" ? 1 : 2, 0.55);
    from = point;
    if (marksBounces && event) markEvent(pane, event, start.r, color);
  }
  if (puzzle && world.stats.ticks === 0 && (start.vx || start.vy)) {
    arrow(pane, start, ahead(start, start.r + pixels(pane, 24)), color, 2.5);
  }
  if (note) label(pane, { x: from.x, y: from.y + start.r + pixels(pane, 12) }, note);
}

/** The ball's outline, and its new speed if a wall has changed it. */
function markEvent(pane: Pane, event: BallEvent, r: number, color: number): void {
  ring(pane, event, r, event.kind === "refusal" ? COLORS.warning : color, 1.2, 0.6);
  const speed = length(event.vx, event.vy);
  if (event.kind === "wall" && Math.abs(speed / length(event.vxBefore, event.vyBefore) - 1) > 1e-6) {
    label(pane, ahead(event, r + pixels(pane, 26)), brief(speed));
  }
}

function ahead({ x, y, vx, vy }: Point & { vx: number; vy: number }, distance: number): Point {
  const time = distance / length(vx, vy);
  return { x: x + vx * time, y: y + vy * time };
}
