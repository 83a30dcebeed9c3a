import { length, type Point } from "./rect.ts";

/** Uniform in [0, 1). */
export type Random = () => number;

/** The mulberry32 generator. Saved tables depend on its exact output. */
export function seededRandom(seed: number): Random {
  const state = [seed];
  return () => drawFrom(state, 0);
}

/** One step of mulberry32, for a generator whose state is kept in `states[at]`. */
export function drawFrom(states: { [index: number]: number }, at: number): number {
  const state = (states[at] + 0x6d2b79f5) | 0;
  states[at] = state >>> 0;
  let bits = Math.imul(state ^ (state >>> 15), 1 | state);
  bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
  return ((bits ^ (bits >>> 14)) >>> 0) / 0x100000000;
}

export const between = (random: Random, min: number, max: number): number => min + (max - min) * random();

/** A random unit vector. It uses rejection sampling, because sine and cosine may differ between browsers. */
export function randomDirection(random: Random): Point {
  for (;;) {
    const x = between(random, -1, 1);
    const y = between(random, -1, 1);
    const size = length(x, y);
    if (size > 0 && size <= 1) return { x: x / size, y: y / size };
  }
}
