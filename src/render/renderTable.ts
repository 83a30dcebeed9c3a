import { drawBalls, drawPockets } from "./balls.ts";
import { viewOf } from "./camera.ts";
import { drawDebug } from "./debug.ts";
import { drawOverlays } from "./overlays.ts";
import { beginPainting, finishPainting, type Pane } from "./pane.ts";
import { drawPath } from "./paths.ts";
import type { Scene } from "./scene.ts";
import { drawCloth, drawWalls } from "./walls.ts";

/** The render system. It only reads the world, and paints from back to front. */
export function renderTable(pane: Pane, scene: Scene): void {
  beginPainting(pane, viewOf(scene.camera, scene.outline, pane.element.clientWidth, pane.element.clientHeight));
  drawCloth(pane, scene);
  drawWalls(pane, scene.world);
  drawPockets(pane, scene.world);
  for (const path of scene.paths) drawPath(pane, scene.world, path);
  drawBalls(pane, scene.world, scene.progress);
  drawOverlays(pane, scene);
  if (scene.debug) drawDebug(pane, scene.world);
  finishPainting(pane);
}
