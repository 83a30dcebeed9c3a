// Brings a world to a given moment of a run. Playing, rewinding, undoing, comparing and exporting all use this code, so
// they cannot disagree. Keyframes only save time, and never change the result.
import { copyEvents, createEventBuffer, type EventBuffer } from "../sim/eventBuffer.ts";
import { stepInSlices } from "../sim/step.ts";
import type { Runner, World } from "../sim/world.ts";
import { applyEntry } from "./apply.ts";
import { leadsTo, type Mark, type Moment } from "./moment.ts";
import { isEdit, type Run } from "./run.ts";
import { bytesOf, capture, restore, type State } from "./state.ts";

export interface Keyframe extends Mark {
  state: State;
  /** The events of the tick that led to this state, so that their marks are still drawn after an undo. */
  events?: EventBuffer;
  /** A pinned keyframe is never dropped, because replaying the run could not rebuild its state. */
  isPinned?: boolean;
}

export interface Replay {
  world: World;
  at: Mark;
  /** The tick in progress after `at`. A slow tick runs in slices, and may span several calls of playTo. */
  ticking?: { steps: Generator<void, void>; spentMs: number };
  /** Oldest first. */
  keyframes: Keyframe[];
  /** The time that ticks have taken since the last keyframe. */
  workMs: number;
  /** Set on a second world that replays the same log, as in a comparison. Applies its difference from the main one. */
  diverge?: (world: World) => void;
}

export const KEYFRAME_BYTES = 64 * 1024 * 1024;
const MAX_KEYFRAMES = 200;

export const createReplay = (world: World, at: Mark): Replay => ({ world, at, keyframes: [], workMs: 0 });

/** Saves the world's current state as a keyframe, and returns the keyframe. */
export function addKeyframe(replay: Replay, isPinned = false): Keyframe {
  const newest = replay.keyframes.at(-1);
  const { at } = replay;
  if (!isPinned && newest?.after === at.after && newest.tick === at.tick) return newest;
  const keyframe = {
    ...at,
    state: capture(replay.world, newest?.state),
    events: copyEvents(replay.world.events),
    isPinned,
  };
  let kept = [...replay.keyframes, keyframe];
  // When over budget, drop every second keyframe of the older half, so that recent ones stay closest together.
  const isTooMuch = (): boolean =>
    kept.length > MAX_KEYFRAMES || bytesOf(kept.map(({ state }) => state)) > KEYFRAME_BYTES;
  for (let count = Infinity; kept.length < count && isTooMuch(); ) {
    count = kept.length;
    kept = kept.filter((each, i) => each.isPinned || i % 2 === 1 || i >= (count - 1) / 2);
  }
  replay.keyframes = kept;
  replay.workMs = 0;
  return keyframe;
}

export function jumpTo(replay: Replay, { state, events, tick, applied, after }: Keyframe): void {
  restore(replay.world, state);
  replay.world.events = events ? copyEvents(events) : createEventBuffer();
  replay.workMs = 0;
  replay.at = { tick, applied, after };
  replay.ticking = undefined;
}

/** Whether the world can reach the target by playing forward, without jumping to a keyframe. */
export function isOnItsWay({ at, ticking }: Replay, run: Run, target: Moment): boolean {
  return leadsTo(run, ticking ? { ...at, tick: at.tick + 1 } : at, target);
}

/** The latest keyframe from which the target can be reached. */
export function keyframeFor({ keyframes }: Replay, run: Run, target: Moment, before = Infinity): Keyframe | undefined {
  return keyframes
    .filter((keyframe) => keyframe.tick < before && leadsTo(run, keyframe, target))
    .sort((a, b) => a.tick - b.tick || a.applied - b.applied)
    .at(-1);
}

export interface Pacing {
  /** Called between ticks, and between the slices of a slow tick. If it returns true, playTo stops early. */
  isOutOfTime?: () => boolean;
  runner?: Runner;
  afterTick?: (replay: Replay) => void;
}

/** Plays forward to a target for which isOnItsWay holds. Returns false if time ran out before it was reached. */
export function playTo(replay: Replay, run: Run, target: Moment, pacing: Pacing = {}): boolean {
  const { world } = replay;
  for (let isFirst = true; ; isFirst = false) {
    while (
      !replay.ticking &&
      replay.at.applied < target.applied &&
      run.log[replay.at.applied].tick === replay.at.tick
    ) {
      const entry = run.log[replay.at.applied];
      applyEntry(world, entry, !!replay.diverge);
      // An edit that sets the rules would give both sides of a comparison the same ones, so make them differ again.
      if (isEdit(entry) && entry.fields?.rules) replay.diverge?.(world);
      replay.at = { tick: entry.tick, applied: replay.at.applied + 1, after: entry };
    }
    if (!replay.ticking && replay.at.tick === target.tick) return true;
    if (!isFirst && pacing.isOutOfTime?.()) return false;

    const began = performance.now();
    replay.ticking ??= { steps: stepInSlices(world, world.input, pacing.runner), spentMs: 0 };
    const { ticking } = replay;
    const { done } = ticking.steps.next();
    const spentMs = performance.now() - began;
    ticking.spentMs += spentMs;
    replay.workMs += spentMs;
    if (!done) continue;
    replay.ticking = undefined;
    replay.at = { ...replay.at, tick: replay.at.tick + 1 };
    pacing.afterTick?.(replay);
    // A keyframe of a larger table costs more, so wait until it would save more replay time.
    if (replay.workMs > 8 + world.registry.capacity / 100) addKeyframe(replay);
  }
}
