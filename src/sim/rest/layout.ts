// The solver goes over the contacts many times a tick, so they are kept in flat arrays. This is their layout.
import type { Direction } from "../tick.ts";
import type { Scratch } from "./scratch.ts";
import type { Supports } from "./supports.ts";

/** Offsets of a contact's eight numbers in `contacts`. */
export const NX = 0;
export const NY = 1;
/** The lowest separating speed allowed. If it is negative, the bodies may approach. */
export const TARGET = 2;
/** The effective mass: 1 / (1 / m₁ + 1 / m₂). */
export const MASS = 3;
export const IMPULSE = 4;
export const LEAST_IMPULSE = 5;
/** The impulse's change in the last pass, and its trend, which is the conjugate gradient's search direction. */
export const CHANGE = 6;
export const TREND = 7;

/** Offsets of a body's eight numbers in `bodies`. LAST is the velocity as a pass begins, for updating its trend. */
export const VX = 0;
export const VY = 1;
export const INVERSE_MASS = 2;
export const LAST_VX = 4;
export const LAST_VY = 5;
export const TREND_X = 6;
export const TREND_Y = 7;

export interface Solver {
  /** Two ids for each contact: its ball, and the other ball. An obstacle is body 0, which never moves. */
  pairs: Int32Array;
  contacts: Float64Array;
  /** By entity id. */
  bodies: Float64Array;
  /** On a table with friction: see rough.ts. */
  rough: { rows: Float64Array; spins: Float64Array } | undefined;
}

/** All of a world's resting contacts. It is filled anew each tick, and kept only to save allocating. */
export interface Pile extends Solver {
  /** The contacts as found. By index there: the same ball's next contact, and the offset in `world.loads`, or -1. */
  found: Supports;
  next: Int32Array;
  loadAt: Int32Array;
  /** In the solver's order: each contact's index in `found`, and a copy of its row. */
  count: number;
  order: Int32Array;
  supports: Float64Array;
  islands: Island[];
  scratch: Scratch;
}

/** A range of contacts that share balls with each other, and with no contact outside the range. */
export interface Island {
  from: number;
  to: number;
  balls: number[];
  isAsleep: boolean;
  /** For an elastic island: the energy that holding it up has added, which `holdStill` may have to take back. */
  lent?: { energy: number; to: Direction[] };
}
