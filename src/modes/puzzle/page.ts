// Puzzles: steer every ball into a pocket with a small stock of walls.
import type { Painter } from "../../render/painter.ts";
import { ballColor, COLORS } from "../../render/palette.ts";
import { drawGrid } from "../../render/walls.ts";
import { KINDS, wallRect } from "../../sim/bodies.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { Puzzle } from "../../sim/settings.ts";
import type { World } from "../../sim/world.ts";
import { areaOf } from "../../table/area.ts";
import { checkTable } from "../../table/check.ts";
import { buildWorld } from "../../table/load.ts";
import { playerWallsOf } from "../../table/roles.ts";
import { worldsOf } from "../../timeline/timeline.ts";
import { plural, sentence } from "../../view/dom.ts";
import { areaIn, isBusy, worldIn } from "../../view/view.ts";
import { byKind, centredOn, drawGhost, GHOST_COMMANDS, kindOf } from "../ghost.ts";
import type { Hint, Host, Mode, Page, Result } from "../mode.ts";
import { ahead, createTrails, drawPath } from "../paths.ts";
import { createAttempt, hasStock, startTable } from "./attempt.ts";
import { puzzleActions, puzzleGesture } from "./controls.ts";
import { bouncesLeft } from "./judge.ts";
import { isLegal, type PlannedPath, parkGhost, planWithGhost } from "./plan.ts";
import { playerWalls, solutionWarning, stockLeft } from "./stock.ts";

const MAX_TRAILS = 50;

export const puzzle: Mode = {
  isExclusive: true,
  isOn: ({ settings }) => !!settings.puzzle,
  warning: solutionWarning,
  progress: {
    save: (timeline) => ({
      walls: timeline.main.world.stats.outcome === "won" ? undefined : playerWalls(startTable(timeline)),
    }),
    resume(table, { walls }) {
      const { puzzle: own } = table;
      if (!own || !walls) return undefined;
      const fixedWalls = own.fixedWalls ?? table.walls.length;
      const all = [...table.walls.slice(0, fixedWalls), ...checkTable({ walls }).walls];
      const attempt = { ...table, walls: all, puzzle: { ...own, fixedWalls } };
      return solutionWarning(attempt, areaOf(buildWorld(table, [])).inside) ? undefined : { table: attempt };
    },
  },
  commands: {
    ...GHOST_COMMANDS,
    jump: { label: "Jump to path", help: "Puzzles: jump the ghost along the path", keys: ["J"], repeats: true },
    nextPuzzle: { label: "Next puzzle", keys: ["K"] },
    replayExact: { label: "Same shot, exact rules", help: "Puzzles: run the same shot under exact rules", keys: ["E"] },
    edit: { label: "Open in the editor" },
    solutionLink: { label: "Copy link with my walls" },
  },
  panel: `<button data-before="undo-row-end" type="button" data-command="edit"></button>
    <button data-before="download" type="button" data-command="solutionLink"></button>`,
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
  let hoveredGhost = attempt.ghost;
  parkGhost(attempt);

  /** A plan runs the simulation, so it is kept until something that it depends on changes. */
  function planFor(world: World): PlannedPath[] {
    const key = JSON.stringify([timeline.revision, attempt.ghost]);
    if (plans.get(world)?.key !== key) plans.set(world, { key, paths: planWithGhost(attempt, world.settings.rules) });
    return plans.get(world)?.paths ?? [];
  }

  return {
    actions: puzzleActions(host, attempt),
    pressed: byKind((kind) => () => kindOf(attempt.ghost.factor) === kind),
    gesture: (at, reach) => puzzleGesture(host, attempt, at, reach),
    hover(at) {
      if (!isPlanning() || !hasStock(attempt)) return;
      if (at) attempt.ghost = hoveredGhost = centredOn(attempt.ghost, at, attempt.area);
      // A mouse on its way to a button must not leave the ghost in the ball's path.
      else if (attempt.ghost === hoveredGhost) parkGhost(attempt);
    },
    // After any move the puzzle waits at its start, for the player to plan.
    waits: () => timeline.now.tick === 0 || worldIn(view).stats.outcome !== "playing",
    status: (world) => `${plural(Math.max(bouncesLeft(world, world.settings.puzzle as Puzzle), 0), "bounce")} left`,
    result: () => resultOf(host),

    hints() {
      const stock = stockLeft(startTable(timeline));
      const kinds = [...new Set(stock.map(({ factor }) => kindOf(factor)))].map((kind): Hint => {
        const left = stock.reduce((sum, { factor, count }) => sum + (kindOf(factor) === kind ? count : 0), 0);
        return [kind, `${sentence(kind)}: ${left} left`];
      });
      const moves: Hint[] = [{ key: "←↑↓→", label: "Move" }, ["jump"], ["turn"], ...kinds];
      return [...moves, ["place"], ["remove", "Pick up"], ["run"], ["restart", "Retry"]];
    },

    afterTick() {
      const worlds = worldsOf(timeline);
      for (const world of worlds) trails.extend(world, ballsOf(world).slice(0, MAX_TRAILS));
      if (judgedAt === timeline.revision || worlds.some(({ stats }) => stats.outcome === "playing")) return;
      judgedAt = timeline.revision;
      const [{ stats }] = worlds;
      const walls = playerWallsOf(worlds[0]).length;
      if (stats.outcome === "won") host.finish(`Solved with ${plural(walls, "wall")}.`, walls);
      else host.finish(`${sentence(stats.reason ?? "lost")}.`);
    },

    drawUnder(paint, world) {
      drawGrid(paint, attempt.area.outline, attempt.area.grid);
      if (!isPlanning()) trails.draw(paint, world, true);
    },
    draw(paint, world) {
      for (const wall of playerWallsOf(world)) paint.outline(wallRect(world, wall), COLORS.accent, 2);
      if (!isPlanning()) return;
      for (const path of planFor(world)) drawPlan(paint, world, path);
      if (hasStock(attempt)) drawGhost(paint, attempt.ghost, isLegal(attempt));
    },
  };
}

