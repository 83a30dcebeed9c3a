// Friction and rolling resistance at resting contacts. Each adds a constraint to the solver, limited in proportion to
// the contact's normal impulse. A table with neither skips this file.
import { INERTIA } from "../measures.ts";
import {
  CHANGE,
  IMPULSE,
  INVERSE_MASS,
  type Island,
  LEAST_IMPULSE,
  MASS,
  NX,
  NY,
  type Solver,
  TARGET,
  TREND,
  VX,
  VY,
} from "./layout.ts";

/** Offsets of a contact's sixteen numbers in `rough.rows`. GRIP is the friction impulse, along (-ny, nx). */
export const FRICTION = 0;
export const SURFACE_SPEED = 1;
export const GRIP = 2;
const GRIP_CHANGE = 3;
const GRIP_TREND = 4;
/** How fast the two surfaces slid over each other in mid-tick. */
export const SLIP = 5;
/** The limit on the torque of rolling resistance, per unit of normal impulse. */
export const LEVER = 6;
export const SURFACE_SPIN = 7;
export const TORQUE = 8;
const TORQUE_CHANGE = 9;
const TORQUE_TREND = 10;
/** How fast the two bodies turned relative to each other in mid-tick. */
export const ROLLING = 11;

/** `rough.spins` is laid out like `bodies`, with spin in place of velocity and inertia in place of mass. */
export const SPIN = VX;
export const INVERSE_INERTIA = INVERSE_MASS;
export const RADIUS = 3;

type Rough = NonNullable<Solver["rough"]>;

export function slipAt({ pairs, contacts, bodies }: Solver, { rows, spins }: Rough, i: number): number {
  const [at, a, b] = [i << 3, pairs[2 * i] << 3, pairs[2 * i + 1] << 3];
  const sliding =
    (bodies[a | VY] - bodies[b | VY]) * contacts[at | NX] - (bodies[a | VX] - bodies[b | VX]) * contacts[at | NY];
  return (
    sliding - spins[a | SPIN] * spins[a | RADIUS] - spins[b | SPIN] * spins[b | RADIUS] - rows[(i << 4) | SURFACE_SPEED]
  );
}

export function applyRoughGuess(
  { pairs, contacts, bodies }: Solver,
  { rows, spins }: Rough,
  { from, to }: Island,
): void {
  for (let i = from; i < to; i++) {
    const row = i << 4;
    const [a, b] = [pairs[2 * i] << 3, pairs[2 * i + 1] << 3];
    const [grip, torque] = [rows[row | GRIP], rows[row | TORQUE]];
    const [x, y] = [-grip * contacts[(i << 3) | NY], grip * contacts[(i << 3) | NX]];
    bodies[a | VX] += x * bodies[a | INVERSE_MASS];
    bodies[a | VY] += y * bodies[a | INVERSE_MASS];
    bodies[b | VX] -= x * bodies[b | INVERSE_MASS];
    bodies[b | VY] -= y * bodies[b | INVERSE_MASS];
    spins[a | SPIN] += (torque - grip * spins[a | RADIUS]) * spins[a | INVERSE_INERTIA];
    spins[b | SPIN] -= (torque + grip * spins[b | RADIUS]) * spins[b | INVERSE_INERTIA];
    rows[row | GRIP_CHANGE] = rows[row | GRIP_TREND] = rows[row | TORQUE_CHANGE] = rows[row | TORQUE_TREND] = 0;
  }
}

/** The effective mass along the tangent is 2/7 of that along the normal, because friction also turns the ball. */
const TANGENT_MASS = 1 / (1 + 1 / INERTIA);

/** `clamp(value, -most, most)` without a branch. */
const within = (value: number, most: number): number => (Math.abs(value + most) - Math.abs(value - most)) / 2;

