// Finds what lies near a ball's path, so that the rules need not check every pair. It never changes a result.
import { quantile } from "../../math/quantile.ts";
import { emptyRect, type Rect, square, union } from "../../math/rect.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import { HELD_X, HELD_Y } from "../tick.ts";
import type { World } from "../world.ts";
import { ARENA, claimArena } from "./arena.ts";
import { addBox, clearBoxGrid, findBoxes } from "./boxGrid.ts";
import { lineBox, padRadius, type Sieve } from "./lines.ts";
import type { Results } from "./results.ts";
import { findNear, findPairsOf, moveLine, pairBatches, type SortedGrid, sortLines } from "./sortedGrid.ts";

/** An import is no constant to V8; this is. */
const arena = ARENA;

/** A cell is this many times the size of all but the largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();

/** The grid, set to the stretch of this ball's line that is still to come. The lab's rules start before 0. */
function gridFor({ grids: { balls: grid }, tick: { clock } }: World, ball: number): SortedGrid {
  grid.since = grid.from < 0 || grid.from > clock[ball] ? grid.from : clock[ball];
  return grid;
}

/** The box around a ball's path through the time that the grid covers. The next call overwrites it. */
export const sweptBox = (world: World, ball: number): Rect => lineBox(ball, gridFor(world, ball), box);

/**
 * Sorts the balls' paths into cells, from where they stand at time 0. A `from` below 0 takes in the way that each would
 * have come. Each counts as `swell` times its size, and then up to a radius of `margin` more.
 */
export function indexBalls(world: World, from: number, to: number, swell = 1, margin = 0): void {
  const { Position, Velocity, Radius } = world.components;
  const [balls, grid] = [ballsOf(world), world.grids.balls];
  grid.parked = undefined;
  claimArena(grid, world.registry.capacity);
  const { lineX, lineY, lineVx, lineVy, radii } = arena;
  lineX.set(Position.x);
  lineY.set(Position.y);
  lineVx.set(Velocity.x);
  lineVy.set(Velocity.y);
  radii.set(Radius.value);
  if (swell > 1) for (const ball of balls) radii[ball] = radii[ball] * swell + Math.min(radii[ball], margin);
  padAll(balls);
  grid.from = from;
  grid.to = to;
  const boxSize = quantile(balls.length, 0.93, (i) => {
    const ball = balls[i];
    return 2 * radii[ball] + (to - from) * Math.max(Math.abs(lineVx[ball]), Math.abs(lineVy[ball]));
  });
  sortLines(grid, balls, CELL_PER_BOX * (boxSize || 1));
}

function padAll(balls: readonly number[]): void {
  for (let i = 0; i < balls.length; i++) padRadius(balls[i]);
}

/** Sorts the balls where they stand. */
export const indexCircles = (world: World, swell = 1, margin = 0): void => indexBalls(world, 0, 0, swell, margin);

/** Sorts the balls again, for the next stretch of the tick. */
export function indexBallsUntil({ grids: { balls: grid } }: World, balls: readonly number[], to: number): void {
  grid.from = grid.to;
  grid.to = to;
  sortLines(grid, balls, 1 / grid.scale);
}

/** Other worlds may have run during a breather. */
export const resumeGrid = ({ grids }: World): void => claimArena(grids.balls);

/** The tick is over, so nothing in the grid need be kept for it. */
export function releaseGrid({ grids }: World): void {
  grids.balls.inUse = 0;
}

/** The pairs of balls whose paths may meet, sieved, in batches. Ids 2i and 2i + 1 make a pair. */
export const ballPairs = ({ grids }: World, sieve: Sieve): Generator<Results> =>
  pairBatches(grids.balls, sieve, grids.results);

/** Call it after `indexBalls`: the walls' and rails' cells are sized to suit the balls that will search them. */
export function indexWalls(world: World): void {
  const { grids } = world;
  const walls = obstaclesOf(world);
  clearBoxGrid(grids.walls, 3 / grids.balls.scale, walls.length);
  for (const wall of walls) addBox(grids.walls, wall, sweptWall(world, wall));
}

/** The box around a wall's or a rail's places through the tick. The next call may overwrite it. */
export function sweptWall(world: World, wall: number): Rect {
  obstacleBox(world, wall, 0, box);
  return world.tick.movesUntil.size > 0 && world.tick.movesUntil.has(wall)
    ? union(box, obstacleBox(world, wall, 1))
    : box;
}

/** Call it after changing a ball's course. */
export function reindexBall(world: World, ball: number): void {
  const { Position, Velocity, Radius } = world.components;
  const { lineX, lineY, lineVx, lineVy, radii } = arena;
  const { clock, held } = world.tick;
  lineVx[ball] = held[ball] & HELD_X ? 0 : Velocity.x[ball];
  lineVy[ball] = held[ball] & HELD_Y ? 0 : Velocity.y[ball];
  lineX[ball] = Position.x[ball] - lineVx[ball] * clock[ball];
  lineY[ball] = Position.y[ball] - lineVy[ball] * clock[ball];
  radii[ball] = Radius.value[ball];
  padRadius(ball);
  moveLine(gridFor(world, ball), ball);
}

/** The same pairs, for one ball. It is the first of each. */
export function pairsOf(world: World, ball: number, sieve: Sieve): Results {
  findPairsOf(gridFor(world, ball), ball, sieve, world.grids.results);
  return world.grids.results;
}

/** The balls whose paths may meet the area. */
export function ballsNear({ grids }: World, area: Rect): Results {
  findNear(grids.balls, area, grids.results);
  return grids.results;
}

export function wallsNear({ grids }: World, area: Rect): Results {
  grids.results.count = 0;
  findBoxes(grids.walls, area, grids.results);
  return grids.results;
}

export function ballsNearPocket(world: World, pocket: number): Set<number> {
  const { Position, Pocket } = world.components;
  const { ids, count } = ballsNear(world, square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket], box));
  return new Set(count > 0 ? ids.subarray(0, count) : undefined);
}

/** Each ball whose path may meet a wall, once. The walls ask the balls' grid, so the other balls cost nothing. */
export function ballsNearWalls(world: World, all: readonly number[]): readonly number[] {
  const { marks, results } = world.grids;
  const balls: number[] = [];
  // Where walls cross most of the table, it is quicker to let every ball ask.
  const mostChecks = results.checks + 16 * all.length;
  for (const wall of obstaclesOf(world)) {
    const { ids, count, checks } = ballsNear(world, sweptWall(world, wall));
    if (checks > mostChecks) break;
    for (let i = 0; i < count; i++) {
      if (!marks[ids[i]]) balls.push(ids[i]);
      marks[ids[i]] = 1;
    }
  }
  for (const ball of balls) marks[ball] = 0;
  return results.checks > mostChecks ? all : balls;
}
