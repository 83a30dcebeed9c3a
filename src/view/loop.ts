// The fixed-step loop: the clock says how many ticks are due, and then the table is drawn between the last two.
import type { Runner } from "../sim/world.ts";
import { takeOver } from "../timeline/edit.ts";
import { catchUp, isCaughtUp, play, seek, within, worldsOf } from "../timeline/timeline.ts";
import { keepOnTable } from "./camera.ts";
import { addTime, LONGEST_FRAME_MS, takeTick } from "./clock.ts";
import { followBall, playEffects, shaken } from "./effects.ts";
import { showingFault } from "./fault.ts";
import { ageFlashes, drawFlashes, flashBounces, wantsCalm } from "./flashes.ts";
import { sampleInput } from "./input.ts";
import { catchUpOrGiveUp } from "./slowTick.ts";
import { isBusy, nothingHeld, onTable, outlineIn, pause, type View, viewportIn, worldIn } from "./view.ts";
import { drawWake, extendWake } from "./wake.ts";

/** No tick begins after this much of a frame. The rest are dropped, so the game slows down but stays smooth. */
const TICKS_MS = 24;

/** An exact tick that is not over by then goes on in the next frame, so the page answers keys whatever the table. */
const SLICE_MS = 60;

/** The pace achieved is averaged over about this long. */
const SMOOTHING_MS = 1000;

/** One frame: the systems of each tick that is due, in the order of sim/step.ts, and then the render system. */
function playFrame(view: View, elapsedMs: number): void {
  const { clock, timeline } = view;
  const { tickMs } = worldIn(view).settings;
  // After a pause or a jump the first tick is due at once, because the drawing runs one tick behind.
  if (view.smoothAt !== timeline.revision) clock.owed = elapsedMs > 0 ? 1 : 0;
  addTime(clock, elapsedMs, tickMs);

  const isFull = isCaughtUp(timeline) ? within(TICKS_MS) : () => true;
  const isDue = (): boolean => {
    if (!view.running || isFull() || !takeTick(clock)) return false;
    view.smoothAt = timeline.revision;
    return true;
  };
  const ticks = runTicks(view, isDue, within(SLICE_MS));
  if (isCaughtUp(timeline) || view.dirty) render(view);

  // Measures the pace achieved. Time is lost in two ways: the clock drops it below 10 frames a second, and the ticks
  // that did not fit into this frame are dropped here.
  const asked = (elapsedMs * clock.speed) / tickMs;
  const isBehind = clock.owed >= 1 || elapsedMs > LONGEST_FRAME_MS;
  const achieved = isBehind && (ticks > 0 || view.playing) ? Math.min(1, ticks / asked) : 1;
  if (elapsedMs > 0) view.pace += (achieved - view.pace) * Math.min(elapsedMs / SMOOTHING_MS, 0.2);
  clock.owed = Math.min(clock.owed, 0.999);
}

/** Finishes what is under way, then plays ticks for as long as they are wanted. Returns how many it finished. */
function runTicks(view: View, isDue: () => boolean, isOutOfTime?: () => boolean): number {
  const { timeline } = view;
  const time = view.timer?.();
  const runner: Runner | undefined = time && ((system, a, b) => time(system, () => system(a, b as never)));
  let ticks = 0;
  while (catchUpOrGiveUp(view, { isOutOfTime, runner })) {
    const wasPlayed = view.playing?.revision === timeline.revision;
    view.playing = undefined;
    if (wasPlayed) {
      ticks++;
      for (const world of view.layers.some((layer) => layer.isTeaching === false) ? [] : worldsOf(timeline)) {
        flashBounces(view, world);
        extendWake(view, world);
      }
      if (worldIn(view).events.isNewLevel) view.area = view.focus = undefined;
      // Effects come before `afterTick`, because one may rewind the run, and then the game has not ended after all.
      playEffects(view);
      for (const layer of view.layers) layer.afterTick?.();
    }
    if (isOutOfTime?.()) break;
    if (view.hurry && !view.hurry()) view.hurry = undefined;
    if (!view.hurry && !isDue()) break;

    const { input, isPressing } = sampleInput(view);
    if (isPressing && timeline.now.tick < timeline.run.end) takeOver(timeline);
    play(timeline, input);
    view.playing = { since: performance.now(), revision: timeline.revision };
  }
  return ticks;
}

