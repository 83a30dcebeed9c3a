// The solver goes over the contacts many times a tick, so they are kept in flat arrays. This is their layout.
import type { Direction } from "../tick.ts";
import type { Scratch } from "./scratch.ts";
import type { Supports } from "./supports.ts";

/** The eight numbers of a contact. */
export const NX = 0;
export const NY = 1;
/** The least speed at which the two may part. */
export const TARGET = 2;
/** The mass that an impulse has to move. */
export const MASS = 3;
export const IMPULSE = 4;
export const LEAST_IMPULSE = 5;
/** The impulse's last change, and the direction in which it has been going. */
export const CHANGE = 6;
export const TREND = 7;

/** The eight numbers of a body. Its velocity has a trend too, which is measured from its value after the last pass. */
export const VX = 0;
export const VY = 1;
export const INVERSE_MASS = 2;
export const LAST_VX = 4;
export const LAST_VY = 5;
export const TREND_X = 6;
export const TREND_Y = 7;

export interface Solver {
  /** Two for each contact: its ball, and the other ball or else 0, which never moves. */
  pairs: Int32Array;
  contacts: Float64Array;
  /** By entity id. */
  bodies: Float64Array;
  /** On a table with friction: see rough.ts. */
  rough: { rows: Float64Array; spins: Float64Array } | undefined;
}

/** A world's resting contacts. It is filled anew each tick, and kept only to save allocating. */
export interface Pile extends Solver {
  /** As they were found. By their place there: the next of the same ball, and the place in the last tick's loads, or -1. */
  found: Supports;
  next: Int32Array;
  loadAt: Int32Array;
  /** In the solver's order: each one's place in `found`, and its row. */
  count: number;
  order: Int32Array;
  supports: Float64Array;
  islands: Island[];
  scratch: Scratch;
}

/** A run of contacts that share balls with each other, and with no others. */
export interface Island {
  from: number;
  to: number;
  balls: number[];
  isAsleep: boolean;
  /** For an elastic one: see hold.ts. */
  lent?: { energy: number; to: Direction[] };
}
