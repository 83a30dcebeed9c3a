// What the page does about each tick: effects, warnings, results and the energy record.
import { endShot, isAtRest, objectBalls } from "../game/cue.ts";
import { worldsOf } from "../game/game.ts";
import { playerWalls } from "../game/puzzle.ts";
import { explainTunnel, findTunnel } from "../game/tunnelling.ts";
import { contains } from "../math/rect.ts";
import { makeRoomFor } from "../render/camera.ts";
import { ballsOf, type World } from "../sim/world.ts";
import { layoutOf } from "../table/simulation.ts";
import { type App, act } from "./app.ts";
import { recordEnergy, syncEnergy } from "./energy.ts";
import { playEvents, playResult } from "./sound.ts";
import { recordScore } from "./storage/progress.ts";
import { plural, sentence } from "./ui/dom.ts";
import { announce } from "./ui/message.ts";
import { celebrate, createWatch, type Watch, watchTick } from "./watch.ts";

/** After an edit or a rewind, what was remembered of the ticks before no longer holds. */
export function noticeJump(app: App): void {
  const { game, watches } = app;
  syncEnergy(app);
  if (watches[0].jumps === game.jumps) return;
  app.interpolating = false;
  app.watches = watches.map(({ flashes }, i) => {
    const world = worldsOf(game)[i];
    return { ...createWatch(), flashes, jumps: game.jumps, escaped: world ? countEscaped(app, world) : 0 };
  });
}

export function afterTick(app: App): void {
  const { game } = app;
  // The timeline has just replayed an edit, so the tick's events are gone.
  if (app.watches[0].jumps !== game.jumps) return void noticeJump(app);
  for (const [i, world] of worldsOf(game).entries()) {
    const events = watchTick(app.watches[i], world, game);
    if (i === 0 && !app.muted) playEvents(world, events);
    if (world.settings.rules === "lab") watchForTunnels(app, app.watches[i], world);
  }
  recordEnergy(app);
  watchForResult(app);
}

function countEscaped({ game: { area } }: App, world: World): number {
  const { x, y } = world.components.Position;
  return area.enclosed ? ballsOf(world).reduce((sum, ball) => sum + +!contains(area.outline, x[ball], y[ball]), 0) : 0;
}

function watchForTunnels(app: App, watch: Watch, world: World): void {
  const tunnel = findTunnel(world);
  const escaped = countEscaped(app, world);
  const pauses = tunnel && world.settings.pauseOnTunnel;
  watch.tunnel = pauses ? tunnel : undefined;
  if (pauses) {
    app.game.running = false;
    makeRoomFor(app.camera, app.game.area.outline, tunnel.after);
  }
  const why = tunnel ? `: ${explainTunnel(tunnel)}` : "";
  if (escaped > watch.escaped) announce(`A ball tunnelled off the table${why}.`, "problem");
  else if (tunnel) announce(`Tunnelled through a ${tunnel.through}${why}.`, pauses ? "unseen" : "plain");
  watch.escaped = escaped;
}

function watchForResult(app: App): void {
  const { game } = app;
  const { world, twin } = game;
  const { settings, stats } = world;
  if (settings.puzzle && stats.outcome !== "playing" && twin?.stats.outcome !== "playing" && !app.watches[0].judged) {
    app.watches[0].judged = true;
    const walls = playerWalls(layoutOf(world)).length;
    if (stats.outcome === "won") win(app, walls, `Solved with ${plural(walls, "wall")}.`);
    else {
      game.running = false;
      announce(`${sentence(stats.reason ?? "lost")}.`, "unseen");
      if (!app.muted) playResult("lost");
    }
  }
  if (settings.cue && !settings.puzzle && game.running && worldsOf(game).every(isAtRest)) {
    game.running = false;
    if (stats.ticks === game.history.timeline.end) act(app, () => endShot(game));
    if (objectBalls(world) === 0) win(app, settings.cue.shots, `Cleared in ${plural(settings.cue.shots, "shot")}.`);
  }
}

function win(app: App, score: number, message: string): void {
  app.game.running = false;
  announce(message, "unseen");
  celebrate(app.watches[0], app.game.world);
  if (!app.muted) playResult("won");
  const { builtIn } = app.source;
  if (builtIn?.rules === app.game.world.settings.rules) act(app, () => recordScore(builtIn.name, score));
}
