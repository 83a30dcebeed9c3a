// A timeline as the page makes and drives it, with no page.
import { ALL_GAMES } from "../../src/allGames.ts";
import { contentsOf, timelineFor, timelineOf } from "../../src/app/document.ts";
import { LOADED_GAMES } from "../../src/app/play/code.ts";
import { documentIn, recordOf } from "../../src/app/storage/record.ts";
import { checkFullTable } from "../../src/builtIn.ts";
import { snapshot } from "../../src/index.ts";
import { catchUp, play, seek } from "../../src/timeline/timeline.ts";

// The page would fetch each game as it is needed.
Object.assign(LOADED_GAMES, ALL_GAMES);

export const open = (table) => timelineFor(checkFullTable(table));

export function reloaded(timeline) {
  const document = { ...contentsOf(timeline, true), id: "", revision: "", createdAt: 0, savedAt: 0 };
  return timelineOf(documentIn(structuredClone(recordOf(document))));
}

/** The page would finish a long replay in later frames. */
export function present(timeline) {
  catchUp(timeline);
  return snapshot(timeline.main.world);
}

export function playTicks(timeline, ticks, input = {}) {
  catchUp(timeline);
  for (let tick = 0; tick < ticks; tick++) {
    play(timeline, input);
    catchUp(timeline);
  }
  return timeline;
}

export function goTo(timeline, tick) {
  seek(timeline, tick);
  catchUp(timeline);
  return timeline;
}
