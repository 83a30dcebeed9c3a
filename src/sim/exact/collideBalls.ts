// Ball-ball collision under exact rules: two circles that touch trade momentum along the line between their centres.

import { SLOWEST_APPROACH } from "../../math/impact.ts";
import { createPoint, length, setPoint } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { setContact } from "../contact.ts";
import { paths } from "../grid/paths.ts";
import { massOf, restitutionOf } from "../measures.ts";
import { payFor } from "./budget.ts";
import { softened } from "./collapse.ts";
import { rub } from "./friction.ts";
import { alongSurface } from "./lying.ts";
import type { Prediction, Sweep } from "./sweep.ts";

// Reused, so that the inner loop allocates nothing.
const leaving = createPoint();

/** Changes velocities, not positions. Gravity accelerates both balls alike, so it plays no part in the bounce. */
export function collideBalls(sweep: Sweep, prediction: Prediction): void {
  const { world } = sweep;
  const { x, y, vx, vy } = paths;
  const { ball, other } = prediction;
  let nx = x[ball] - x[other];
  let ny = y[ball] - y[other];
  if (world.tick.lying.size > 0) [nx, ny] = alongSurface(world, ball, other, nx, ny);
  const approach = nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]);
  if (!payFor(sweep, prediction, approach > 0)) return;

  // The approach speed is reversed and scaled by `restitution`. The lighter ball takes more of the change.
  const given = world.tick.hasOwnRestitution ? restitutionOf(world, ball, other) : sweep.restitution;
  const restitution = given < 1 ? softened(sweep, given, ball, other) : 1;
  const push = ((1 + restitution) * approach) / (nx * nx + ny * ny);
  const mass = massOf(world, ball);
  const otherMass = massOf(world, other);
  const share = push * (otherMass / (mass + otherMass));
  const recoil = push * (mass / (mass + otherMass));

  // Friction adds an impulse along the tangent, and changes both balls' spins.
  const size = world.tick.hasFriction ? length(nx, ny) : 0;
  const across = size && rub(world, { ball, other, isBall: true, nx: nx / size, ny: ny / size }, mass * share * size);
  turn(sweep, "ball", ball, other, nx, ny, share, across && across / mass);
  turn(sweep, "recoil", other, ball, -nx, -ny, recoil, across && across / otherMass);
}

/** Adds `push` times the normal to the ball's velocity, and `rubbed` along the tangent. */
function turn(
  sweep: Sweep,
  kind: "ball" | "recoil",
  ball: number,
  other: number,
  nx: number,
  ny: number,
  push: number,
  rubbed: number,
): void {
  const { vx, vy } = paths;
  const contact = setContact(sweep.contact, "ball", ball, other, nx, ny);
  const side = rubbed && rubbed / length(nx, ny);
  contact.rubbed = rubbed;
  setPoint(leaving, sum(vx[ball], push * nx - side * ny), sum(vy[ball], push * ny + side * nx));
  bounce(sweep.world, contact, leaving, kind);
}

/** Rounds a nearly cancelled velocity to 0, or the leftover rounding error would nudge the ball's neighbours. */
const sum = (v: number, push: number): number => (Math.abs(v + push) < SLOWEST_APPROACH * Math.abs(v) ? 0 : v + push);
