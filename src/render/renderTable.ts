import { wallRect } from "../sim/bodies.ts";
import { queryInOrder } from "../sim/queries.ts";
import { ballDrawer, pocketDrawer } from "./balls.ts";
import { drawDebug } from "./debug.ts";
import { createPainter } from "./paint.ts";
import { ballColor, COLORS, wallColor } from "./palette.ts";
import { beginFrame, finishFrame, type Pane } from "./pane.ts";
import { drawRail, railAt } from "./rails.ts";
import type { Scene } from "./scene.ts";
import { wallDrawer } from "./walls.ts";
import { drawZone } from "./zones.ts";

/**
 * Rendering. It only reads the world, and paints from back to front into one Pixi batch. A frame mostly falls between two
 * ticks, so whatever moves is drawn `progress` of the way through the last one. `drawings` are those of games and tools.
 */
export function renderTable(pane: Pane, { world, progress, viewport, outline, debug, drawings }: Scene): void {
  const { Position, Velocity, Radius, WallRect, Rail, Pocket, Zone } = world.components;
  const colors: typeof COLORS = Object.assign({}, COLORS, ...drawings.map((drawing) => drawing.colors));
  const paint = createPainter(pane, viewport);
  const drawWall = wallDrawer(paint, world, progress);
  const drawPocket = pocketDrawer(paint, world, colors.pocket);
  const drawBall = ballDrawer(paint, world, progress, drawings.find((drawing) => drawing.labelOf)?.labelOf);

  beginFrame(pane);
  paint.fill(outline, colors.floor);
  for (const drawing of drawings) drawing.drawUnder?.(paint, world, progress);

  for (const zone of queryInOrder(world, [Zone])) drawZone(paint, world, zone);
  // `wallColor` and `ballColor` give the entity's Color. Without one, a wall is red or blue by its SpeedFactor.
  for (const wall of queryInOrder(world, [WallRect])) drawWall(wall, wallRect(world, wall), wallColor(world, wall));
  for (const rail of queryInOrder(world, [Rail]))
    drawRail(paint, world, rail, railAt(world, rail, progress), wallColor(world, rail));
  for (const pocket of queryInOrder(world, [Pocket])) {
    drawPocket(pocket, Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]);
  }
  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    drawBall(ball, Position.x[ball], Position.y[ball], Radius.value[ball], ballColor(world, ball));
  }

  for (const drawing of drawings) drawing.draw?.(paint, world, progress);
  if (debug) drawDebug(paint, world);
  finishFrame(pane);
}
