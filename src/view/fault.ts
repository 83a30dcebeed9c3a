import { culpritOf } from "../sim/blame.ts";
import { momentAt } from "../timeline/moment.ts";
import { catchUp, headFor, isCaughtUp } from "../timeline/timeline.ts";
import type { View } from "./view.ts";

/** Does the work. If it throws, the game stops at the last whole tick, and the error is shown and then rethrown. */
export function showingFault(view: View, work: () => unknown): void {
  try {
    work();
  } catch (error) {
    const { timeline } = view;
    // The first error is kept, because later ones mostly follow from it.
    const fault = view.fault ?? [culpritOf(error), (error as Error).message].filter(Boolean).join(": ");
    Object.assign(view, {
      running: false,
      hurry: undefined,
      playing: undefined,
      dirty: false,
      flashes: [],
      shake: 0,
      fault,
    });
    view.onFault?.(fault);
    if (!isCaughtUp(timeline)) {
      headFor(timeline, momentAt(timeline.run, Math.min(timeline.main.at.tick, timeline.now.tick)));
      catchUp(timeline);
    }
    throw error;
  }
}
