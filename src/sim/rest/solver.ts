// Finds the impulses with which resting contacts hold their balls apart: projected Gauss-Seidel, sped up by a nonsmooth
// nonlinear conjugate gradient (NNCG). It goes over the contacts many times a tick, so they are kept in flat arrays.
import type { Direction } from "../tick.ts";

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
const CHANGE = 6;
const TREND = 7;

/** The eight of a body, of which one is unused. Its velocity too has a trend, and the value that that is counted from. */
export const VX = 0;
export const VY = 1;
export const INVERSE_MASS = 2;
const LAST_VX = 3;
const LAST_VY = 4;
const TREND_X = 5;
const TREND_Y = 6;

export interface Solver {
  /** Two for each contact: its ball, and the other ball or else 0, which never moves. */
  pairs: Int32Array;
  contacts: Float64Array;
  /** By entity id. */
  bodies: Float64Array;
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

/** Applies the impulses that the contacts hold, as a first guess. */
export function applyGuess({ pairs, contacts, bodies }: Solver, { from, to, balls }: Island): void {
  for (let i = from; i < to; i++) {
    const [at, a, b] = [i << 3, pairs[2 * i] << 3, pairs[2 * i + 1] << 3];
    const x = contacts[at | IMPULSE] * contacts[at | NX];
    const y = contacts[at | IMPULSE] * contacts[at | NY];
    bodies[a | VX] += x * bodies[a | INVERSE_MASS];
    bodies[a | VY] += y * bodies[a | INVERSE_MASS];
    bodies[b | VX] -= x * bodies[b | INVERSE_MASS];
    bodies[b | VY] -= y * bodies[b | INVERSE_MASS];
    contacts[at | CHANGE] = contacts[at | TREND] = 0;
  }
  for (const ball of balls) carryOn(bodies, ball << 3, 0);
  for (const ball of balls) bodies[(ball << 3) | TREND_X] = bodies[(ball << 3) | TREND_Y] = 0;
}

/** About a millisecond's worth. */
const CONTACTS_PER_SLICE = 100_000;

/** Improves on the guess until the typical change of a speed is below `tolerance`, or for so many passes. */
export function* solve(solver: Solver, island: Island, tolerance: number, passes: number): Generator<void, void> {
  const count = island.to - island.from;
  let [previous, share] = [0, 0];
  for (let pass = 1; ; pass++) {
    const squares = correct(solver, island, share);
    if (squares <= tolerance * tolerance * count || pass >= passes) return;
    // Where the changes have grown, the trend is given up.
    share = squares < previous ? squares / previous : 0;
    previous = squares;
    for (let i = 0; i < island.balls.length; i++) carryOn(solver.bodies, island.balls[i] << 3, share);
    if ((pass * count) % CONTACTS_PER_SLICE < count) yield;
  }
}

/**
 * Moves each impulse on by a share of its trend, and then gives it what it would need as the only one. Returns the sum
 * of the squared changes of speed. It has no branch, for a processor could not guess which contacts are loaded.
 */
function correct({ pairs, contacts, bodies }: Solver, { from, to }: Island, share: number): number {
  let squares = 0;
  for (let i = from; i < to; i++) {
    const at = i << 3;
    const a = pairs[i << 1] << 3;
    const b = pairs[(i << 1) | 1] << 3;
    const nx = contacts[at | NX];
    const ny = contacts[at | NY];
    const parting = (bodies[a | VX] - bodies[b | VX]) * nx + (bodies[a | VY] - bodies[b | VY]) * ny;
    const extra = share * contacts[at | TREND];
    const impulse = contacts[at | IMPULSE] + extra;
    const least = contacts[at | LEAST_IMPULSE] - impulse;
    const over = (contacts[at | TARGET] - parting) * contacts[at | MASS] - least;
    const change = least + (over + Math.abs(over)) / 2;
    contacts[at | TREND] = extra + contacts[at | CHANGE];
    contacts[at | CHANGE] = change;
    contacts[at | IMPULSE] = impulse + change;
    const toA = change * bodies[a | INVERSE_MASS];
    const toB = change * bodies[b | INVERSE_MASS];
    bodies[a | VX] += nx * toA;
    bodies[a | VY] += ny * toA;
    bodies[b | VX] -= nx * toB;
    bodies[b | VY] -= ny * toB;
    squares += (toA + toB) * (toA + toB);
  }
  return squares;
}

/** Moves a velocity on by a share of its trend: just what the impulses' own moves, in the next pass, would do to it. */
function carryOn(bodies: Float64Array, at: number, share: number): void {
  const x = share * bodies[at | TREND_X];
  const y = share * bodies[at | TREND_Y];
  bodies[at | TREND_X] = x + bodies[at | VX] - bodies[at | LAST_VX];
  bodies[at | TREND_Y] = y + bodies[at | VY] - bodies[at | LAST_VY];
  bodies[at | LAST_VX] = bodies[at | VX] += x;
  bodies[at | LAST_VY] = bodies[at | VY] += y;
}
