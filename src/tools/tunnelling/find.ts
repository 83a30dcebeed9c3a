// Finds collisions that the lab rules missed: a ball's box that jumped clean over a wall or another ball in one tick.

import { entityExists } from "bitecs";
import { timeToEnter, timeToLeave } from "../../math/impact.ts";
import { height, type Rect, union, width } from "../../math/rect.ts";
import { brief } from "../../math/round.ts";
import { ballBox, startBox } from "../../sim/bodies.ts";
import { ballsNear, indexTable, releaseGrid } from "../../sim/grid/broadPhase.ts";
import { wallsNear } from "../../sim/grid/walls.ts";
import { mayCollide } from "../../sim/mayCollide.ts";
import { obstacleBox } from "../../sim/obstacles.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";

export interface Tunnel {
  through: "wall" | "ball";
  before: Rect;
  after: Rect;
  skipped: Rect;
  /** Lengths along the axis of the pass: the step (relative, between two balls), the obstacle and the ball. */
  step: number;
  thickness: number;
  size: number;
}

/** The search gives up after this many checks, so that it cannot hold up the page. */
const MAX_CHECKS = 200_000;

export const explainTunnel = ({ step, through, thickness, size }: Tunnel): string =>
  `a step of ${brief(step)} is more than ${through} ${brief(thickness)} + ball ${brief(size)}`;

/** The first tunnelling of the tick that has just run. */
export function findTunnel(world: World): Tunnel | undefined {
  if (world.settings.rules !== "lab") return undefined;
  const { Position, Radius } = world.components;
  const { startX, startY, clock } = world.tick;
  const stepX = (ball: number): number => Position.x[ball] - startX[ball];
  const stepY = (ball: number): number => Position.y[ball] - startY[ball];
  let isIndexed = false;
  const mostChecks = world.grids.results.checks + MAX_CHECKS;

  for (const ball of ballsOf(world)) {
    // For two bodies to pass through each other, at least one must step further than its own diameter.
    if (clock[ball] !== 1 || Math.max(Math.abs(stepX(ball)), Math.abs(stepY(ball))) <= 2 * Radius.value[ball]) continue;
    if (world.grids.results.checks > mostChecks) break;
    if (!isIndexed) indexLastTick(world);
    isIndexed = true;
    const before = startBox(world, ball);
    const after = ballBox(world, ball);
    for (const through of ["wall", "ball"] as const) {
      const { ids, count } = (through === "wall" ? wallsNear : ballsNear)(world, union(before, after));
      for (const other of ids.subarray(0, count)) {
        if (!entityExists(world, other) || !mayCollide(world, ball, other)) continue;
        const skipped = through === "wall" ? obstacleBox(world, other) : startBox(world, other);
        const moves = through === "ball" ? 1 : 0;
        const passage = passes(before, stepX(ball) - moves * stepX(other), stepY(ball) - moves * stepY(other), skipped);
        if (passage) return { through, before, after, skipped, ...passage };
      }
    }
  }
  return undefined;
}

/** Builds the broad-phase grid over the path of each ball in the last tick, estimated from its current velocity. */
function indexLastTick(world: World): void {
  indexTable(world, -1, 1);
  releaseGrid(world);
}

/** Whether a box that steps by (dx, dy) goes through an obstacle and clean out of the far side. */
function passes(
  box: Rect,
  dx: number,
  dy: number,
  obstacle: Rect,
): Pick<Tunnel, "step" | "thickness" | "size"> | undefined {
  const size = width(box);
  const [minX, maxX, minY, maxY] = [obstacle.left - size, obstacle.right, obstacle.top - size, obstacle.bottom];
  const [enterX, leaveX] = [timeToEnter(box.left, dx, minX, maxX), timeToLeave(box.left, dx, minX, maxX)];
  const [enterY, leaveY] = [timeToEnter(box.top, dy, minY, maxY), timeToLeave(box.top, dy, minY, maxY)];
  if (Math.max(enterX, enterY) > Math.min(leaveX, leaveY)) return undefined;
  if (enterX >= 0 && leaveX < 1) return { step: Math.abs(dx), thickness: width(obstacle), size };
  if (enterY >= 0 && leaveY < 1) return { step: Math.abs(dy), thickness: height(obstacle), size };
  return undefined;
}
