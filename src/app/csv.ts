// The CSV trace: one more replay of the run, on a copy of the world, in slices so that the page stays responsive.

import { ballsOf } from "../sim/queries.ts";
import { formatCount } from "../table/error.ts";
import { momentAt } from "../timeline/moment.ts";
import { Refusal } from "../timeline/refusal.ts";
import { createReplay, playTo } from "../timeline/replay.ts";
import { cloneWorld } from "../timeline/state.ts";
import { replaysOf, settle, within } from "../timeline/timeline.ts";
import { COLUMNS, createTrace, type Rows } from "../tools/common/trace.ts";
import { byId, download } from "../view/dom.ts";
import type { View } from "../view/view.ts";

const MAX_ROWS = 2_000_000;
const SLICE_MS = 30;

export async function downloadTrace(
  { timeline, side }: View,
  { ticks, every, rows, hasAllColumns }: { ticks: number; every: number; rows: Rows; hasAllColumns: boolean },
): Promise<string | undefined> {
  const [busy, progress] = [byId("csv-busy"), byId<HTMLProgressElement>("csv-progress")];
  if (!busy.hidden) return undefined;
  settle(timeline);
  const { world, at, diverge } = replaysOf(timeline)[side] ?? timeline.main;
  const rowCount = (rows === "balls" ? ballsOf.count(world) : 1) * (Math.floor(ticks / every) + 1);
  if (rowCount > MAX_ROWS) {
    const sizes = `${formatCount(rowCount)} rows, and the page stops at ${formatCount(MAX_ROWS)}`;
    throw new Refusal(`That is ${sizes}. Ask for fewer, or use carom run --csv.`);
  }
  const run = { ...timeline.run, log: [...timeline.run.log] };
  const replay = { ...createReplay(cloneWorld(world), at), diverge };
  const trace = createTrace(replay.world, rows, hasAllColumns ? COLUMNS[rows] : undefined);
  const parts: BlobPart[] = [trace.head];
  const showBusy = (isBusy: boolean): void => {
    busy.hidden = !isBusy;
    byId<HTMLButtonElement>("csv-start").disabled = isBusy;
  };
  let isCancelled = false;
  byId("csv-cancel").onclick = () => (isCancelled = true);
  showBusy(true);

  for (let tick = 0; tick <= ticks && !isCancelled; ) {
    const isOutOfTime = within(SLICE_MS);
    let text = "";
    while (
      tick <= ticks &&
      !isOutOfTime() &&
      playTo(replay, run, momentAt(run, at.tick + tick), { isOutOfTime, afterTick: trace.afterTick })
    ) {
      text += trace.rows();
      tick += every;
    }
    // This replay never rewinds, so its keyframes would only take up memory.
    replay.keyframes = [];
    parts.push(new Blob([text]));
    progress.value = (replay.at.tick - at.tick) / (ticks || 1);
    await new Promise((resume) => setTimeout(resume));
  }
  showBusy(false);
  return isCancelled ? "The CSV is cancelled." : download(world.settings.name, parts, "csv", "text/csv");
}
