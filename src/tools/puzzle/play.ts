// A puzzle while it is on: its controls, its verdict and its drawing.

import { grow, intersects } from "../../math/rect.ts";
import { LETTER_WIDTH } from "../../render/labels.ts";
import type { Painter } from "../../render/painter.ts";
import { ballColor, COLORS, factorColor } from "../../render/palette.ts";
import { drawFactor, drawGrid } from "../../render/walls.ts";
import { pocketBox, readBody, type Wall, wallRect } from "../../sim/bodies.ts";
import { ballsOf, pocketsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { plural } from "../../view/dom.ts";
import { areaIn, isBusy, worldIn } from "../../view/view.ts";
import { drawGhost } from "../common/ghost.ts";
import type { Host, Page } from "../common/mode.ts";
import { ahead, createTrails, drawPath } from "../common/paths.ts";
import { createAttempt, isHolding } from "./attempt.ts";
import { puzzleActions, puzzleGesture } from "./controls.ts";
import { isLegal, type PlannedPath, parkGhost, planWithGhost } from "./plan.ts";
import { isDecided, lossOf, resultOf } from "./result.ts";
import { BACKGROUND, puzzleScreen } from "./screen.ts";
import { playerWallsOf } from "./section.ts";

const MAX_TRAILS = 50;

export function open(host: Host): Page {
  const { view } = host;
  const { timeline } = view;
  const attempt = createAttempt(timeline, areaIn(view));
  const trails = createTrails(view);
  const plans = new WeakMap<World, { key: string; paths: PlannedPath[] }>();
  const isPlanning = (): boolean => !isBusy(view) && timeline.now.tick === 0;
  let judgedAt = -1;
  parkGhost(attempt);

  /** A plan runs the simulation, so it is kept until something that it depends on changes. */
  function planFor(world: World): PlannedPath[] {
    const key = JSON.stringify([timeline.revision, attempt.ghost, attempt.hasShot, attempt.isParked]);
    if (plans.get(world)?.key !== key) plans.set(world, { key, paths: planWithGhost(attempt, world.settings.rules) });
    return plans.get(world)?.paths ?? [];
  }

  return {
    actions: puzzleActions(host, attempt),
    gesture: (at, reach) => puzzleGesture(host, attempt, at, reach),
    // After any move the puzzle waits at its start, for the player to plan.
    waits: () => timeline.now.tick === 0 || isDecided(worldIn(view)),
    result: () => resultOf(host),
    screen: () => puzzleScreen(host, attempt),
    background: BACKGROUND,

    afterTick() {
      attempt.hasShot = true;
      const worlds = worldsOf(timeline);
      for (const world of worlds) trails.extend(world, ballsOf(world).slice(0, MAX_TRAILS));
      if (judgedAt === timeline.revision || !worlds.every(isDecided)) return;
      judgedAt = timeline.revision;
      const loss = lossOf(worlds[0]);
      const walls = playerWallsOf(worlds[0]).length;
      if (!loss) host.record(walls, Math.min);
      host.finish(`${loss ?? `Solved with ${plural(walls, "wall")}`}.`, loss ? "lost" : "won");
    },

    drawUnder(paint, world) {
      drawGrid(paint, attempt.area.outline, attempt.area.grid);
      if (!isPlanning()) trails.draw(paint, world, true);
    },
    draw(paint, world) {
      for (const wall of playerWallsOf(world)) {
        if (world.components.SpeedFactor.value[wall] === 1) paint.fill(wallRect(world, wall), COLORS.accent, 0.45);
        paint.outline(wallRect(world, wall), COLORS.accent, 2);
      }
      if (!isPlanning()) return;
      if (attempt.hint) drawHint(paint, attempt.hint);
      for (const path of planFor(world)) drawPlan(paint, world, path);
      if (isHolding(attempt)) drawGhost(paint, attempt.ghost, isLegal(attempt));
    },
  };
}

function drawHint(paint: Painter, wall: Wall): void {
  paint.fill(wall, factorColor(wall.factor), 0.25);
  drawFactor(paint, wall, wall.factor);
  paint.outline(grow(wall, paint.pixels(2)), COLORS.hint, 2);
}

function drawPlan(paint: Painter, world: World, { ball, points, note }: PlannedPath): void {
  const start = readBody(world, "ball", ball);
  const end = points[points.length - 1];
  drawPath(paint, world, ball, points, true);
  if (start.vx || start.vy) paint.arrow(start, ahead(start, start.r + paint.pixels(24)), ballColor(world, ball), 2.5);
  if (!note) return;
  // The note stands under the path's end, or above it if it would hide a pocket.
  const [size, gap] = [paint.labelSize(), start.r + paint.labelSize()];
  const reach = LETTER_WIDTH * size * note.length;
  const under = { left: end.x - reach, top: end.y + gap - size, right: end.x + reach, bottom: end.y + gap + size };
  const hidesPocket = pocketsOf(world).some((pocket) => intersects(under, pocketBox(world, pocket)));
  paint.label({ x: end.x, y: end.y + (hidesPocket ? -gap : gap) }, note);
}
