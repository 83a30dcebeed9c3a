// Turns a timeline into plain data for storage, and back.

import { builtInPlugins, SECTIONS } from "../builtIn.ts";
import { readerOf } from "../sim/bodies.ts";
import { KIND_NAMES, KINDS } from "../sim/kinds.ts";
import { ballsOf, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { buildWorld } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { snapshotWithIds } from "../table/snapshot.ts";
import { editsAhead } from "../timeline/edit.ts";
import { markOf, momentAt } from "../timeline/moment.ts";
import { atRestart } from "../timeline/restart.ts";
import { inputsOf, isEdit, type Run, restarted, runFrom } from "../timeline/run.ts";
import { capture } from "../timeline/state.ts";
import { createTimeline, headFor, settle, type Timeline } from "../timeline/timeline.ts";
import type { Opened } from "../tools/common/mode.ts";
import { MODES } from "./modes.ts";
import { LOADED_GAMES } from "./play/code.ts";
import { takeSample } from "./readings/history.ts";
import { withLedger } from "./readings/ledger.ts";

/** One of the user's tables. */
export interface TableDocument extends Contents {
  /** The table keeps this id for life. */
  id: string;
  /** Renewed with each change, so that a tab can tell when another tab has changed the table. */
  revision: string;
  createdAt: number;
  savedAt: number;
}

export interface Contents extends Opened {
  paused: boolean;
  /** False for a file or a link that has only been played. */
  isEdited: boolean;
  summary: Summary;
}

/** What the picker shows of a table, so that it need not build every one. */
export interface Summary {
  name?: string;
  walls: number;
  balls: number;
  sketch: Pick<Table, "walls" | "rails" | "pockets" | "balls">;
}

export function timelineOf({ run, now }: Opened): Timeline {
  const always = MODES.flatMap((mode) => mode.plugins ?? []);
  const asked = builtInPlugins(run.start, LOADED_GAMES).filter(
    ({ name }) => !always.some((plugin) => plugin.name === name),
  );
  const timeline = createTimeline(run, withLedger([...always, ...asked]));
  if (now) skipTo(timeline, now);
  timeline.afterTick = (replay) => takeSample(timeline, replay);
  takeSample(timeline, timeline.main);
  return timeline;
}

export const timelineFor = (table: Table): Timeline => timelineOf({ run: runFrom(table) });

/** Goes to a moment of a replay without playing up to it. */
function skipTo(timeline: Timeline, now: Table): void {
  const { run, main } = timeline;
  const [world, moment] = [buildWorld(now, main.world.plugins), momentAt(run, now.stats.ticks)];
  world.input = inputsOf(run).findLast(([tick]) => tick <= moment.tick)?.[1] ?? {};
  main.keyframes.push({ ...markOf(run, moment), state: capture(world) });
  headFor(timeline, moment);
}

/** What it takes to open the table again as it is. With `opensAtStart` the present moment is left out. */
export function contentsOf(timeline: Timeline, paused: boolean, opensAtStart = false): Contents {
  settle(timeline);
  // After a rewind the present lacks the later edits, and the start has them all.
  const isRewound = editsAhead(timeline) > 0 && !timeline.run.start.replay;
  const summary = isRewound ? atRestart(timeline, summaryOf) : summaryOf(timeline.main.world);
  const opened =
    isRewound || (opensAtStart && !isAtStart(timeline))
      ? { run: restarted(timeline.run, SECTIONS) }
      : presentOf(timeline);
  return { ...opened, paused, isEdited: timeline.isEdited, summary };
}

export const isAtStart = ({ run, now }: Timeline): boolean => now.tick === run.start.stats.ticks;

function presentOf(timeline: Timeline): Opened {
  const { run, now, main } = timeline;
  const table = isAtStart(timeline) ? undefined : snapshotWithIds(main.world);
  if (run.start.replay) return { run: { ...run, log: [...run.log] }, now: table };
  // The snapshot already holds the effects of the input, so only the edits are kept, for Restart.
  const log = run.log.filter(isEdit);
  const resumed: Run["resumed"] = table && { table, applied: log.length };
  return { run: { ...run, log, resumed, end: now.tick } };
}

const MOST_SKETCHED = 300;

function summaryOf(world: World): Summary {
  const lists = KIND_NAMES.map((kind) => [
    KINDS[kind].list,
    KINDS[kind].entitiesOf(world).slice(0, MOST_SKETCHED).map(readerOf(world, kind)),
  ]);
  const [walls, balls] = [wallsOf.count(world), ballsOf.count(world)];
  return { name: world.settings.name, walls, balls, sketch: Object.fromEntries(lists) };
}
