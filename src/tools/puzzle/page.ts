// Puzzles: steer every ball into a pocket with a small stock of walls.

import { OPENS_IN_EDITOR } from "../../kit/game.ts";
import { byKind, drawGhost, GHOST_COMMANDS, kindOf } from "../../kit/ghost.ts";
import type { Hint, Host, Mode, Page } from "../../kit/mode.ts";
import { ahead, createTrails, drawPath } from "../../kit/paths.ts";
import { grow } from "../../math/rect.ts";
import type { Painter } from "../../render/painter.ts";
import { ballColor, COLORS, factorColor } from "../../render/palette.ts";
import { drawFactor, drawGrid } from "../../render/walls.ts";
import { readBody, type Wall, wallRect } from "../../sim/bodies.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { checkTable } from "../../table/check.ts";
import { startTable } from "../../timeline/restart.ts";
import { runFrom } from "../../timeline/run.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { plural, sentence } from "../../view/dom.ts";
import { areaIn, isBusy, worldIn } from "../../view/view.ts";
import { createAttempt, isHolding } from "./attempt.ts";
import { showPuzzles } from "./chapters.ts";
import { puzzleActions, puzzleGesture } from "./controls.ts";
import { isLegal, type PlannedPath, parkGhost, planWithGhost } from "./plan.ts";
import { isDecided, lossOf, resultOf } from "./result.ts";
import { bouncesLeft, PUZZLE_PLUGINS } from "./rules.ts";
import type { Puzzle } from "./section.ts";
import { isPuzzle, type Puzzled, playerWallsOf, puzzleOf } from "./section.ts";
import { playerWalls, stockLeft } from "./stock.ts";
import { withStoredWalls } from "./stored.ts";

const MAX_TRAILS = 50;

export const mode: Mode = {
  isExclusive: true,
  // The editor can make any table a puzzle.
  plugins: PUZZLE_PLUGINS,
  isOn: isPuzzle,
  opensAtStart: true,
  progress: {
    save: (timeline) => ({
      walls: timeline.main.world.stats.outcome === "won" ? undefined : playerWalls(startTable(timeline)),
      tookHint: timeline.run.tookHint,
    }),
    resume: (table, { walls, tookHint }) => ({
      run: { ...runFrom(walls ? withStoredWalls(table, checkTable({ walls }).walls) : table), tookHint: !!tookHint },
    }),
  },
  commands: {
    ...GHOST_COMMANDS,
    jump: { label: "Jump to path", help: "Puzzles: jump the ghost along the path", keys: ["J"], repeats: true },
    nextPuzzle: { label: "Next puzzle", keys: ["K"] },
    hint: { label: "Hint", help: "Puzzles: show one wall of a solution", keys: ["H"] },
    another: { label: "Another like this" },
    resultLine: { label: "Copy my result", needsFullPage: true },
    replayExact: { label: "Same shot, exact rules", help: "Puzzles: run the same shot under exact rules", keys: ["E"] },
    ...OPENS_IN_EDITOR.commands,
    solutionLink: { label: "Copy link with my solution", needsFullPage: true },
    daily: { label: "Daily", help: "Today's puzzle" },
    puzzles: { label: "Puzzles", keys: ["L"], needsFullPage: true },
  },
  entrances: (host) => ({ daily: () => host.open("daily"), puzzles: () => showPuzzles(host.catalog) }),
  panel: `${OPENS_IN_EDITOR.panel}<button data-before="download" type="button" data-command="solutionLink"></button>`,
  open,
};

function open(host: Host): Page {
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
    pressed: byKind((kind) => () => kindOf(attempt.ghost.factor) === kind),
    gesture: (at, reach) => puzzleGesture(host, attempt, at, reach),
    // After any move the puzzle waits at its start, for the player to plan.
    waits: () => timeline.now.tick === 0 || isDecided(worldIn(view)),
    status(world) {
      const own = puzzleOf(world) as Puzzle;
      return `${plural(Math.max(bouncesLeft(world as Puzzled), 0), "bounce")} left${own.par === undefined ? "" : ` · par ${plural(own.par, "wall")}`}`;
    },
    result: () => resultOf(host),

    hints() {
      const stock = stockLeft(startTable(timeline));
      const kinds = [...new Set(stock.map(({ factor }) => kindOf(factor)))].map((kind): Hint => {
        const left = stock.reduce((sum, { factor, count }) => sum + (kindOf(factor) === kind ? count : 0), 0);
        return [kind, `${sentence(kind)}: ${left} left`];
      });
      const moves: Hint[] = [
        { touch: "Drag a wall into the path" },
        { key: "←↑↓→", label: "or drag: Move" },
        ["jump"],
        ["turn"],
        ...kinds,
      ];
      return [...moves, ["place"], ["remove", "Pick up"], ["run"], ["restart", "Retry"], ["hint"]];
    },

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
  if (note) paint.label({ x: end.x, y: end.y + start.r + paint.pixels(12) }, note);
}