/** `correct` of solver.ts, with friction. On a circle, friction and torque do not affect the normal speed. */
export function correctRough(
  { pairs, contacts, bodies }: Solver,
  { rows, spins }: Rough,
  { from, to }: Island,
  share: number,
): number {
  let squares = 0;
  for (let i = from; i < to; i++) {
    const at = i << 3;
    const row = i << 4;
    const a = pairs[i << 1] << 3;
    const b = pairs[(i << 1) | 1] << 3;
    const nx = contacts[at | NX];
    const ny = contacts[at | NY];
    const vxA = bodies[a | VX];
    const vyA = bodies[a | VY];
    const vxB = bodies[b | VX];
    const vyB = bodies[b | VY];
    const dx = vxA - vxB;
    const dy = vyA - vyB;
    const mass = contacts[at | MASS];
    const extra = share * contacts[at | TREND];
    const impulse = contacts[at | IMPULSE] + extra;
    const least = contacts[at | LEAST_IMPULSE] - impulse;
    const over = (contacts[at | TARGET] - dx * nx - dy * ny) * mass - least;
    const push = least + (over + Math.abs(over)) / 2;
    contacts[at | TREND] = extra + contacts[at | CHANGE];
    contacts[at | CHANGE] = push;
    contacts[at | IMPULSE] = impulse + push;
    const load = (impulse + push + Math.abs(impulse + push)) / 2;

    const radiusA = spins[a | RADIUS];
    const radiusB = spins[b | RADIUS];
    const spinA = spins[a | SPIN];
    const spinB = spins[b | SPIN];
    const slip = dy * nx - dx * ny - spinA * radiusA - spinB * radiusB - rows[row | SURFACE_SPEED];
    const extraGrip = share * rows[row | GRIP_TREND];
    const grip = rows[row | GRIP] + extraGrip;
    const drag = within(grip - slip * mass * TANGENT_MASS, rows[row | FRICTION] * load) - grip;
    rows[row | GRIP_TREND] = extraGrip + rows[row | GRIP_CHANGE];
    rows[row | GRIP_CHANGE] = drag;
    rows[row | GRIP] = grip + drag;

    const x = push * nx - drag * ny;
    const y = push * ny + drag * nx;
    const giveA = bodies[a | INVERSE_MASS];
    const giveB = bodies[b | INVERSE_MASS];
    bodies[a | VX] = vxA + x * giveA;
    bodies[a | VY] = vyA + y * giveA;
    bodies[b | VX] = vxB - x * giveB;
    bodies[b | VY] = vyB - y * giveB;
    spins[a | SPIN] = spinA - drag * radiusA * spins[a | INVERSE_INERTIA];
    spins[b | SPIN] = spinB - drag * radiusB * spins[b | INVERSE_INERTIA];
    squares += (push * push + (drag * drag) / TANGENT_MASS) * (giveA + giveB) * (giveA + giveB);
    if (rows[row | LEVER] > 0) squares += resistRolling(rows, spins, row, a, b, load, share);
  }
  return squares;
}

function resistRolling(
  rows: Float64Array,
  spins: Float64Array,
  row: number,
  a: number,
  b: number,
  load: number,
  share: number,
): number {
  const rolling = spins[a | SPIN] - spins[b | SPIN] - rows[row | SURFACE_SPIN];
  const extra = share * rows[row | TORQUE_TREND];
  const torque = rows[row | TORQUE] + extra;
  const change =
    within(torque - rolling / (spins[a | INVERSE_INERTIA] + spins[b | INVERSE_INERTIA]), rows[row | LEVER] * load) -
    torque;
  rows[row | TORQUE_TREND] = extra + rows[row | TORQUE_CHANGE];
  rows[row | TORQUE_CHANGE] = change;
  rows[row | TORQUE] = torque + change;
  spins[a | SPIN] += change * spins[a | INVERSE_INERTIA];
  spins[b | SPIN] -= change * spins[b | INVERSE_INERTIA];
  const speed = change * spins[a | INVERSE_INERTIA] * spins[a | RADIUS];
  return speed * speed;
}
