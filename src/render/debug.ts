import { centre, contains, intersects, length, type Point, square, union } from "../math/rect.ts";
import { ballBox, readBall, wallRect } from "../sim/entities.ts";
import { eventsOf, isBounce } from "../sim/events.ts";
import { nextBox } from "../sim/lab/reflect.ts";
import { ballsOf, type World, wallsOf } from "../sim/world.ts";
import { arrow, disc, label, line, outline, pixels } from "./paint.ts";
import { COLORS } from "./palette.ts";
import type { Pane } from "./pane.ts";
import { arrowTip } from "./scene.ts";

/** More boxes than this hide the table and slow it, so only the middle of the view gets them. */
const MAX_BOXED_BALLS = 1000;

export function drawDebug(pane: Pane, world: World): void {
  const { Radius } = world.components;
  const isLab = world.settings.rules === "lab";
  for (const wall of wallsOf(world)) outline(pane, wallRect(world, wall), COLORS.debugWall);

  const boxed = ballsToBox(pane, world);
  for (const ball of boxed) {
    const box = ballBox(world, ball);
    outline(pane, isLab ? nextBox(world, ball) : union(box, nextBox(world, ball)), COLORS.debugNext);
    outline(pane, box, COLORS.debugNow);
    const data = readBall(world, ball);
    arrow(pane, data, arrowTip(data), COLORS.white, 1.2);
  }

  for (const event of eventsOf(world, 20_000)) {
    const { kind, ball, other, nx, ny } = event;
    if (!isBounce(event) || !boxed.has(ball)) continue;
    const obstacle = kind === "wall" ? wallRect(world, other) : ballBox(world, other);
    // Marks shrink with a tiny ball, or they would bury its neighbours.
    const size = Math.min(1, Radius.value[ball] / pixels(pane, 5));
    outline(pane, ballBox(world, ball), COLORS.debugHit, 2.5 * size);
    outline(pane, obstacle, COLORS.debugHit, 2.5 * size);
    if (isLab) {
      if (kind === "ball") line(pane, centre(ballBox(world, ball)), centre(obstacle), COLORS.debugHit, 2 * size);
      continue;
    }
    const along = (distance: number): Point => ({
      x: event.x + (nx * distance) / length(nx, ny),
      y: event.y + (ny * distance) / length(nx, ny),
    });
    const contact = along(-Radius.value[ball]);
    disc(pane, contact.x, contact.y, pixels(pane, 3 * size), COLORS.debugHit);
    arrow(pane, contact, along(pixels(pane, 22 * size) - Radius.value[ball]), COLORS.debugHit, 2 * size);
  }
}

function ballsToBox(pane: Pane, world: World): Set<number> {
  const { x, y } = world.components.Position;
  const { view } = pane;
  const box = square(0, 0, 0);
  let balls = ballsOf(world).filter((ball) => intersects(view, ballBox(world, ball, box)));
  if (balls.length <= MAX_BOXED_BALLS) return new Set(balls);

  const middle = centre(view);
  let reach = Math.max(middle.x - view.left, middle.y - view.top);
  for (let tries = 0; tries < 40 && balls.length > MAX_BOXED_BALLS; tries++) {
    reach *= 0.7;
    square(middle.x, middle.y, reach, box);
    balls = balls.filter((ball) => contains(box, x[ball], y[ball]));
  }
  outline(pane, box, COLORS.white, 2);
  label(pane, { x: middle.x, y: box.top - pixels(pane, 12) }, "Boxes in this square only. Zoom in for all.");
  return new Set(balls.slice(0, MAX_BOXED_BALLS));
}
