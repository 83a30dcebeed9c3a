import { drawBalls, drawPockets } from "./balls.ts";
import { drawDebug } from "./debug.ts";
import { createPainter } from "./paint.ts";
import { COLORS } from "./palette.ts";
import { beginFrame, finishFrame, type Pane } from "./pane.ts";
import { drawRails } from "./rails.ts";
import type { Scene } from "./scene.ts";
import { drawWalls } from "./walls.ts";

/** The render system. It only reads the world, and paints from back to front. */
export function renderTable(pane: Pane, { world, progress, viewport, outline, debug, drawings }: Scene): void {
  const paint = createPainter(pane, viewport);
  const colors: typeof COLORS = Object.assign({}, COLORS, ...drawings.map((drawing) => drawing.colors));
  beginFrame(pane);
  paint.fill(outline, colors.floor);
  for (const drawing of drawings) drawing.drawUnder?.(paint, world);
  drawWalls(paint, world, progress);
  drawRails(paint, world);
  drawPockets(paint, world, colors.pocket);
  drawBalls(paint, world, progress, drawings.find((drawing) => drawing.labelOf)?.labelOf);
  for (const drawing of drawings) drawing.draw?.(paint, world);
  if (debug) drawDebug(paint, world);
  finishFrame(pane);
}
