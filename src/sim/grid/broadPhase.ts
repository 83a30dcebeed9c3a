// Finds what lies near a ball's path, so that the rules need not check every pair. It changes no result.
import { quantile } from "../../math/quantile.ts";
import { emptyRect, encloses, grow, height, length, type Rect, square, union, width } from "../../math/rect.ts";
import { railCapsule, wallRect } from "../bodies.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import { ballsOf, railsOf, wallsOf } from "../queries.ts";
import { createTick } from "../tick.ts";
import type { World } from "../world.ts";
import { claimArena } from "./arena.ts";
import { addBox, clearBoxGrid, findBoxes } from "./boxGrid.ts";
import { ballsLeaving, findClearing } from "./clearing.ts";
import { FEW_BALLS, findListed, listedPairs, listPaths, relistPath } from "./fewBalls.ts";
import type { Paths } from "./paths.ts";
import type { Place } from "./place.ts";
import { clearResults, type Found, type Pairs } from "./results.ts";
import { findNear, pairBatches } from "./search.ts";
import { addSlanted, findSlanted } from "./slantedRails.ts";
import {
  hasMark,
  markAround,
  movePath,
  NEAR_WALL,
  placeArea,
  placePath,
  type SortedGrid,
  sortPaths,
} from "./sortedGrid.ts";

/** A cell is this many times the size of all but the largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

/** Among more balls than this, so few are near a wall that it is quicker for the walls to ask the grid. */
const MOST_TO_SIFT = 4000;

/** Of this many rails, those whose boxes are this many cells both wide and tall count as slanted. */
const MANY_RAILS = 32;
const SLANTED_CELLS = 8;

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
  claimArena(grid, world.registry.capacity, balls.length);
  const { x: vx, y: vy } = Velocity;
  const r = swell > 1 ? swollen(world, balls, swell, margin) : Radius.value;
  grid.x = Position.x;
  grid.y = Position.y;
  grid.vx = vx;
  grid.vy = vy;
  grid.r = r;
  grid.clock = world.tick.clock;
  grid.from = from;
  grid.to = to;
  grid.isSorted = balls.length > FEW_BALLS;
  fill(grid, balls, CELL_PER_BOX * ((grid.isSorted ? typicalBoxSize : largestBoxSize)(grid, balls) || 1));
}

function fill(grid: SortedGrid, balls: readonly number[], cellSize: number): void {
  grid.scale = 1 / cellSize;
  if (grid.isSorted) sortPaths(grid, balls, cellSize);
  else listPaths(grid, balls);
}

function swollen(
  { components: { Radius }, grids }: World,
  balls: readonly number[],
  swell: number,
  margin: number,
): Float64Array {
  const radii = Radius.value;
  if (grids.swollen.length < radii.length) grids.swollen = new Float64Array(radii.length);
  for (let i = 0; i < balls.length; i++)
    grids.swollen[balls[i]] = radii[balls[i]] * swell + Math.min(radii[balls[i]], margin);
  return grids.swollen;
}

const boxSize = ({ r, vx, vy, from, to }: Paths, ball: number): number =>
  2 * r[ball] + (to - from) * Math.max(Math.abs(vx[ball]), Math.abs(vy[ball]));

const typicalBoxSize = (paths: Paths, balls: readonly number[]): number =>
  quantile(balls.length, 0.93, (i) => boxSize(paths, balls[i]));

function largestBoxSize(paths: Paths, balls: readonly number[]): number {
  let largest = 0;
  for (let i = 0; i < balls.length; i++) largest = Math.max(largest, boxSize(paths, balls[i]));
  return largest;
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
  fill(grid, balls, 1 / grid.scale);
}

/** Other worlds may have run between two slices of a tick. */
export const resumeGrid = ({ grids }: World): void => claimArena(grids.balls);

/** The tick is over, so nothing in the grid need be kept for it. */
export function releaseGrid({ grids }: World): void {
  grids.balls.inUse = 0;
}

/** The pairs of balls whose paths may meet, in batches. */
export const ballPairs = ({ grids }: World): Iterable<Pairs> =>
  grids.balls.isSorted ? pairBatches(grids.balls, grids.results) : [listedPairs(grids.balls, grids.results)];

