import { length } from "../../math/rect.ts";
import { releaseGrid } from "../grid/broadPhase.ts";
import { copyPaths } from "../grid/loan.ts";
import { mayCollide } from "../mayCollide.ts";
import { enterPocket } from "../pockets.ts";
import { ballsOf, moversOf, pocketsOf } from "../queries.ts";
import type { World } from "../world.ts";

/** The lab's rules test only a ball's position at the end of the tick, so a fast ball can skip a pocket. */
export function sinkBalls(world: World): void {
  const { Position, Pocket } = world.components;
  // The balls have moved, so set their clocks to the end of the tick. Later events take their time from the clock.
  const [movers, { clock }] = [moversOf(world), world.tick];
  for (let i = 0; i < movers.length; i++) clock[movers[i]] = 1;
  if (pocketsOf.count(world) === 0) return;
  // `recordEvent` reads the ball from `paths`, which `moveBalls` has not updated.
  copyPaths(world);
  releaseGrid(world);
  for (const pocket of pocketsOf(world)) {
    for (const ball of ballsOf(world)) {
      const distance = length(Position.x[ball] - Position.x[pocket], Position.y[ball] - Position.y[pocket]);
      if (distance <= Pocket.radius[pocket] && mayCollide(world, ball, pocket)) enterPocket(world, ball, pocket);
    }
  }
}
