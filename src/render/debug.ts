import { entityExists } from "bitecs";
import { centre, clamp, contains, intersects, length, type Point, square, union } from "../math/rect.ts";
import { ballBox, readBody } from "../sim/bodies.ts";
import { eventsOf, isBounce } from "../sim/events.ts";
import { gravityOf } from "../sim/measures.ts";
import { isObstacle, obstacleBox, obstaclesOf, wayOut } from "../sim/obstacles.ts";
import { ballsOf } from "../sim/queries.ts";
import { LOAD_SIZE } from "../sim/rest/loads.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";
import { drawArc } from "./rails.ts";
import { ARROW_TICKS, arrowTip } from "./scene.ts";

/** More boxes than this hide the table and slow it, so only the middle of the view gets them. */
const MAX_BOXED_BALLS = 1000;

export function drawDebug(paint: Painter, world: World): void {
  const { Radius } = world.components;
  const isLab = world.settings.rules === "lab";
  for (const wall of obstaclesOf(world)) paint.outline(obstacleBox(world, wall), COLORS.debugWall);

  const pull = gravityOf(world);
  const boxed = ballsToBox(paint, world);
  for (const ball of boxed) {
    const box = ballBox(world, ball);
    const data = readBody(world, "ball", ball);
    const nextBox = square(data.x + data.vx + pull.x / 2, data.y + data.vy + pull.y / 2, data.r);
    paint.outline(isLab ? nextBox : union(box, nextBox), COLORS.debugNext);
    paint.outline(box, COLORS.debugNow);
    paint.arrow(data, arrowTip(data), COLORS.mark, 1.2);
    if (data.spin) drawArc(paint, data, 0.75 * data.r, clamp(ARROW_TICKS * data.spin, -5.5, 5.5), COLORS.mark);
  }
  for (let i = 0; i < world.loads.length; i += LOAD_SIZE) {
    const [ball, other] = [world.loads[i], world.loads[i + 1]];
    if (boxed.has(ball) && entityExists(world, other)) drawRestingContact(paint, world, ball, other);
  }

  const events = eventsOf(world, 20_000).filter(isBounce);
  for (const event of events.filter(({ ball }) => boxed.has(ball)).slice(0, MAX_BOXED_BALLS)) {
    const { kind, ball, other, nx, ny } = event;
    if (!entityExists(world, other)) continue;
    const obstacle = kind === "wall" ? obstacleBox(world, other) : ballBox(world, other);
    // Marks shrink with a tiny ball, or they would bury its neighbours.
    const size = Math.min(1, Radius.value[ball] / paint.pixels(5));
    paint.outline(ballBox(world, ball), COLORS.debugHit, 2.5 * size);
    paint.outline(obstacle, COLORS.debugHit, 2.5 * size);
    if (isLab) {
      if (kind === "ball") paint.line(centre(ballBox(world, ball)), centre(obstacle), COLORS.debugHit, 2 * size);
      continue;
    }
    const along = (distance: number): Point => ({
      x: event.x + (nx * distance) / length(nx, ny),
      y: event.y + (ny * distance) / length(nx, ny),
    });
    const contact = along(-Radius.value[ball]);
    paint.disc(contact.x, contact.y, paint.pixels(3 * size), COLORS.debugHit);
    paint.arrow(contact, along(paint.pixels(22 * size) - Radius.value[ball]), COLORS.debugHit, 2 * size);
  }
}

function drawRestingContact(paint: Painter, world: World, ball: number, other: number): void {
  const { Position, Radius } = world.components;
  const [x, y, r] = [Position.x[ball], Position.y[ball], Radius.value[ball]];
  const way = isObstacle(world, other)
    ? wayOut(world, other, x, y)
    : { x: x - Position.x[other], y: y - Position.y[other] };
  const share = r / length(way.x, way.y);
  paint.disc(x - share * way.x, y - share * way.y, Math.min(paint.pixels(3), r / 3), COLORS.debugHit);
}

function ballsToBox(paint: Painter, world: World): Set<number> {
  const { x, y } = world.components.Position;
  const view = paint.viewport;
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
  paint.outline(box, COLORS.mark, 2);
  paint.label({ x: middle.x, y: box.top - paint.pixels(12) }, "Boxes in this square only. Zoom in for all.");
  return new Set(balls.slice(0, MAX_BOXED_BALLS));
}
