import { NEVER, SLOWEST_APPROACH, timeToReach } from "../../math/impact.ts";
import { bounce } from "../bounce.ts";
import { massOf } from "../entities.ts";
import type { World } from "../world.ts";
import { payFor } from "./budget.ts";
import type { Contact } from "./contacts.ts";

/** Worked out from the later of the two clocks, so the answer does not depend on when it is asked. */
export function ballContactTime(world: World, a: number, b: number): number {
  const { Position, Radius } = world.components;
  const { clock, motionX, motionY, sunk } = world.tick;
  const now = Math.max(clock[a], clock[b]);
  const vxA = motionX[a];
  const vyA = motionY[a];
  const vxB = motionX[b];
  const vyB = motionY[b];
  const x = Position.x[a] + vxA * (now - clock[a]) - (Position.x[b] + vxB * (now - clock[b]));
  const y = Position.y[a] + vyA * (now - clock[a]) - (Position.y[b] + vyB * (now - clock[b]));
  const speeds = Math.abs(x) * (Math.abs(vxA) + Math.abs(vxB)) + Math.abs(y) * (Math.abs(vyA) + Math.abs(vyB));
  if (x * (vxB - vxA) + y * (vyB - vyA) <= speeds * SLOWEST_APPROACH) return NEVER;
  if (sunk.size > 0 && (sunk.has(a) || sunk.has(b))) return NEVER;
  return now + timeToReach(x, y, vxA - vxB, vyA - vyB, Radius.value[a] + Radius.value[b]);
}

/** A ball that hands over all its speed stops dead: a crumb of rounding error would nudge its neighbours. */
const sum = (v: number, push: number): number => (Math.abs(v + push) < SLOWEST_APPROACH * Math.abs(v) ? 0 : v + push);

/** An elastic collision: the balls trade momentum along the line between their centres. */
export function bounceBalls(world: World, contact: Contact): void {
  const { Position, Velocity } = world.components;
  const { ball: a, other: b } = contact;
  const nx = Position.x[a] - Position.x[b];
  const ny = Position.y[a] - Position.y[b];
  const approach = nx * (Velocity.x[b] - Velocity.x[a]) + ny * (Velocity.y[b] - Velocity.y[a]);
  if (!payFor(world, contact, approach > 0)) return;

  const massA = massOf(world, a);
  const massB = massOf(world, b);
  const exchange = (2 * approach) / (nx * nx + ny * ny);
  const pushA = exchange * (massB / (massA + massB));
  const pushB = exchange * (massA / (massA + massB));
  bounce(world, "ball", a, b, nx, ny, sum(Velocity.x[a], pushA * nx), sum(Velocity.y[a], pushA * ny));
  bounce(world, "ball", b, a, -nx, -ny, sum(Velocity.x[b], -pushB * nx), sum(Velocity.y[b], -pushB * ny));
  world.tick.lastFace[a] = world.tick.lastFace[b] = 0;
  world.stats.ballBounces++;
}
