import { timeToLeave } from "../../math/impact.ts";
import { boundsOf, length, square } from "../../math/rect.ts";
import { wallRect } from "../entities.ts";
import { eventsOf } from "../events.ts";
import type { LossReason, Puzzle } from "../settings.ts";
import { ballsOf, pocketsOf, type World, wallsOf } from "../world.ts";
import { refusal } from "./sinkBalls.ts";

/** A puzzle is won when every ball is sunk within its limits. The first verdict stands. */
export function judgePuzzle(world: World): void {
  const { settings, stats } = world;
  if (!settings.puzzle || stats.outcome !== "playing") return;
  const reason = lossReason(world, settings.puzzle);
  if (reason) Object.assign(stats, { outcome: "lost", reason });
  else if (ballsOf(world).length === 0) stats.outcome = "won";
}

export const bouncesLeft = ({ stats }: World, puzzle: Puzzle): number =>
  puzzle.bounces - stats.ballBounces - stats.wallBounces;

function lossReason(world: World, puzzle: Puzzle): LossReason | undefined {
  if (bouncesLeft(world, puzzle) < 0) return "out of bounces";
  for (const { kind, ball, other, vxBefore, vyBefore } of eventsOf(world)) {
    if (kind === "refusal") return refusal(world, ball, other, length(vxBefore, vyBefore));
  }
  if (ballsOf(world).length > 0 && world.stats.ticks >= puzzle.ticks) return "out of time";
  return hasLeftTheTable(world) ? "off the table" : undefined;
}

/** Outside the box around the walls and pockets, and heading away from it. */
function hasLeftTheTable(world: World): boolean {
  const { Position, Velocity, Pocket } = world.components;
  const { left, top, right, bottom } = boundsOf([
    ...wallsOf(world).map((wall) => wallRect(world, wall)),
    ...pocketsOf(world).map((pocket) => square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket])),
  ]);
  return ballsOf(world).some(
    (ball) =>
      timeToLeave(Position.x[ball], Velocity.x[ball], left, right) < 0 ||
      timeToLeave(Position.y[ball], Velocity.y[ball], top, bottom) < 0,
  );
}
