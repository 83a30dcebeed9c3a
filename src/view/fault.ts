import { culpritOf } from "../sim/blame.ts";
import { momentAt } from "../timeline/moment.ts";
import { catchUp, headFor, isCaughtUp } from "../timeline/timeline.ts";
import type { View } from "./view.ts";

/** If the work throws, the game stops at the last whole tick, and the error is shown over the table before it goes on. */
export function showingFault(view: View, work: () => unknown): void {
  try {
    work();
  } catch (error) {
    const { timeline } = view;
    // A later error is mostly a result of the first.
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
