// Finds the impulses with which resting contacts hold their balls apart: projected Gauss-Seidel, sped up by a nonsmooth
// nonlinear conjugate gradient (NNCG).
import {
  CHANGE,
  IMPULSE,
  INVERSE_MASS,
  type Island,
  LAST_VX,
  LAST_VY,
  LEAST_IMPULSE,
  MASS,
  NX,
  NY,
  type Solver,
  TARGET,
  TREND,
  TREND_X,
  TREND_Y,
  VX,
  VY,
} from "./layout.ts";
import { applyRoughGuess, correctRough } from "./rough.ts";

/** The warm start: applies the impulses already stored in the contacts. */
export function applyGuess(solver: Solver, island: Island): void {
  const { pairs, contacts, bodies, rough } = solver;
  const { from, to, balls } = island;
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
  if (rough) applyRoughGuess(solver, rough, island);
  clearTrends(bodies, balls);
  if (rough) clearTrends(rough.spins, balls);
}

function clearTrends(bodies: Float64Array, balls: number[]): void {
  for (let i = 0; i < balls.length; i++) {
    const at = balls[i] << 3;
    bodies[at | LAST_VX] = bodies[at | VX];
    bodies[at | LAST_VY] = bodies[at | VY];
    bodies[at | TREND_X] = bodies[at | TREND_Y] = 0;
  }
}

/** About a millisecond's worth. */
const CONTACTS_PER_SLICE = 100_000;

/** Iterates until the root-mean-square change of speed is within `tolerance`, or for at most `passes` passes. */
export function* solve(solver: Solver, island: Island, tolerance: number, passes: number): Generator<void, void> {
  const count = island.to - island.from;
  const { rough } = solver;
  let [previous, share] = [0, 0];
  for (let pass = 1; ; pass++) {
    const squares = rough ? correctRough(solver, rough, island, share) : correct(solver, island, share);
    if (squares <= tolerance * tolerance * count || pass >= passes) return;
    // If the changes have grown, the conjugate gradient restarts: the trend is dropped.
    share = squares < previous ? squares / previous : 0;
    previous = squares;
    carryOn(solver, island.balls, share);
    if ((pass * count) % CONTACTS_PER_SLICE < count) yield;
  }
}

/**
 * One Gauss-Seidel pass: advances each impulse by `share` of its trend, and then corrects it to meet its own target.
 * Returns the sum of the squared speed changes. Branch-free, because which contacts are loaded is unpredictable.
 */
function correct({ pairs, contacts, bodies }: Solver, { from, to }: Island, share: number): number {
  let squares = 0;
  for (let i = from; i < to; i++) {
    const at = i << 3;
    const a = pairs[i << 1] << 3;
    const b = pairs[(i << 1) | 1] << 3;
    const nx = contacts[at | NX];
    const ny = contacts[at | NY];
    const vxA = bodies[a | VX];
    const vyA = bodies[a | VY];
    const vxB = bodies[b | VX];
    const vyB = bodies[b | VY];
    const parting = (vxA - vxB) * nx + (vyA - vyB) * ny;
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
    bodies[a | VX] = vxA + nx * toA;
    bodies[a | VY] = vyA + ny * toA;
    bodies[b | VX] = vxB - nx * toB;
    bodies[b | VY] = vyB - ny * toB;
    squares += (toA + toB) * (toA + toB);
  }
  return squares;
}

/** Advances each velocity by `share` of its trend, to match the advance of the impulses in the next pass. */
function carryOn({ bodies, rough }: Solver, balls: number[], share: number): void {
  const spins = rough?.spins;
  for (let i = 0; i < balls.length; i++) {
    const at = balls[i] << 3;
    follow(bodies, at, share);
    follow(bodies, at | VY, share);
    if (spins) follow(spins, at, share);
  }
}

/** Advances the one speed at index `at`. Its last value and its trend are at the same offsets as those of VX. */
function follow(numbers: Float64Array, at: number, share: number): void {
  const speed = numbers[at];
  const move = share * numbers[at | TREND_X];
  numbers[at | TREND_X] = move + speed - numbers[at | LAST_VX];
  numbers[at | LAST_VX] = numbers[at] = speed + move;
}