/**
 * Call it after `indexBalls`: the walls' and rails' cells are sized to suit the balls that will search them. Their boxes
 * hold for the whole tick, so only its first call does any work.
 */
export function indexWalls(world: World): void {
  if (world.tick.hasIndexedWalls) return;
  world.tick.hasIndexedWalls = true;
  const { grids } = world;
  const { x, y } = world.components.Position;
  const { x2, y2, radius } = world.components.Rail;
  const walls = wallsOf(world);
  const rails = railsOf(world);
  const { motions } = world.tick;
  const cellSize = 3 / grids.balls.scale;
  const spare = grids.slanted.length > 0 ? grids.slanted.splice(0) : undefined;
  clearBoxGrid(grids.walls, cellSize, walls.length + rails.length);
  clearResults(grids.results, walls.length + rails.length);
  for (let i = 0; i < walls.length; i++)
    addBox(grids.walls, walls[i], motions.size > 0 ? sweptWall(world, walls[i]) : wallRect(world, walls[i], box));
  for (let i = 0; i < rails.length; i++) {
    const rail = rails[i];
    const r = radius[rail];
    box.left = Math.min(x[rail], x2[rail]) - r;
    box.top = Math.min(y[rail], y2[rail]) - r;
    box.right = Math.max(x[rail], x2[rail]) + r;
    box.bottom = Math.max(y[rail], y2[rail]) + r;
    if (motions.size > 0 && motions.has(rail)) addBox(grids.walls, rail, sweptWall(world, rail));
    else if (rails.length < MANY_RAILS || Math.min(width(box), height(box)) - 2 * r < SLANTED_CELLS * cellSize)
      addBox(grids.walls, rail, box);
    else addSlanted(grids.slanted, spare ?? [], rail, railCapsule(world, rail), cellSize, rails.length);
  }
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
export const reindexBall = ({ grids }: World, ball: number, path: Place): void =>
  grids.balls.isSorted ? movePath(grids.balls, ball, path) : relistPath(grids.balls, ball, path);

/** The balls whose paths may meet the area. */
export const ballsNear = (world: World, area: Rect): Found =>
  neighboursOf(world, 0, placeArea(world.grids.balls, area));

/** The other balls whose paths may meet this one's. */
export const neighboursOf = ({ grids }: World, ball: number, path: Place): Found =>
  grids.balls.isSorted
    ? findNear(grids.balls, path, ball, grids.results)
    : findListed(grids.balls, path, ball, grids.results);

export function wallsNear({ grids }: World, area: Rect): Found {
  findBoxes(grids.walls, area, grids.results);
  if (grids.slanted.length > 0) findSlanted(grids.slanted, area, grids.results);
  return grids.results;
}

/** A quick test that spares most balls the search for walls. Call `ballsNearWalls` first. */
export const mayMeetWall = ({ grids }: World, path: Place): boolean =>
  grids.hasClearing ? !encloses(grids.clearing, path) : !grids.balls.isSorted || hasMark(grids.balls, path, NEAR_WALL);

export function ballsNearPocket(world: World, pocket: number): Set<number> {
  const { Position, Pocket } = world.components;
  const { ids, count } = ballsNear(world, square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket], box));
  return new Set(count > 0 ? ids.subarray(0, count) : undefined);
}

/** Each ball whose path may meet a wall, once. */
export function ballsNearWalls(world: World, all: readonly number[]): readonly number[] {
  const { grids } = world;
  const { marks, results, balls: grid, clearing } = grids;
  const middle = all[all.length >> 1];
  grids.hasClearing =
    grid.from === 0 &&
    all.length < MOST_TO_SIFT &&
    findClearing(grids.walls, grid.x[middle], grid.y[middle], clearing) &&
    grids.slanted.length === 0;
  const leaving = grids.hasClearing && ballsLeaving(grid, all, clearing);
  if (leaving && leaving.length <= FEW_BALLS + all.length / 3) return leaving;
  grids.hasClearing = false;
  if (!grid.isSorted) return all;

  const walls = obstaclesOf(world);
  const balls: number[] = [];
  // Where walls are many, or cross most of the table, it is quicker to let every ball ask.
  const mostChecks = results.checks + 16 * all.length;
  if (walls.length * 16 > all.length) grid.marksEverywhere |= NEAR_WALL;
  if (walls.length * 16 > all.length && all.length <= walls.length) return all;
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
