// A timeline as the page makes and drives it, with no page.
import { savedOf, timelineOf } from "../../src/app/storage/saved.ts";
import { snapshot } from "../../src/index.ts";
import { areaOf } from "../../src/table/area.ts";
import { checkTable } from "../../src/table/check.ts";
import { catchUp, play, seek } from "../../src/timeline/timeline.ts";

export const open = (table) => timelineOf({ table: checkTable(table) });
export const reloaded = (timeline) => timelineOf(JSON.parse(JSON.stringify(savedOf(timeline))));
export const workspace = (timeline) => ({ timeline, inside: areaOf(timeline.main.world).inside });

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
