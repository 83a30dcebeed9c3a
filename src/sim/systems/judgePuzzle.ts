import { boundsOf, contains, length } from "../../math/rect.ts";
import { wallRect } from "../entities.ts";
import { eventsOf } from "../events.ts";
import type { LossReason, Puzzle } from "../settings.ts";
import { ballsOf, type World, wallsOf } from "../world.ts";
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
  for (const { kind, ball, other, vx, vy } of eventsOf(world)) {
    if (kind === "refusal") return refusal(world, ball, other, length(vx, vy));
  }
  if (ballsOf(world).length > 0 && world.stats.ticks >= puzzle.ticks) return "out of time";
  return hasLeftTheTable(world) ? "off the table" : undefined;
}

/** Outside the box around all the walls, and with no pocket ahead: pockets may lie outside too. */
function hasLeftTheTable(world: World): boolean {
  const { Position } = world.components;
  const bounds = boundsOf(wallsOf(world).map((wall) => wallRect(world, wall)));
  return ballsOf(world).some((ball) => !contains(bounds, Position.x[ball], Position.y[ball]));
}
