// The part of a puzzle that runs in a tick. The library and the command use it too.

import { timeToLeave } from "../../math/impact.ts";
import { boundsOf, length } from "../../math/rect.ts";
import { pocketBox } from "../../sim/bodies.ts";
import { eventsOf } from "../../sim/events.ts";
import { gravityOf, hasGravity, speedOf } from "../../sim/measures.ts";
import { obstacleBox, obstaclesOf } from "../../sim/obstacles.ts";
import { whyRefused } from "../../sim/pockets.ts";
import { ballsOf, movingWallsOf, pocketsOf } from "../../sim/queries.ts";
import type { LossReason, Puzzle } from "../../sim/settings.ts";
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

/** Whether the balls that are left have stopped for good. The verdict, "out of time", is then only a matter of waiting. */
export function isStuck(world: World): boolean {
  const balls = ballsOf(world);
  // One at the top of its flight has no speed either, but nothing holds it up.
  const isStill = (ball: number): boolean =>
    speedOf(world, ball) === 0 && (!hasGravity(world) || world.loads.includes(ball));
  return world.stats.ticks > 0 && balls.length > 0 && movingWallsOf(world).length === 0 && balls.every(isStill);
}

export const bouncesLeft = ({ stats }: World, puzzle: Puzzle): number =>
  puzzle.bounces - stats.ballBounces - stats.wallBounces;

function lossReason(world: World, puzzle: Puzzle): LossReason | undefined {
  if (bouncesLeft(world, puzzle) < 0) return "out of bounces";
  for (const { kind, ball, other, vx, vy } of eventsOf(world)) {
    const why = kind === "refusal" && whyRefused(world, ball, other, length(vx, vy));
    if (why) return why === "color" ? "wrong pocket" : `too ${why} for this pocket`;
  }
  if (ballsOf(world).length > 0 && world.stats.ticks >= puzzle.ticks) return "out of time";
  return hasLeftTheTable(world) ? "off the table" : undefined;
}

/** Outside the box around the walls and pockets, and heading away from it, with no gravity to bring it back. */
function hasLeftTheTable(world: World): boolean {
  const { Position, Velocity } = world.components;
  const { left, top, right, bottom } = boundsOf([
    ...obstaclesOf(world).map((obstacle) => obstacleBox(world, obstacle)),
    ...pocketsOf(world).map((pocket) => pocketBox(world, pocket)),
  ]);
  const pull = gravityOf(world);
  const hasLeft = (at: number, v: number, pulled: number, min: number, max: number): boolean =>
    timeToLeave(at, v, min, max) < 0 && (at < min ? pulled <= 0 : pulled >= 0);
  return ballsOf(world).some(
    (ball) =>
      hasLeft(Position.x[ball], Velocity.x[ball], pull.x, left, right) ||
      hasLeft(Position.y[ball], Velocity.y[ball], pull.y, top, bottom),
  );
}
