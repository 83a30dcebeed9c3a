import { clamp } from "../math/rect.ts";
import { step } from "../sim/step.ts";
import { ballsOf, entitiesOf, type World, wallsOf } from "../sim/world.ts";
import { captureState, type Game, restoreState, worldsOf } from "./game.ts";
import { addKeyframe, firstTick, keyframeBefore, keyframeInterval } from "./history.ts";

/** Yields each world whose tick is due, for the caller to step. `afterTick` can still read that tick's events. */
export function* dueWorlds(game: Game, isDue: () => boolean, afterTick: () => void): Generator<World> {
  while (isDue()) {
    yield* worldsOf(game);
    extendTimeline(game);
    const { selection } = game;
    if (selection && game.world.tick.sunk.has(selection.entity)) game.selection = undefined;
    afterTick();
  }
}

/** Running through the past replays the edits made then. Running past the end records. */
function extendTimeline(game: Game): void {
  const { history, world } = game;
  const { ticks } = world.stats;
  const keyframe = history.timeline.keyframes.get(ticks);
  if (keyframe?.edited && keyframe.state) restoreState(game, keyframe.state);
  if (ticks <= history.timeline.end) return;
  history.timeline.end = ticks;
  if (ticks % keyframeInterval(ballsOf(world).length + wallsOf(world).length) === 0) {
    addKeyframe(history, captureState(game), false);
  }
}

/** Goes to a tick on the timeline, or to the nearest one that is kept. */
export function seek(game: Game, tick: number): void {
  const target = clamp(tick, firstTick(game.history), game.history.timeline.end);
  const state = keyframeBefore(game.history, target);
  if (!state) return;
  const { selection } = game;
  restoreState(game, state);
  for (let at = game.world.stats.ticks; at < target; at++) for (const world of worldsOf(game)) step(world);
  if (selection && !entitiesOf(game.world, selection.kind).includes(selection.entity)) game.selection = undefined;
}

/** The fixed-step clock: real time goes in, whole ticks come out, and the rest is for drawing between two ticks. */
export interface Clock {
  /** Ticks owed. Its fraction is how far the drawing has come through the last tick. */
  owed: number;
  speed: number;
}

export const SPEEDS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8];

/** A longer pause is a hidden tab or a stall, and is not made up for. */
export const LONGEST_FRAME_MS = 100;

export function addTime(clock: Clock, elapsedMs: number, tickMs: number): void {
  clock.owed += (Math.min(elapsedMs, LONGEST_FRAME_MS) * clock.speed) / tickMs;
}

export function takeTick(clock: Clock): boolean {
  if (clock.owed < 1) return false;
  clock.owed--;
  return true;
}
