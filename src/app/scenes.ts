// Gathers what the render system is to draw.
import { cueBallOf, guideLine, isAtRest, objectBalls } from "../game/cue.ts";
import { type Game, modeOf } from "../game/game.ts";
import { type Plan, planPuzzle } from "../game/preview.ts";
import { hasStock } from "../game/puzzle.ts";
import { readThing } from "../game/things.ts";
import type { Scene } from "../render/scene.ts";
import { ballsOf, type World } from "../sim/world.ts";
import { snapshot } from "../table/simulation.ts";
import type { App } from "./app.ts";
import { sentence } from "./ui/dom.ts";
import type { Watch } from "./watch.ts";

export function sceneOf(app: App, world: World, watch: Watch, progress: number): Scene {
  const { game, camera, debug, draft } = app;
  const { area, ghost, selection, twin, running } = game;
  const mode = modeOf(game);
  const { outcome = "playing", reason } = world.stats;
  const scene: Scene = {
    world,
    progress,
    camera,
    debug,
    outline: area.outline,
    grid: mode === "cue" ? undefined : area.grid,
    title: twin && `${sentence(world.settings.rules)} rules${outcome === "playing" ? "" : `: ${reason ?? outcome}`}`,
    flashes: watch.flashes.filter(({ age }) => age >= 0),
    // The drawing runs behind the last tick, and a trail must not run ahead of its ball.
    paths: [...watch.trails.values()].map(({ ball, points }) => ({
      ball,
      points: progress < 1 ? points.slice(0, -1) : points,
    })),
    tunnel: watch.tunnel,
  };
  if (mode === "editor") {
    if (!selection && !draft && !app.watches.some(({ tunnel }) => tunnel)) scene.ghost = { ...ghost, legal: true };
    scene.selected = draft ?? (selection && world === game.world ? readThing(game, selection) : undefined);
  } else if (!running && (mode === "cue" ? isAtRest(world) && objectBalls(world) > 0 : world.stats.ticks === 0)) {
    const { paths, legal, notes } = planOf(game, world);
    scene.paths = paths.map((points, i) => ({ ball: ballsOf(world)[i], points, note: notes?.[i] }));
    const cueBall = mode === "cue" && cueBallOf(snapshot(world));
    if (cueBall) scene.aim = { ...cueBall, ...game.aim };
    else if (hasStock(game)) scene.ghost = { ...ghost, legal };
  }
  return scene;
}

const plans = new WeakMap<World, { key: string; plan: Plan }>();

/** A plan runs the simulation, so it is kept until something that it depends on changes. */
function planOf(game: Game, world: World): Plan {
  const key = JSON.stringify([game.jumps, world.stats.ticks, game.ghost, game.aim]);
  const kept = plans.get(world);
  if (kept?.key === key) return kept.plan;
  const plan = world.settings.puzzle
    ? planPuzzle(game, world.settings.rules)
    : { paths: guideLine(world, game.aim), legal: true };
  plans.set(world, { key, plan });
  return plan;
}
