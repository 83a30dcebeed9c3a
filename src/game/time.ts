import { clamp } from "../math/rect.ts";
import { step } from "../sim/step.ts";
import { ballsOf, type World, wallsOf } from "../sim/world.ts";
import { snapshot } from "../table/simulation.ts";
import { captureState, type Game, isOnTable, restoreState, setTables, worldsOf } from "./game.ts";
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
  // Before the comparison began, both sides show the same.
  if (game.twin && !state.twin) setTables(game, snapshot(game.world));
  if (selection && !isOnTable(game, selection)) game.selection = undefined;
}
