// Ball-ball collision under exact rules: two circles that touch trade momentum along the line between their centres.
import { SLOWEST_APPROACH } from "../../math/impact.ts";
import { createPoint, setPoint } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { setContact } from "../contact.ts";
import { massOf } from "../measures.ts";
import { payFor } from "./budget.ts";
import { softened } from "./collapse.ts";
import { alongSurface } from "./lying.ts";
import type { Prediction, Sweep } from "./sweep.ts";

// Reused, so that the inner loop allocates nothing.
const leaving = createPoint();

/** Gravity acts on both alike, so it does not enter into their bounce. It changes velocities only. */
export function collideBalls(sweep: Sweep, prediction: Prediction): void {
  const { world, contact } = sweep;
  const { x, y, vx, vy } = sweep.paths;
  const { ball, other } = prediction;
  let nx = x[ball] - x[other];
  let ny = y[ball] - y[other];
  if (world.tick.lying.size > 0) [nx, ny] = alongSurface(world, ball, other, nx, ny);
  const approach = nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]);
  if (!payFor(sweep, prediction, approach > 0)) return;

  // The bounce reverses the approach, and gives back the share `restitution` of it. The lighter ball takes more of that.
  const restitution = sweep.restitution < 1 ? softened(sweep, sweep.restitution, ball, other) : 1;
  const push = ((1 + restitution) * approach) / (nx * nx + ny * ny);
  const mass = massOf(world, ball);
  const otherMass = massOf(world, other);
  const share = push * (otherMass / (mass + otherMass));
  const recoil = push * (mass / (mass + otherMass));
  setPoint(leaving, sum(vx[ball], share * nx), sum(vy[ball], share * ny));
  bounce(world, setContact(contact, "ball", ball, other, nx, ny), leaving);
  setPoint(leaving, sum(vx[other], -recoil * nx), sum(vy[other], -recoil * ny));
  bounce(world, setContact(contact, "ball", other, ball, -nx, -ny), leaving, "recoil");
}

/** A ball that hands over all its speed stops dead: a crumb of rounding error would nudge its neighbours. */
const sum = (v: number, push: number): number => (Math.abs(v + push) < SLOWEST_APPROACH * Math.abs(v) ? 0 : v + push);
