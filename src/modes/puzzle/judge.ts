// The part of a puzzle that runs in a tick. The library and the command use it too.
import { timeToLeave } from "../../math/impact.ts";
import { boundsOf, length } from "../../math/rect.ts";
import { pocketBox, wallRect } from "../../sim/bodies.ts";
import { eventsOf } from "../../sim/events.ts";
import { ballsOf, pocketsOf, wallsOf } from "../../sim/queries.ts";
import type { LossReason, Puzzle } from "../../sim/settings.ts";
import { whyRefused } from "../../sim/systems/sinkBalls.ts";
import type { Plugin, World } from "../../sim/world.ts";

export const puzzlePlugin: Plugin = { name: "puzzle", after: [judgePuzzle] };

/** A puzzle is won when every ball is sunk within its limits. The first verdict stands. */
function judgePuzzle(world: World): void {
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
    if (kind === "refusal") return whyRefused(world, ball, other, length(vx, vy));
  }
  if (ballsOf(world).length > 0 && world.stats.ticks >= puzzle.ticks) return "out of time";
  return hasLeftTheTable(world) ? "off the table" : undefined;
}

/** Outside the box around the walls and pockets, and heading away from it. */
function hasLeftTheTable(world: World): boolean {
  const { Position, Velocity } = world.components;
  const { left, top, right, bottom } = boundsOf([
    ...wallsOf(world).map((wall) => wallRect(world, wall)),
    ...pocketsOf(world).map((pocket) => pocketBox(world, pocket)),
  ]);
  return ballsOf(world).some(
    (ball) =>
      timeToLeave(Position.x[ball], Velocity.x[ball], left, right) < 0 ||
      timeToLeave(Position.y[ball], Velocity.y[ball], top, bottom) < 0,
  );
}
