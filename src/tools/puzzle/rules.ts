// The part of a puzzle that runs in a tick. The library and the command use it too.

import { timeToLeave } from "../../math/impact.ts";
import { boundsOf, length } from "../../math/rect.ts";
import { pocketBox } from "../../sim/bodies.ts";
import { eventsOf } from "../../sim/events.ts";
import { gravityOf, hasGravity, speedOf } from "../../sim/measures.ts";
import { canMove, obstacleBox, obstaclesOf } from "../../sim/obstacles.ts";
import { whyRefused } from "../../sim/pockets.ts";
import { ballsOf, pocketsOf } from "../../sim/queries.ts";
import { untyped, type World } from "../../sim/world.ts";
import type { TablePlugin } from "../../table/section.ts";
import { components, isPuzzle, type Puzzled, puzzleSection } from "./section.ts";

export const puzzlePlugin = untyped({
  name: "puzzle",
  components,
  unsaved: Object.keys(components),
  after: [judgePuzzle],
});

/** A puzzle is won when every ball is sunk within its limits. The first verdict stands. */
function judgePuzzle(world: Puzzled): void {
  const { stats } = world;
  if (stats.outcome !== "playing" || !isPuzzle(world)) return;
  const reason = lossReason(world);
  if (reason) Object.assign(stats, { outcome: "lost", reason });
  else if (ballsOf(world).length === 0) stats.outcome = "won";
}

/** Whether the remaining balls have stopped for good, so that the shot can only run out of time. */
export function isStuck(world: World): boolean {
  const balls = ballsOf(world);
  // A ball at the top of its flight has no speed either, so under gravity it must also be resting on something.
  const isStill = (ball: number): boolean =>
    speedOf(world, ball) === 0 && (!hasGravity(world) || world.loads.includes(ball));
  if (world.stats.ticks === 0 || balls.length === 0 || !balls.every(isStill)) return false;
  return !obstaclesOf(world).some((obstacle) => canMove(world, obstacle));
}

export const bouncesLeft = ({ stats, components, table }: Puzzled): number =>
  components.Puzzle.bounces[table] - stats.ballBounces - stats.wallBounces;

function lossReason(world: Puzzled): string | undefined {
  if (bouncesLeft(world) < 0) return "out of bounces";
  for (const { kind, ball, other, vx, vy } of eventsOf(world)) {
    const why = kind === "refusal" && whyRefused(world, ball, other, length(vx, vy));
    if (why) return why === "color" ? "wrong pocket" : `too ${why} for this pocket`;
  }
  if (ballsOf(world).length > 0 && world.stats.ticks >= world.components.Puzzle.ticks[world.table])
    return "out of time";
  return hasLeftTheTable(world) ? "off the table" : undefined;
}

/** Whether a ball is outside the box around the walls and pockets, heading away, with no gravity to bring it back. */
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

/** For a world that is built apart from the list of built-in plugins. */
export const PUZZLE_PLUGINS: TablePlugin[] = [{ ...puzzlePlugin, section: puzzleSection }];
