// Finds the balls that lie near a ball's path, so that the rules need not check every pair. It changes no result.
import { quantile } from "../../math/quantile.ts";
import { emptyRect, type Rect, square } from "../../math/rect.ts";
import { ballsOf } from "../queries.ts";
import { createTick } from "../tick.ts";
import type { World } from "../world.ts";
import { findClearing } from "./clearing.ts";
import { FEW_BALLS, findListed, listedPairs, listPaths, relistPath } from "./fewBalls.ts";
import { copyPaths, isOnLoan } from "./loan.ts";
import { paths, type Stretch } from "./paths.ts";
import type { Place } from "./place.ts";
import { type Found, listOf, type Pairs } from "./results.ts";
import { findNear, pairBatches } from "./search.ts";
import { movePath, placeArea, placePath, sortPaths } from "./sortedGrid.ts";
import { indexWalls } from "./walls.ts";

/** A cell is this many times the size of a box, ignoring the few largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

/** The walls' cells are this many times the size of the balls'. */
const WALL_CELL = 3;

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();

/** The box around a ball's path through the time that the grid covers. The next call overwrites the result. */
export const pathOf = ({ grids }: World, ball: number): Place => placePath(grids.balls, ball);

/**
 * Fills the grid with the walls, and with the balls' paths between two times of the tick. A negative `from` extends
 * each path backwards. If `swell` is over 1, each radius r counts as r × swell + min(r, margin).
 */
export function indexTable(world: World, from: number, to: number, swell = 1, margin = 0): void {
  const balls = ballsOf(world);
  const grid = world.grids.balls;
  const radii = world.components.Radius.value;
  if (!isOnLoan(world)) copyPaths(world);
  paths.r.set(radii);
  for (let i = 0; swell > 1 && i < balls.length; i++)
    paths.r[balls[i]] = radii[balls[i]] * swell + Math.min(radii[balls[i]], margin);
  grid.from = from;
  grid.to = to;
  grid.isSorted = balls.length > FEW_BALLS;
  const cellSize = CELL_PER_BOX * ((grid.isSorted ? typicalBoxSize : largestBoxSize)(grid, balls) || 1);
  grid.scale = 1 / cellSize;
  indexWalls(world, WALL_CELL * cellSize);
  fill(world, balls);
}

/** Sorts the balls again, for the next stretch of the tick. */
export function indexBallsUntil(world: World, balls: readonly number[], to: number): void {
  const grid = world.grids.balls;
  grid.from = grid.to;
  grid.to = to;
  fill(world, balls);
}

function fill({ grids: { balls: grid, walls, fixed, clearing } }: World, balls: readonly number[]): void {
  const middle = balls[balls.length >> 1] ?? 0;
  findClearing(walls, paths.x[middle], paths.y[middle], clearing.box);
  grid.found.count = (grid.isSorted ? sortPaths : listPaths)(grid, balls, clearing.box);
  clearing.leaving = fixed || grid.found.count > FEW_BALLS + balls.length / 3 ? undefined : listOf(grid.found);
}

function boxSize({ from, to }: Stretch, ball: number): number {
  const speedX = Math.abs(paths.vx[ball]);
  const speedY = Math.abs(paths.vy[ball]);
  // The greater of the two, without a branch.
  return 2 * paths.r[ball] + ((to - from) * (speedX + speedY + Math.abs(speedX - speedY))) / 2;
}

const typicalBoxSize = (stretch: Stretch, balls: readonly number[]): number =>
  quantile(balls.length, 0.93, (i) => boxSize(stretch, balls[i]));

function largestBoxSize(stretch: Stretch, balls: readonly number[]): number {
  let largest = 0;
  for (let i = 0; i < balls.length; i++) {
    const size = boxSize(stretch, balls[i]);
    if (size > largest) largest = size;
  }
  return largest;
}

/** Runs a search outside a tick. `world.tick` is set aside meanwhile, because the drawing still needs its contents. */
export function betweenTicks<T>(world: World, search: () => T, swell = 1): T {
  const { tick } = world;
  world.tick = { ...createTick(), clock: new Float64Array(world.registry.capacity) };
  indexTable(world, 0, 0, swell);
  const found = search();
  releaseGrid(world);
  world.tick = tick;
  return found;
}

/** Marks the tick as over, so that another world can take the arena without saving this world's data. */
export function releaseGrid({ grids }: World): void {
  grids.balls.inUse = 0;
}

/** The pairs of balls whose paths may meet, in batches. */
export const ballPairs = ({ grids }: World): Iterable<Pairs> =>
  grids.balls.isSorted ? pairBatches(grids.balls, grids.results) : [listedPairs(grids.balls, grids.results)];

/** Call it after changing a ball's course. */
export const reindexBall = ({ grids }: World, ball: number, path: Place): void =>
  grids.balls.isSorted ? movePath(grids.balls, ball, path) : relistPath(grids.balls, ball, path);

/** The balls whose paths may meet the area. */
export const ballsNear = (world: World, area: Rect): Found =>
  neighboursOf(world, 0, placeArea(world.grids.balls, area));

/** The other balls whose paths may meet this ball's `path`. */
export const neighboursOf = ({ grids }: World, ball: number, path: Place): Found =>
  grids.balls.isSorted
    ? findNear(grids.balls, path, ball, grids.results)
    : findListed(grids.balls, path, ball, grids.results);

export function ballsNearPocket(world: World, pocket: number): Set<number> {
  const { Position, Pocket } = world.components;
  return new Set(listOf(ballsNear(world, square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket], box))));
}