function render(view: View): void {
  const { timeline, debug, layers } = view;
  const worlds = worldsOf(timeline);
  const outline = outlineIn(view);
  keepOnTable(view.camera, outline);
  if (!view.running) view.smoothAt = undefined;
  // The debug boxes belong to whole ticks, so the balls are then drawn at whole ticks too.
  const isSmooth = view.smoothAt === timeline.revision && !debug && !view.playing;
  const progress = isSmooth ? Math.min(view.clock.owed, 1) : 1;
  const drawings = [
    ...layers,
    { drawUnder: drawWake.bind(undefined, view, progress), draw: drawFlashes.bind(undefined, view) },
  ];
  followBall(view, progress);
  const [isCalm, { hover }] = [wantsCalm(), view.held];
  const pointer = hover && matchMedia("(hover: hover)").matches ? onTable(view, hover) : undefined;
  const panes = view.panes.slice(0, worlds.length);
  const time = view.timer?.() ?? ((_, work) => work());
  for (const [i, pane] of view.panes.entries()) pane.element.hidden = i >= worlds.length;
  time("render", () => {
    for (const [i, pane] of panes.entries()) {
      pane.render({
        world: worlds[i],
        progress,
        viewport: shaken(view, viewportIn(view, pane)),
        outline,
        debug,
        drawings,
        pointer,
        isCalm,
      });
    }
  });
}

export function startLoop(view: View, beforeFrame: () => void): void {
  let last: number | undefined;
  document.addEventListener("visibilitychange", () => (last = undefined), view.life);
  const frame = (now: number): void => {
    if (view.life.signal.aborted) return;
    const elapsedMs = now - (last ?? now);
    last = now;
    const isActive = (isBusy(view) || view.playing) && !view.isSuspended?.() && now >= view.waitsUntil;
    requestAnimationFrame(frame);
    if (isActive || view.dirty || view.flashes.length > 0 || view.shake > 0)
      showingFault(view, () => update(elapsedMs, !!isActive));
  };
  const update = (elapsedMs: number, isActive: boolean): void => {
    const changedByUser = view.dirty;
    beforeFrame();
    ageFlashes(view, elapsedMs);
    view.frameMs = elapsedMs;
    if (isActive) playFrame(view, view.running ? elapsedMs : 0);
    else render(view);
    view.dirty = false;
    view.afterFrame?.(changedByUser);
  };
  requestAnimationFrame(frame);
}

/** Pauses, then runs ticks as fast as they go while `isWanted` says so. What takes long goes on in later frames. */
export function hurry(view: View, isWanted: () => boolean): void {
  pause(view);
  view.hurry = isWanted;
  showingFault(view, () => runTicks(view, () => false, within()));
}

/** Runs the ticks at once, however long they take. */
export function stepTicks(view: View, count: number): void {
  let done = 0;
  Object.assign(view, { smoothAt: undefined, dirty: true });
  showingFault(view, () => {
    runTicks(view, () => done++ < count);
    render(view);
  });
}

/** Pauses at a tick of the run. What takes long goes on in later frames. */
export function rewindTo(view: View, tick: number): void {
  Object.assign(view, {
    running: false,
    isWaitingForPlayer: false,
    hurry: undefined,
    dirty: true,
    held: nothingHeld(),
  });
  seek(view.timeline, tick);
  catchUp(view.timeline, { isOutOfTime: within() });
}

export function stepOnce(view: View): void {
  let ticks = 0;
  hurry(view, () => ticks++ === 0);
}
