// What is stored of a built-in game that is under way: its replay so far, and the moment that it has reached.
import { checkFullTable } from "../../builtIn.ts";
import type { Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { editsAhead } from "../../timeline/edit.ts";
import { inputsOf, runFrom } from "../../timeline/run.ts";
import type { Mode } from "../../tools/common/mode.ts";
import { isPractice, replayOf } from "../../view/game.ts";

/** The seeds that decide a game's randomness: the table's, and any in the game's own section. */
const seedsOf = (table: Table): string => String([table, ...Object.values(table)].flatMap((each) => each?.seed ?? []));

export const gameProgress: NonNullable<Mode["progress"]> = {
  save(timeline) {
    const { run, now, main } = timeline;
    const wasRewound = isPractice(timeline);
    // After a rewind the stored moves are left as they are, so that the later ones are not lost.
    if (!run.isOver && (editsAhead(timeline) > 0 || now.tick < run.end)) return { wasRewound };
    const isUntouched = !run.resumed && inputsOf(run).every(([, input]) => Object.keys(input).length === 0);
    if (run.isOver || isUntouched) return { run: undefined, now: undefined, wasRewound: undefined };
    // A replay has no place for an edit, such as a switch of the rules.
    const replay = run.log.length === inputsOf(run).length ? replayOf(timeline) : undefined;
    return { run: replay, now: snapshot(main.world), wasRewound };
  },

  resume(table, stored, isSeeded) {
    if (!stored.now) return undefined;
    const [now, wasRewound] = [checkFullTable(stored.now), stored.wasRewound === true];
    const start = stored.run ? checkFullTable(stored.run) : undefined;
    if (isSeeded && seedsOf(start ?? now) !== seedsOf(table)) return undefined;
    if (start && start.rules === table.rules) return { run: { ...runFrom(start), wasRewound }, now };
    return { run: { ...runFrom(table), resumed: { table: now, applied: 0 }, end: now.stats.ticks, wasRewound } };
  },
};
