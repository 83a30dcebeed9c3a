// Draws the path that a ball has taken, or will take.
import type { Body } from "../../math/impact.ts";
import { length, type Point } from "../../math/rect.ts";
import { brief } from "../../math/round.ts";
import type { Painter } from "../../render/painter.ts";
import { ballColor, COLORS } from "../../render/palette.ts";
import { type BallEvent, eventsOf } from "../../sim/events.ts";
import { hasGravity } from "../../sim/measures.ts";
import type { World } from "../../sim/world.ts";
import type { PathPoint } from "../../timeline/preview.ts";
import type { View } from "../../view/view.ts";

/** With `marksBounces`, each bounce gets the ball's outline. Under lab rules a dot shows where each tick ends. */
export function drawPath(paint: Painter, world: World, ball: number, points: PathPoint[], marksBounces: boolean): void {
  const isLab = world.settings.rules === "lab";
  const color = ballColor(world, ball);
  const isStraight = !hasGravity(world);
  let from = points[0];
  for (const [i, point] of points.entries()) {
    const { x, y, event } = point;
    if (isLab && !event) paint.disc(x, y, paint.pixels(2.2), color);
    // One line from each turn to the next, so that the joints do not show.
    if (marksBounces && isStraight && !event && i < points.length - 1) continue;
    paint.line(from, point, color, isLab ? 1 : 2, 0.55);
    from = point;
    if (marksBounces && event && event.kind !== "rest")
      markEvent(paint, event, world.components.Radius.value[ball], color);
  }
}

/** The ball's outline, and its new speed if a wall has changed it. */
function markEvent(paint: Painter, event: BallEvent, r: number, color: number): void {
  paint.ring(event, r, event.kind === "refusal" ? COLORS.warning : color, 1.2, 0.6);
  const speed = length(event.vx, event.vy);
  if (event.kind === "wall" && Math.abs(speed / length(event.vxBefore, event.vyBefore) - 1) > 1e-6) {
    paint.label(ahead(event, r + paint.pixels(26)), String(brief(speed)));
  }
}

/** The point this far along the velocity. */
export function ahead({ x, y, vx, vy }: Omit<Body, "r">, distance: number): Point {
  const time = distance / length(vx, vy);
  return { x: x + vx * time, y: y + vy * time };
}

const TRAIL_POINTS = 1500;

export interface Trails {
  /** Adds the tick that has just run to the trails of these balls. */
  extend(world: World, balls: readonly number[]): void;
  draw(paint: Painter, world: World, marksBounces: boolean): void;
  clear(): void;
}

/** Trails behind balls. An edit or a rewind clears them. */
export function createTrails(view: View): Trails {
  const byWorld = new Map<World, Map<number, PathPoint[]>>();
  let revision = -1;
  const trailsOf = (world: World): Map<number, PathPoint[]> => {
    if (revision !== view.timeline.revision) byWorld.clear();
    revision = view.timeline.revision;
    if (!byWorld.has(world)) byWorld.set(world, new Map());
    return byWorld.get(world) as Map<number, PathPoint[]>;
  };
  return {
    extend(world, balls) {
      const trails = trailsOf(world);
      const { x, y } = world.components.Position;
      const time = world.stats.ticks;
      for (const ball of balls) if (!trails.has(ball)) trails.set(ball, []);
      for (const event of trails.size > 0 ? eventsOf(world) : []) {
        trails.get(event.ball)?.push({ x: event.x, y: event.y, time, event });
      }
      for (const ball of balls) trails.get(ball)?.push({ x: x[ball], y: y[ball], time });
      for (const points of trails.values()) points.splice(0, points.length - TRAIL_POINTS);
    },
    draw(paint, world, marksBounces) {
      // The drawing runs behind the last tick, and a trail must not run ahead of its ball.
      for (const [ball, points] of trailsOf(world)) {
        drawPath(paint, world, ball, view.running ? points.slice(0, -1) : points, marksBounces);
      }
    },
    clear: () => byWorld.clear(),
  };
}
