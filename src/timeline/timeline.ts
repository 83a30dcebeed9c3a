// A timeline is a run, the moment of it that is on show, and the worlds that show it. Only `catchUp` runs ticks, in
// slices if asked to, so that a slow table never holds up the page.
import { clamp } from "../math/rect.ts";
import type { Input, Plugin, World } from "../sim/world.ts";
import { buildWorld, nextSerialAfter } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { firstMoment, firstTable, firstTick, leadsTo, type Moment, markOf, momentAt } from "./moment.ts";
import {
  addKeyframe,
  createReplay,
  isOnItsWay,
  jumpTo,
  type Keyframe,
  keyframeFor,
  type Pacing,
  playTo,
  type Replay,
} from "./replay.ts";
import { isEdit, type Run } from "./run.ts";
import { capture, cloneWorld, type State } from "./state.ts";

export interface Timeline {
  run: Run;
  /** The moment that the worlds are at, or are catching up to. */
  now: Moment;
  main: Replay;
  /** Other worlds that replay the same log, each from a moment at which it was made to differ. */
  followers: Replay[];
  undo: UndoStep[];
  redo: UndoStep[];
  /** Rises whenever the moment changes by anything but one tick forward. */
  revision: number;
  /** Rises with each change that the user makes. */
  changes: number;
  /** Whether any of those changes was a real edit, and not just a trial or a move in a game. */
  isEdited: boolean;
  /** The state of each table that a run begins with, so that it is built only once. */
  states: WeakMap<Table, State>;
  afterTick?: Pacing["afterTick"];
}

export interface UndoStep {
  run: Run;
  now: Moment;
  label: string;
}

/** A timeline at the run's first tick. Throws a TableError if the run's table cannot be built. */
export function createTimeline(run: Run, plugins: Plugin[]): Timeline {
  const world = buildWorld(firstTable(run), plugins);
  // A resumed table lacks the sunk and deleted entities, but Restart or the log may still use their serial numbers.
  const named = run.log.reduce((most, entry) => (isEdit(entry) ? Math.max(most, entry.entity) : most), 0);
  if (run.resumed) world.nextSerial = Math.max(world.nextSerial, nextSerialAfter(run.start), named + 1);
  const timeline: Timeline = {
    run,
    now: momentAt(run, firstTick(run)),
    main: createReplay(world, markOf(run, firstMoment(run))),
    followers: [],
    undo: [],
    redo: [],
    revision: 0,
    changes: 0,
    isEdited: false,
    states: new WeakMap([[firstTable(run), capture(world)]]),
  };
  timeline.main.keyframes.push(firstKeyframe(timeline));
  catchUp(timeline);
  return timeline;
}

export function stateOf({ states, main }: Timeline, table: Table): State {
  if (!states.has(table)) states.set(table, capture(buildWorld(table, main.world.plugins)));
  return states.get(table) as State;
}

const firstKeyframe = (timeline: Timeline): Keyframe => ({
  ...markOf(timeline.run, firstMoment(timeline.run)),
  state: stateOf(timeline, firstTable(timeline.run)),
});

export const replaysOf = ({ main, followers }: Timeline): Replay[] => [main, ...followers];
export const worldsOf = (timeline: Timeline): World[] => replaysOf(timeline).map(({ world }) => world);

/** A key that stays the same for as long as the same moment is on show. */
export const momentKey = ({ revision, now }: Timeline): string => `${revision} ${now.tick}`;

export function isCaughtUp(timeline: Timeline): boolean {
  const { run, now } = timeline;
  const { after } = markOf(run, now);
  return replaysOf(timeline).every(({ at, ticking }) => !ticking && at.tick === now.tick && at.after === after);
}

/** Work that answers a key gets this long, so that the page responds within a quarter second. */
const ANSWER_MS = 100;

/** Returns a function that turns true once `ms` have passed, to use as `Pacing.isOutOfTime`. */
export function within(ms = ANSWER_MS): () => boolean {
  const deadline = performance.now() + ms;
  return () => performance.now() > deadline;
}

/** Brings the worlds to `now`. Returns false if time ran out first; the next call carries on. */
export function catchUp(timeline: Timeline, pacing: Pacing = {}): boolean {
  const { run, now, main, followers, afterTick } = timeline;
  if (!playTo(main, run, now, { ...pacing, afterTick })) return false;
  for (const follower of followers) {
    if (!isOnItsWay(follower, run, now)) fork(timeline, follower);
    if (!playTo(follower, run, now, { isOutOfTime: pacing.isOutOfTime, afterTick })) return false;
  }
  run.end = Math.max(run.end, now.tick);
  return true;
}

/**
 * Sets `now`, and jumps each world to a keyframe if that helps it get there. `catchUp` does the rest. With `ticksAgain`
 * the keyframe is from an earlier tick, so that the last tick runs again and its events show.
 */
export function headFor(timeline: Timeline, now: Moment, ticksAgain = false): void {
  const { run, main } = timeline;
  timeline.now = now;
  timeline.revision++;
  for (const replay of replaysOf(timeline)) {
    const earlier = keyframeFor(replay, run, now, ticksAgain ? now.tick : Infinity);
    const keyframe = earlier ?? (replay === main ? firstKeyframe(timeline) : keyframeFor(replay, run, now));
    if (keyframe && (!isOnItsWay(replay, run, now) || keyframe.tick > replay.at.tick)) jumpTo(replay, keyframe);
  }
}

/** Heads for a tick, which is clamped to the run's length. */
export function seek(timeline: Timeline, tick: number): void {
  const { run } = timeline;
  headFor(timeline, momentAt(run, clamp(tick, firstTick(run), run.end)), true);
}

/** Heads for the next tick. In the past the log has the input; at the end of the run `input` is logged. */
export function play(timeline: Timeline, input: Input = {}): void {
  const { run, now, main } = timeline;
  const lastInput = run.log.findLast((entry) => !isEdit(entry) || entry.tick < now.tick);
  const isGiven = now.tick < run.end || lastInput?.tick === now.tick;
  if (!isGiven && JSON.stringify(input) !== JSON.stringify(main.world.input)) {
    run.log.push({ tick: now.tick, input });
  }
  timeline.now = momentAt(run, now.tick + 1);
}

/** The time spent on the tick under way. It shortens the wait, as one key press may call `settle` several times. */
const spentOnTick = (timeline: Timeline): number =>
  Math.max(...replaysOf(timeline).map(({ ticking }) => ticking?.spentMs ?? 0));

/** Quickly stops every world at a whole tick. If `now` takes too long, it becomes the last tick that all have run. */
export function settle(timeline: Timeline, isOutOfTime = within(ANSWER_MS - spentOnTick(timeline))): void {
  if (isCaughtUp(timeline) || catchUp(timeline, { isOutOfTime })) return;
  const marks = replaysOf(timeline).flatMap(({ at }) => (leadsTo(timeline.run, at, timeline.now) ? at : []));
  headFor(timeline, momentAt(timeline.run, Math.min(...marks.map(({ tick }) => tick))));
  catchUp(timeline);
}

export function addFollower(timeline: Timeline, diverge: Replay["diverge"]): void {
  const { main } = timeline;
  const follower = { ...createReplay(cloneWorld(main.world), main.at), diverge };
  timeline.followers.push(follower);
  fork(timeline, follower);
}

/** Starts a follower afresh from the main world's present. */
function fork({ main }: Timeline, follower: Replay): void {
  jumpTo(follower, addKeyframe(main));
  follower.diverge?.(follower.world);
  follower.keyframes = [];
  addKeyframe(follower, true);
}
