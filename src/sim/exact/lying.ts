// Elastic balls of different sizes that lie on one floor meet at a slant, which should make them hop. A hop of under
// two ticks cannot be simulated with the right energy, so a gentle hit acts only along the floor.
import { massOf } from "../measures.ts";
import type { Direction } from "../tick.ts";
import type { World } from "../world.ts";

/** The direction of the bounce: the given normal or, for a gentle hit on a floor, its component along the floor. */
export function alongSurface(world: World, ball: number, other: number, nx: number, ny: number): [number, number] {
  const { x: vx, y: vy } = world.components.Velocity;
  const { lying, gravity } = world.tick;
  const [mine, its] = [lying.get(ball), lying.get(other)];
  const rises = ({ ball: each, nx: x, ny: y, speed }: Direction): boolean =>
    Math.abs(vx[each] * x + vy[each] * y - speed) > 1e-9 * gravity;
  if (!mine || !its || rises(mine) || rises(its) || mine.nx * its.nx + mine.ny * its.ny < 1 - 1e-12) return [nx, ny];

  const upward = nx * mine.nx + ny * mine.ny;
  const approach = nx * (vx[other] - vx[ball]) + ny * (vy[other] - vy[ball]);
  const [mass, otherMass] = [massOf(world, ball), massOf(world, other)];
  const lesserShare = Math.min(mass, otherMass) / (mass + otherMass);
  const hop = (2 * lesserShare * approach * Math.abs(upward)) / (nx * nx + ny * ny);
  return hop < gravity ? [nx - upward * mine.nx, ny - upward * mine.ny] : [nx, ny];
}
