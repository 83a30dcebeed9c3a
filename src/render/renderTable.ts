import { wallRect } from "../sim/bodies.ts";
import { queryInOrder } from "../sim/queries.ts";
import { ballDrawer, pocketDrawer } from "./balls.ts";
import { drawDebug } from "./debug.ts";
import { backgroundOf, drawFloor, ownLookDrawer } from "./ownLooks.ts";
import { createPainter } from "./paint.ts";
import { ballColor, COLORS, wallColor } from "./palette.ts";
import { beginFrame, finishFrame, type Pane } from "./pane.ts";
import { drawRail } from "./rails.ts";
import type { Scene } from "./scene.ts";
import { wallDrawer } from "./walls.ts";
import { drawZone } from "./zones.ts";

/**
 * The render system. It only reads the world, and paints from back to front. A frame mostly falls between two ticks, so
 * whatever moves is drawn `progress` of the way through the last one. `drawings` are what games and tools add.
 */
export function renderTable(pane: Pane, scene: Scene): void {
  const { world, progress, debug, drawings } = scene;
  const { Position, Velocity, Radius, WallRect, Rail, Pocket, Zone } = world.components;
  const paint = createPainter(pane, scene);
  const isTeaching = drawings.every((drawing) => drawing.isTeaching !== false);
  const drawWall = wallDrawer(paint, world, progress, isTeaching);
  const drawPocket = pocketDrawer(paint, world, isTeaching);
  const drawBall = ballDrawer(paint, world, progress, isTeaching, drawings.find((drawing) => drawing.labelOf)?.labelOf);
  // A game may give an entity an image, or hide it. `drawOwnLook` returns true if so, and draws the image.
  const drawOwnLook = ownLookDrawer(paint, scene);

  beginFrame(pane, backgroundOf(drawings).color ?? COLORS.page);
  drawFloor(paint, scene);
  for (const drawing of drawings) drawing.drawUnder?.(paint, world, progress);

  for (const zone of queryInOrder(world, [Zone])) if (!drawOwnLook(zone)) drawZone(paint, world, zone);
  // `wallColor` and `ballColor` give the entity's Color. Without one, a wall is red or blue by its SpeedFactor.
  for (const wall of queryInOrder(world, [WallRect])) {
    if (!drawOwnLook(wall)) drawWall(wall, wallRect(world, wall), wallColor(world, wall));
  }
  for (const rail of queryInOrder(world, [Rail])) {
    if (!drawOwnLook(rail)) drawRail(paint, world, rail, wallColor(world, rail), isTeaching);
  }
  for (const pocket of queryInOrder(world, [Pocket])) {
    if (!drawOwnLook(pocket)) drawPocket(pocket, Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]);
  }
  for (const ball of queryInOrder(world, [Position, Velocity, Radius])) {
    if (!drawOwnLook(ball))
      drawBall(ball, Position.x[ball], Position.y[ball], Radius.value[ball], ballColor(world, ball));
  }

  for (const drawing of drawings) drawing.draw?.(paint, world, progress);
  if (debug) drawDebug(paint, world);
  finishFrame(pane);
}
