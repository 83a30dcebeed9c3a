// Finds what lies near a ball's path, so that the rules need not check every pair. It changes no result.
import { quantile } from "../../math/quantile.ts";
import { emptyRect, grow, length, type Rect, square, union } from "../../math/rect.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import { createTick } from "../tick.ts";
import type { World } from "../world.ts";
import { claimArena } from "./arena.ts";
import { addBox, clearBoxGrid, findBoxes } from "./boxGrid.ts";
import type { Place } from "./place.ts";
import type { Found, Pairs } from "./results.ts";
import { findNear, pairBatches } from "./search.ts";
import { hasMark, markAround, movePath, NEAR_WALL, placeArea, placePath, sortPaths } from "./sortedGrid.ts";

/** A cell is this many times the size of all but the largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();

/** The box around a ball's path through the time that the grid covers. The next call overwrites it. */
export const pathOf = ({ grids }: World, ball: number): Place => placePath(grids.balls, ball);

/**
 * Sorts the balls' paths into cells, between these times of the tick. A `from` below 0 takes in the way that each would
 * have come. Each counts as `swell` times its size, and then up to a radius of `margin` more.
 */
export function indexBalls(world: World, from: number, to: number, swell = 1, margin = 0): void {
  const { Position, Velocity, Radius } = world.components;
  const [balls, grid] = [ballsOf(world), world.grids.balls];
  grid.parked = undefined;
  claimArena(grid, world.registry.capacity);
  const { x: vx, y: vy } = Velocity;
  const r = swell > 1 ? Radius.value.map((size) => size * swell + Math.min(size, margin)) : Radius.value;
  grid.x = Position.x;
  grid.y = Position.y;
  grid.vx = vx;
  grid.vy = vy;
  grid.r = r;
  grid.clock = world.tick.clock;
  grid.from = from;
  grid.to = to;
  const boxSize = quantile(balls.length, 0.93, (i) => {
    const ball = balls[i];
    return 2 * r[ball] + (to - from) * Math.max(Math.abs(vx[ball]), Math.abs(vy[ball]));
  });
  sortPaths(grid, balls, CELL_PER_BOX * (boxSize || 1));
}

/** Sorts the balls where they stand. */
export const indexCircles = (world: World, swell = 1, margin = 0): void => indexBalls(world, 0, 0, swell, margin);

/** Searches the table as it stands. The last tick's record is put aside meanwhile, because the drawing still needs it. */
export function betweenTicks<T>(world: World, search: () => T, swell = 1): T {
  const { tick } = world;
  world.tick = { ...createTick(), clock: new Float64Array(world.registry.capacity) };
  indexCircles(world, swell);
  indexWalls(world);
  const found = search();
  releaseGrid(world);
  world.tick = tick;
  return found;
}

/** Sorts the balls again, for the next stretch of the tick. */
export function indexBallsUntil({ grids: { balls: grid } }: World, balls: readonly number[], to: number): void {
  grid.from = grid.to;
  grid.to = to;
  sortPaths(grid, balls, 1 / grid.scale);
}

/** Other worlds may have run between two slices of a tick. */
export const resumeGrid = ({ grids }: World): void => claimArena(grids.balls);

/** The tick is over, so nothing in the grid need be kept for it. */
export function releaseGrid({ grids }: World): void {
  grids.balls.inUse = 0;
}

/** The pairs of balls whose paths may meet, in batches. */
export const ballPairs = ({ grids }: World): Generator<Pairs> => pairBatches(grids.balls, grids.results);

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
  const motion = world.tick.motions.size > 0 && world.tick.motions.get(wall);
  if (!motion) return box;
  const ends = union(box, obstacleBox(world, wall, 1));
  const { spin, from } = motion;
  // The far end of a turning rail bulges out between its two places.
  return from && spin ? grow(ends, length(from.x2 - from.x, from.y2 - from.y) * Math.min((spin * spin) / 8, 2)) : ends;
}

/** Call it after changing a ball's course. */
export const reindexBall = ({ grids }: World, ball: number, path: Place): void => movePath(grids.balls, ball, path);

/** The balls whose paths may meet the area. */
export const ballsNear = ({ grids }: World, area: Rect): Found =>
  findNear(grids.balls, placeArea(grids.balls, area), 0, grids.results);

/** The other balls whose paths may meet this one's. */
export const neighboursOf = ({ grids }: World, ball: number, path: Place): Found =>
  findNear(grids.balls, path, ball, grids.results);

export function wallsNear({ grids }: World, area: Rect): Found {
  findBoxes(grids.walls, area, grids.results);
  return grids.results;
}

/** A quick test that spares most balls the search for walls. Call `ballsNearWalls` first. */
export const mayMeetWall = ({ grids }: World, path: Place): boolean => hasMark(grids.balls, path, NEAR_WALL);

export function ballsNearPocket(world: World, pocket: number): Set<number> {
  const { Position, Pocket } = world.components;
  const { ids, count } = ballsNear(world, square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket], box));
  return new Set(count > 0 ? ids.subarray(0, count) : undefined);
}

/** Each ball whose path may meet a wall, once. The walls ask the balls' grid, so the other balls cost nothing. */
export function ballsNearWalls(world: World, all: readonly number[]): readonly number[] {
  const { marks, results, balls: grid } = world.grids;
  const walls = obstaclesOf(world);
  const balls: number[] = [];
  // Where walls cross most of the table, it is quicker to let every ball ask.
  const mostChecks = results.checks + 16 * all.length;
  if (walls.length * 16 > all.length) grid.marksEverywhere |= NEAR_WALL;
  for (const wall of walls) {
    const place = placeArea(grid, sweptWall(world, wall));
    markAround(grid, place, NEAR_WALL);
    const { ids, count } = findNear(grid, place, 0, results);
    if (results.checks > mostChecks) break;
    for (let i = 0; i < count; i++) {
      if (!marks[ids[i]]) balls.push(ids[i]);
      marks[ids[i]] = 1;
    }
  }
  for (const ball of balls) marks[ball] = 0;
  if (results.checks <= mostChecks) return balls;
  grid.marksEverywhere |= NEAR_WALL;
  return all;
}