function drawPlan(paint: Painter, world: World, { ball, points, note }: PlannedPath): void {
  const start = KINDS.ball.read(world, ball);
  const end = points[points.length - 1];
  drawPath(paint, world, ball, points, true);
  if (start.vx || start.vy) paint.arrow(start, ahead(start, start.r + paint.pixels(24)), ballColor(world, ball), 2.5);
  if (note) paint.label({ x: end.x, y: end.y + start.r + paint.pixels(12) }, note);
}

function resultOf({ view, builtIn }: Host): Result | undefined {
  const world = worldIn(view);
  const { settings, stats } = world;
  const hasNext = !!builtIn?.openNext;
  if (stats.outcome === "lost") {
    const title = sentence(stats.reason ?? "lost");
    if (builtIn?.rules !== "lab" || settings.rules === "lab") {
      return { title, text: "Move a wall and run it again.", beside: true, actions: [["restart", "Try again"]] };
    }
    const text = "The exact rules follow the whole path, so the loophole is closed.";
    return {
      title,
      text,
      beside: true,
      actions: [[hasNext ? "nextPuzzle" : "puzzles"], ["rules", "Back to lab rules"]],
    };
  }
  if (stats.outcome !== "won") return undefined;
  const best = builtIn?.best();
  const text = `With ${plural(playerWallsOf(world).length, "wall")}.${best === undefined ? "" : ` Your best: ${best}.`}`;
  const onward: Hint = hasNext ? ["place", "Next puzzle"] : ["puzzles"];
  const twist: Hint[] = settings.rules === "lab" && view.timeline.followers.length === 0 ? [["replayExact"]] : [];
  const actions: Hint[] = [onward, ...twist, ["restart", "Again"], ["solutionLink", "Share"]];
  return { title: "Solved!", text, won: true, beside: true, actions };
}
