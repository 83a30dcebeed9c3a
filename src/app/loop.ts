// The fixed-step loop: the clock says how many ticks are due, then the table is drawn between the last two.

import { addTime, LONGEST_FRAME_MS, takeTick } from "../game/clock.ts";
import { worldsOf } from "../game/game.ts";
import { dueWorlds } from "../game/time.ts";
import { renderTable } from "../render/renderTable.ts";
import { runFrame } from "../sim/step.ts";
import { afterTick, noticeJump } from "./afterTick.ts";
import type { App } from "./app.ts";
import { sceneOf } from "./scenes.ts";
import { runTimedFrame } from "./timings.ts";
import { isShowing } from "./ui/dom.ts";
import { ageFlashes } from "./watch.ts";

/** Ticks get this much of a frame. What does not fit is dropped, so the game slows down but still answers keys. */
const TICK_BUDGET_MS = 24;

/** The pace achieved is averaged over about this long. */
const SMOOTHING_MS = 1000;

export function startLoop(app: App, afterFrame: (changedByUser: boolean) => void): void {
  let last: number | undefined;
  document.addEventListener("visibilitychange", () => {
    last = undefined;
  });
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const elapsedMs = now - (last ?? now);
    last = now;
    const isRunning = app.game.running && !document.querySelector("dialog[open]");
    if (!isRunning && !app.dirty && app.watches.every(({ flashes }) => flashes.length === 0)) return;
    const { dirty } = app;
    app.dirty = false;
    for (const watch of app.watches) ageFlashes(watch, elapsedMs);
    playFrame(app, isRunning ? elapsedMs : 0);
    afterFrame(dirty);
  };
  requestAnimationFrame(frame);
}

function playFrame(app: App, elapsedMs: number): void {
  const { game, clock } = app;
  const { tickMs } = game.world.settings;
  const deadline = performance.now() + TICK_BUDGET_MS;
  const weight = Math.min(elapsedMs / SMOOTHING_MS, 1);
  let ticks = 0;
  const isDue = (): boolean => {
    const due = game.running && (ticks === 0 || performance.now() < deadline) && takeTick(clock);
    if (due) ticks++;
    app.interpolating ||= due;
    return due;
  };
  noticeJump(app);
  // Carrying on from a still picture, the first tick is due at once, for the drawing runs one tick behind.
  if (!app.interpolating) clock.owed = game.running && elapsedMs > 0 ? 1 : 0;
  addTime(clock, elapsedMs, tickMs);

  tickAndDraw(app, isDue);

  // Below 10 frames a second the clock itself drops time, and past the budget the ticks owed are dropped here.
  const asked = (elapsedMs * clock.speed) / tickMs;
  const achieved = clock.owed >= 1 || elapsedMs > LONGEST_FRAME_MS ? Math.min(1, (ticks || asked) / asked) : 1;
  if (elapsedMs > 0 && game.running) app.pace += (achieved - app.pace) * Math.min(weight, 0.2);
  clock.owed = Math.min(clock.owed, 0.999);
}

function tickAndDraw(app: App, isDue: () => boolean): void {
  const worlds = dueWorlds(app.game, isDue, () => afterTick(app));
  // Reading the clock around every system costs more than a contact does, so it is done only for the readout.
  if (isShowing("readout-section")) runTimedFrame(app.timings, worlds, () => draw(app));
  else runFrame(worlds, () => draw(app));
}

function draw(app: App): void {
  const { game, clock } = app;
  noticeJump(app);
  app.interpolating &&= game.running;
  // The debug boxes belong to whole ticks, so the balls are then drawn at whole ticks too.
  const progress = app.interpolating && !app.debug ? Math.min(clock.owed, 1) : 1;
  const worlds = worldsOf(game);
  for (const [i, pane] of app.panes.entries()) pane.element.hidden = i >= worlds.length;
  for (const [i, world] of worlds.entries()) {
    if (app.panes[i]) renderTable(app.panes[i], sceneOf(app, world, app.watches[i], progress));
  }
}

/** Runs ticks at once, outside the clock, for as long as `isDue` says. */
export function stepWhile(app: App, isDue: () => boolean): void {
  noticeJump(app);
  app.interpolating = false;
  app.dirty = true;
  tickAndDraw(app, isDue);
}

export function stepTicks(app: App, count: number): void {
  let done = 0;
  stepWhile(app, () => done++ < count);
}
