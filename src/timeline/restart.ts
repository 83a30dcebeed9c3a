// Restart replays the edits and drops the input.
import { hasComponent } from "bitecs";
import { ballsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { fromTickZero } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { type Section, sectionsOf } from "../table/section.ts";
import { snapshot, snapshotWithIds } from "../table/snapshot.ts";
import { applyEntry } from "./apply.ts";
import { countChange, switchRun } from "./edit.ts";
import { momentAt } from "./moment.ts";
import { isEdit, type Run, restarted, runFrom } from "./run.ts";
import { capture, restore } from "./state.ts";
import { settle, stateOf, type Timeline } from "./timeline.ts";

const sectionsIn = ({ main }: Timeline): Section[] => sectionsOf(main.world.plugins);

/** Goes back to tick 0 with every edit kept, and redo too. Does nothing if no tick has been run. */
export function restart(timeline: Timeline, label = "Restart"): string {
  const { redo, run } = timeline;
  const next = restarted(run, sectionsIn(timeline));
  if (next.start === run.start && run.end === 0 && timeline.now.tick === 0 && run.log.every(isEdit)) return label;
  switchRun(timeline, label, next, momentAt(next, 0));
  timeline.redo = redo;
  return label;
}

/**
 * Restarts with another table, which `change` makes from the one that Restart would show. `isMove` says that this is a
 * move in a game, and so does not mark the table as edited.
 */
export function restartWith(
  timeline: Timeline,
  label: string,
  change: (table: Table) => Table,
  { draft = timeline.run.draft, isMove = false }: { draft?: unknown; isMove?: boolean } = {},
): string {
  const { scatter } = timeline.run.start;
  const table = atRestart(timeline, (world) => withScatteredTags(world, snapshotWithIds(world)));
  const start = fromTickZero(change({ ...table, scatter: scatter && { ...scatter, count: 0 } }), sectionsIn(timeline));
  // Building the table now throws, if it is going to, before anything has changed.
  stateOf(timeline, start);
  switchRun(timeline, label, { ...runFrom(start), draft }, { tick: 0, applied: 0 });
  countChange(timeline, isMove);
  return label;
}

const SCATTERED = { Scattered: {} };

/** A snapshot lists random balls like any others, so they are tagged for a new count or seed to replace them. */
function withScatteredTags(world: World, table: Table): Table {
  for (const [i, ball] of ballsOf(world).entries()) {
    const { components } = table.balls[i];
    if (hasComponent(world, ball, world.components.Scattered))
      table.balls[i].components = { ...components, ...SCATTERED };
  }
  return table;
}

/** Calls `use` with the world as Restart would leave it. This borrows the main world, as a copy doubles the memory. */
export function atRestart<T>(timeline: Timeline, use: (world: World) => T, run: Run = timeline.run): T {
  settle(timeline);
  const { start, log } = restarted(run, sectionsIn(timeline));
  const { world, keyframes } = timeline.main;
  const [state, present] = [stateOf(timeline, start), capture(world, keyframes.at(-1)?.state)];
  restore(world, state);
  try {
    for (const entry of log) applyEntry(world, entry);
    return use(world);
  } finally {
    restore(world, present);
  }
}

const startTables = new WeakMap<Run, Table>();

/** The table that Restart would show. Do not change it. */
export function startTable(timeline: Timeline): Table {
  if (!startTables.has(timeline.run)) startTables.set(timeline.run, atRestart(timeline, snapshot));
  return startTables.get(timeline.run) as Table;
}
