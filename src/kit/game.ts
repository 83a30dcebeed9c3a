// What several games do alike.

import { query } from "bitecs";
import type { World } from "../sim/world.ts";
import { checkTable } from "../table/check.ts";
import { listedIn } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import type { Section } from "../table/section.ts";
import { snapshot } from "../table/snapshot.ts";
import { editsAhead } from "../timeline/edit.ts";
import { restartWith } from "../timeline/restart.ts";
import { type Run, runFrom } from "../timeline/run.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Host, Mode } from "./mode.ts";

/** Stores the present moment, for as long as the game is under way. */
export const momentAsProgress = (
  isUnderWay: (world: World) => boolean,
  sections: Section[] = [],
): Mode["progress"] => ({
  save(timeline) {
    const { world } = timeline.main;
    // A rewind must not cost the later moves.
    if (editsAhead(timeline) > 0 || timeline.now.tick < timeline.run.end) return undefined;
    return { now: world.stats.ticks > 0 && isUnderWay(world) ? snapshot(world) : undefined };
  },
  resume: (table, { now }) => (now ? { run: resumedAt(table, checkTable(now, sections)) } : undefined),
});

const resumedAt = (start: Table, table: Table): Run => ({
  ...runFrom(start),
  resumed: { table, applied: 0 },
  end: table.stats.ticks,
});

export const OPENS_IN_EDITOR = {
  commands: { edit: { label: "Open in the editor" } },
  panel: `<button data-before="undo-row-end" type="button" data-command="edit"></button>`,
};

/** For the card at the end of a game. */
export const uncounted = ({ builtIn }: Host): string =>
  builtIn && !builtIn.keptItsRules() ? ` Only a game under ${builtIn.rules} rules throughout counts.` : "";

/** The entities that have a component, which the world need not know. */
export function entitiesWith(world: World, name: string): ArrayLike<number> & Iterable<number> {
  const store = world.registry.stores[name];
  return store ? query(world, [store]) : [];
}

/** Restarts without the component that makes the table a game. */
export const openInEditorWithout = (timeline: Timeline, name: string): string =>
  restartWith(timeline, "Opened in the editor.", (table) => {
    for (const { components } of [table, ...listedIn(table)]) delete components?.[name];
    return table;
  });

export const starsText = (stars: number): string => "★".repeat(stars).padEnd(3, "☆");
