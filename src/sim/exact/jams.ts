// A ball with no room to bounce is jammed. Its velocity is saved while it slides or waits in place, and is restored
// afterwards. So nothing overlaps, and no energy is lost.

import { length } from "../../math/rect.ts";
import { paths } from "../grid/paths.ts";
import { massOf } from "../measures.ts";
import type { Jam, Sweep } from "./sweep.ts";

export const isWaiting = ({ jams }: Sweep, ball: number): boolean => jams.get(ball)?.group.length === 0;

/** Saves the ball's velocity. The caller then gives the ball a velocity for which there is room. */
export function jam({ jams }: Sweep, ball: number, touching: number[], group: number[]): void {
  jams.set(ball, { vx: paths.vx[ball], vy: paths.vy[ball], since: paths.clock[ball], touching, group });
}

/** Stops the ball for the rest of the tick. Any ball that reaches it waits too. */
export function wait(sweep: Sweep, ball: number): void {
  if (!sweep.jams.has(ball)) jam(sweep, ball, [], []);
  paths.vx[ball] = paths.vy[ball] = 0;
}

export function release({ world, jams }: Sweep, ball: number): void {
  const { vx, vy, since } = jams.get(ball) as Jam;
  const [x, y] = [vx - paths.vx[ball], vy - paths.vy[ball]];
  const { pull, debts } = world.tick;
  jams.delete(ball);
  paths.vx[ball] = vx;
  paths.vy[ball] = vy;
  // Gravity has sped the ball up for a fall that the jam prevented, so the ball must repay that energy.
  const energy = massOf(world, ball) * (pull.x * x + pull.y * y) * (paths.clock[ball] - since);
  if (energy === 0) return;
  debts.push({ ball, nx: x / length(x, y), ny: y / length(x, y), speed: 0, energy });
  world.events.energyLostAtRest -= energy;
}

export function endJams(sweep: Sweep): void {
  if (sweep.jams.size > 0) for (const ball of sweep.jams.keys()) release(sweep, ball);
}
