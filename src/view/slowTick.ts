import { momentAt } from "../timeline/moment.ts";
import type { Pacing } from "../timeline/replay.ts";
import { catchUp, headFor, worldsOf } from "../timeline/timeline.ts";
import type { View } from "./view.ts";

/** A lab tick is not cut into slices, so it holds the page up. The table pauses after one of this length. */
const SLOW_LAB_TICK_MS = 1000;

/** A lab tick that takes longer than this is abandoned. */
const LONGEST_LAB_TICK_MS = 4000;

class TickGivenUp extends Error {}

/** `catchUp`, with those two limits. A program's `step` gives no `isOutOfTime`, and its ticks are never abandoned. */
export function catchUpOrGiveUp(view: View, pacing: Pacing): boolean {
  const { timeline } = view;
  if (!pacing.isOutOfTime || !view.playing) return catchUp(timeline, pacing);
  const began = performance.now();
  let heldUpMs = 0;
  const whileSlow = (): void => {
    heldUpMs = performance.now() - began;
    if (heldUpMs > LONGEST_LAB_TICK_MS) throw new TickGivenUp();
  };
  for (const world of worldsOf(timeline)) world.whileSlow = whileSlow;
  try {
    return catchUp(timeline, pacing);
  } catch (error) {
    if (!(error instanceof TickGivenUp)) throw error;
    return false;
  } finally {
    for (const world of worldsOf(timeline)) world.whileSlow = undefined;
    if (heldUpMs > LONGEST_LAB_TICK_MS) {
      headFor(timeline, momentAt(timeline.run, timeline.now.tick - 1));
      view.playing = undefined;
    }
    if (heldUpMs > SLOW_LAB_TICK_MS) {
      Object.assign(view, { running: false, hurry: undefined });
      view.onSlowTick?.(heldUpMs, heldUpMs > LONGEST_LAB_TICK_MS);
    }
  }
}
