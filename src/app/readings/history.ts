// Samples for the charts that plot against ticks. Each is keyed by the last log entry applied before it, so that after
// a rewind, an edit or an undo, the charts show only the samples that led up to the current moment.

import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { firstMoment, firstTable, firstTick, type Mark } from "../../timeline/moment.ts";
import type { Replay } from "../../timeline/replay.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { type Gas, gasOf, isGas } from "../../tools/common/gas.ts";
import { totalEnergy } from "./potential.ts";

/** The fields other than `energy` are present only if the table is a gas. */
export type Sample = { energy: number } & Partial<Gas>;

const sampleOf = (world: World): Sample => ({ energy: totalEnergy(world), ...(isGas(world) && gasOf(world)) });

/** Every tick is sampled up to this many. After that, each doubling of the run's length adds half this many samples. */
const SAMPLES = 512;

/** A table with more balls than this is also sampled less often, so that measuring does not slow it down. */
const BALLS_A_TICK = 4000;

/** Keyed by replay, log entry and tick. A comparison is keyed by its pinned keyframe, so a new one starts empty. */
const samples = new WeakMap<object, WeakMap<Mark["after"], Map<number, Sample>>>();

const shelfOf = (replay: Replay): object => replay.keyframes.find(({ isPinned }) => isPinned) ?? replay;

export function takeSample({ run }: Timeline, replay: Replay): void {
  const { tick, after } = replay.at;
  const age = tick - firstTick(run);
  const spacing = Math.max(1, age / SAMPLES, ballsOf.count(replay.world) / BALLS_A_TICK);
  if (age % 2 ** Math.ceil(Math.log2(spacing)) !== 0) return;
  const byEntry = samples.get(shelfOf(replay)) ?? new WeakMap();
  samples.set(shelfOf(replay), byEntry);
  if (!byEntry.has(after)) byEntry.set(after, new Map());
  byEntry.get(after)?.set(tick, sampleOf(replay.world));
}

/** The ticks up to the present, and the sample at each. */
export function historyOf({ run }: Timeline, replay: Replay): [number[], Sample[]] {
  const { tick: now, applied } = replay.at;
  const entries = run.log.slice(firstMoment(run).applied, applied);
  const points = [firstTable(run), ...entries].flatMap((after, i) => {
    const until = entries[i]?.tick ?? now;
    return [...(samples.get(shelfOf(replay))?.get(after) ?? [])].filter(([tick]) => tick <= until && tick < now);
  });
  points.sort(([a], [b]) => a - b).push([now, sampleOf(replay.world)]);
  return [points.map(([tick]) => tick), points.map(([, sample]) => sample)];
}
