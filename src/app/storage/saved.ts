// A timeline as plain data, and back: the table as a restart leaves it, and the moment that the user was at.
import { addComponent, hasComponent } from "bitecs";
import { MODES } from "../../modes/index.ts";
import { builtInPlugins } from "../../modes/plugins.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { Settings } from "../../sim/settings.ts";
import type { Plugin, World } from "../../sim/world.ts";
import { buildWorld, resetCounts } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { snapshot } from "../../table/snapshot.ts";
import { atRestart, editsAhead } from "../../timeline/edit.ts";
import { inputsOf, markOf, momentAt, type Run } from "../../timeline/run.ts";
import { capture } from "../../timeline/state.ts";
import { createTimeline, headFor, inputEntry, type Timeline } from "../../timeline/timeline.ts";
import { sampleEnergy } from "../readings/energy.ts";
import { withLedger } from "../readings/ledger.ts";

const pluginsFor = (table: Table): Plugin[] =>
  withLedger([...MODES.flatMap(({ plugins = [] }) => plugins), ...builtInPlugins(table)]);

export interface Saved extends Pick<Settings, "scatter" | "puzzleDraft"> {
  table: Table;
  /** Which of its balls are random ones. */
  scattered?: number[];
  now?: Table;
  /** For each ball of `now`, which of the table's it is, or -1. */
  matches?: number[];
}

/** The logs that came from a file or a link. They are stored with their table. */
const replays = new WeakSet<Run["log"]>();

export function savedOf(timeline: Timeline): Saved {
  const serialsOf = (world: World): number[] => ballsOf(world).map((ball) => world.serial.value[ball]);
  const [start, serials] = atRestart(timeline, (world): [Saved, number[]] => {
    const { scatter, puzzleDraft } = world.settings;
    const scattered = ballsOf(world).flatMap((ball, i) =>
      hasComponent(world, ball, world.components.Scattered) ? i : [],
    );
    return [{ table: snapshot(world), scatter, scattered, puzzleDraft }, serialsOf(world)];
  });
  const { run } = timeline;
  if (replays.has(run.log)) start.table.replay = { ticks: run.end, inputs: inputsOf(run) };
  const { world } = timeline.main;
  // After a rewind the present lacks the later edits, and the start has them all. A puzzle always opens at its start.
  if (editsAhead(timeline) > 0 || world.stats.ticks === 0 || start.table.puzzle) return start;
  const places = new Map(serials.map((serial, i) => [serial, i]));
  return { ...start, now: snapshot(world), matches: serialsOf(world).map((serial) => places.get(serial) ?? -1) };
}

export function timelineOf(saved: Saved): Timeline {
  const start = buildWorld(saved.table, pluginsFor(saved.table));
  const { replay } = saved.table;
  const timeline =
    saved.now && !replay ? resume(start, saved.now, saved) : createTimeline(withExtras(start, saved, (i) => i));
  if (replay) addReplay(timeline, replay, saved.now);
  timeline.afterTick = (replay) => sampleEnergy(timeline, replay);
  sampleEnergy(timeline, timeline.main);
  return timeline;
}

/** Fills the log. With `now` the timeline goes to that moment of the run, without playing up to it. */
function addReplay(timeline: Timeline, { ticks, inputs }: NonNullable<Table["replay"]>, now?: Table): void {
  const { run, main } = timeline;
  run.log = inputs.flatMap(([tick, input]) => (tick >= run.end && tick <= ticks ? inputEntry(tick, input) : []));
  run.end = Math.max(run.end, ticks);
  replays.add(run.log);
  if (!now) return;
  const [world, moment] = [buildWorld(now, main.world.plugins), momentAt(run, now.stats.ticks)];
  world.input = run.log[moment.applied - 1]?.input ?? {};
  main.keyframes.push({ ...markOf(run, moment), state: capture(world) });
  headFor(timeline, moment);
}

/** The present's balls take the serial numbers of the start's, so that an edit made now can be repeated there. */
function resume(start: World, now: Table, saved: Saved): Timeline {
  const matches = saved.matches ?? guessMatches(saved.table, now);
  const world = buildWorld(now, start.plugins);
  const startBalls = ballsOf(start);
  let previous = world.serial.value[ballsOf(world)[0]] - 1;
  world.nextSerial = Math.max(world.nextSerial, start.nextSerial);
  for (const [i, ball] of ballsOf(world).entries()) {
    const serial = start.serial.value[startBalls[matches[i]]];
    // Table order must stay as it is.
    previous = world.serial.value[ball] = serial > previous ? serial : world.nextSerial++;
  }
  resetCounts(withExtras(start, saved, (i) => i));
  return createTimeline(
    withExtras(world, saved, (i) => matches[i]),
    capture(start),
  );
}

/** Balls only ever go, and keep their order, so each is taken for the next one of the start that looks like it. */
function guessMatches(start: Table, now: Table): number[] {
  let at = 0;
  return now.balls.map(({ r, color }) => {
    while (at < start.balls.length && (start.balls[at].r !== r || start.balls[at].color !== color)) at++;
    return at < start.balls.length ? at++ : -1;
  });
}

/** Gives the world what a table file leaves out. */
function withExtras(
  world: World,
  { scatter, scattered, puzzleDraft }: Saved,
  placeInStart: (i: number) => number,
): World {
  Object.assign(world.settings, scatter && { scatter }, puzzleDraft && { puzzleDraft });
  const isScattered = new Set(scattered);
  for (const [i, ball] of ballsOf(world).entries()) {
    if (isScattered.has(placeInStart(i))) addComponent(world, ball, world.components.Scattered);
  }
  return world;
}
