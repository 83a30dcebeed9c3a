// For each built-in game: the best score, and whatever its mode keeps of a try that is under way.
import * as v from "valibot";
import type { Progress } from "../../tools/common/mode.ts";
import { peekRecord, readRecord, updateRecord } from "./store.ts";

const schema = v.looseObject({ best: v.optional(v.pipe(v.number(), v.minValue(0))) });

/** The fewest walls or shots, or the most points. */
export const bestScore = (name: string): number | undefined => peekRecord(`progress:${name}`, schema)?.best;

export const recordScore = (name: string, score: number, better: (a: number, b: number) => number): void =>
  updateRecord(`progress:${name}`, schema, ({ best = score }) => ({ best: better(best, score) }));

export const savedProgress = (name: string): Progress =>
  readRecord(`progress:${name}`, schema, "Your progress in this game") ?? {};

export const saveProgress = (name: string, progress: Progress): void =>
  updateRecord(`progress:${name}`, schema, (old) => ({ ...old, ...progress }));
