// For each built-in puzzle: the fewest walls that have won it, and the walls of an attempt under way.
import * as v from "valibot";
import type { Wall } from "../../sim/entities.ts";
import { peekRecord, readRecord, updateRecord } from "./store.ts";

const schema = v.object({
  best: v.optional(v.pipe(v.number(), v.minValue(0))),
  walls: v.optional(v.array(v.unknown())),
});

/** For billiards it is the fewest shots. */
export const bestScore = (name: string): number | undefined => peekRecord(`progress:${name}`, schema)?.best;

export const recordScore = (name: string, score: number): void =>
  updateRecord(`progress:${name}`, schema, ({ best = score }) => ({ best: Math.min(best, score) }));

export const savedAttempt = (name: string): unknown[] =>
  readRecord(`progress:${name}`, schema, "Your progress on this puzzle")?.walls ?? [];

export const saveAttempt = (name: string, walls: Wall[]): void =>
  updateRecord(`progress:${name}`, schema, (old) => ({ ...old, walls }));
