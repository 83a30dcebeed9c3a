// A run, the moment of it that is on show, and the worlds that show it. Only `catchUp` runs ticks, in slices if asked
// to, so that a slow table never holds up the page.
import { clamp } from "../math/rect.ts";
import type { Input, System, World } from "../sim/world.ts";
import { resetCounts } from "../table/load.ts";
import {
  addKeyframe,
  createReplay,
  isOnItsWay,
  jumpTo,
  keyframeFor,
  type Pacing,
  playTo,
  type Replay,
  startOf,
} from "./replay.ts";
import { type Entry, firstTick, leadsTo, type Moment, markOf, momentAt, type Run } from "./run.ts";
import { capture, cloneWorld, restore, type State } from "./state.ts";

export interface Timeline {
  run: Run;
  /** Where the worlds are, or are on their way to. */
  now: Moment;
  main: Replay;
  followers: Follower[];
  undo: UndoStep[];
  redo: UndoStep[];
  /** Rises whenever the moment changes by anything but one tick forward. */
  revision: number;
  /** Rises with each change that the user makes, and that is therefore worth saving. */
  changes: number;
  afterTick?: Pacing["afterTick"];
}

/** Another world that replays the same log, from a moment at which `diverge` made it differ. */
export interface Follower extends Replay {
  diverge: System;
}

export interface UndoStep {
  run: Run;
  now: Moment;
  label: string;
}

/** The run starts from the world as it is. A restart goes to `origin` if given, and else to this state at tick 0. */
export function createTimeline(world: World, origin?: State): Timeline {
  const start = capture(world);
  const { stats } = world;
  if (!origin) {
    resetCounts(world);
    origin = capture(world, start);
    restore(world, start);
  }
  const run = { start, origin, log: [], end: stats.ticks };
  const now = { tick: stats.ticks, applied: 0 };
  const main = createReplay(world, markOf(run, now));
  main.keyframes.push(startOf(run));
  return { run, now, main, followers: [], undo: [], redo: [], revision: 0, changes: 0 };
}

export const replaysOf = ({ main, followers }: Timeline): Replay[] => [main, ...followers];
export const worldsOf = (timeline: Timeline): World[] => replaysOf(timeline).map(({ world }) => world);

/** The same for as long as the same moment is on show. */
export const momentKey = ({ revision, now }: Timeline): string => `${revision} ${now.tick}`;

export function isCaughtUp(timeline: Timeline): boolean {
  const { run, now } = timeline;
  const { after } = markOf(run, now);
  return replaysOf(timeline).every(({ at, ticking }) => !ticking && at.tick === now.tick && at.after === after);
}

/** Work that answers a key gets this long, so that the page responds within a quarter second. */
const ANSWER_MS = 100;

/** For `Pacing.isOutOfTime`. */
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

/** Sets `now`, and puts each world on its way there. `ticksAgain` makes the last tick run, so that its events show. */
export function headFor(timeline: Timeline, now: Moment, ticksAgain = false): void {
  const { run, main } = timeline;
  timeline.now = now;
  timeline.revision++;
  for (const replay of replaysOf(timeline)) {
    const earlier = keyframeFor(replay, run, now, ticksAgain ? now.tick : Infinity);
    const keyframe = earlier ?? (replay === main ? startOf(run) : keyframeFor(replay, run, now));
    if (keyframe && (!isOnItsWay(replay, run, now) || keyframe.tick > replay.at.tick)) jumpTo(replay, keyframe);
  }
}

/** Heads for a tick of the run, or for the nearer of its ends. */
export function seek(timeline: Timeline, tick: number): void {
  const { run } = timeline;
  headFor(timeline, momentAt(run, clamp(tick, firstTick(run), run.end)), true);
}

/** Heads for the next tick. In the past the log has the input; at the end of the run `input` is logged. */
export function play(timeline: Timeline, input: Input = {}): void {
  const { run, now, main } = timeline;
  const lastInput = run.log.findLast(({ kind, tick }) => kind !== "edit" || tick < now.tick);
  const isGiven = now.tick < run.end || lastInput?.tick === now.tick;
  if (!isGiven && JSON.stringify(input) !== JSON.stringify(main.world.input)) {
    run.log.push(inputEntry(now.tick, input));
  }
  timeline.now = momentAt(run, now.tick + 1);
}

export const inputEntry = (tick: number, input: Input): Entry => ({
  kind: "input",
  tick,
  input,
  apply: giving(input),
  nextSerial: 0,
});

export const giving =
  (input: Input): System =>
  (world) => {
    world.input = input;
  };

/** A tick that has been slow so far is not waited for afresh: one key may settle the timeline more than once. */
const spentOnTick = (timeline: Timeline): number =>
  Math.max(...replaysOf(timeline).map(({ ticking }) => ticking?.spentMs ?? 0));

/** Makes every world stand at a whole tick, soon: if `now` is too far off, it becomes the last tick that all have run. */
export function settle(timeline: Timeline, isOutOfTime = within(ANSWER_MS - spentOnTick(timeline))): void {
  if (isCaughtUp(timeline) || catchUp(timeline, { isOutOfTime })) return;
  const marks = replaysOf(timeline).flatMap(({ at }) => (leadsTo(timeline.run, at, timeline.now) ? at : []));
  headFor(timeline, momentAt(timeline.run, Math.min(...marks.map(({ tick }) => tick))));
  catchUp(timeline);
}

export function addFollower(timeline: Timeline, diverge: System): void {
  const { main } = timeline;
  const follower = { ...createReplay(cloneWorld(main.world), main.at), diverge };
  timeline.followers.push(follower);
  fork(timeline, follower);
}

/** Starts a follower afresh from the main world's present. */
function fork({ main }: Timeline, follower: Follower): void {
  jumpTo(follower, addKeyframe(main));
  follower.diverge(follower.world);
  follower.keyframes = [];
  addKeyframe(follower, true);
}
