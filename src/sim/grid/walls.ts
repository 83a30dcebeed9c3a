// The broad phase for walls and rails: which of them lie near a place, and which balls lie near any of them.
import { emptyRect, encloses, grow, length, type Rect, union } from "../../math/rect.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import type { World } from "../world.ts";
import { addBox, clearBoxGrid, FEW_BOXES, findBoxes, findMoreBoxes } from "./boxGrid.ts";
import { fixedWallsOf } from "./fixedWalls.ts";
import type { Place } from "./place.ts";
import { clearResults, type Found } from "./results.ts";
import { findNear } from "./search.ts";
import { findSlanted } from "./slantedRails.ts";
import { hasMark, markAround, NEAR_WALL, placeArea } from "./sortedGrid.ts";

/** With fewer balls per wall than this, most cells are near a wall, and marking those cells would not pay. */
const BALLS_PER_WALL = 16;

/** Roughly the cost, in box comparisons, of one ball's own search for walls. */
const CHECKS_PER_BALL = 16;

// Reused, so that the inner loops allocate nothing.
const box = emptyRect();

/** The walls' boxes cover the whole tick, so only a tick's first call does any work. */
export function indexWalls(world: World, cellSize: number): void {
  const { grids, tick } = world;
  if (tick.hasIndexedWalls) return;
  tick.hasIndexedWalls = true;
  const all = obstaclesOf(world);
  grids.fixed = all.length > FEW_BOXES ? fixedWallsOf(world, cellSize) : undefined;
  const walls = grids.fixed?.moving ?? all;
  clearBoxGrid(grids.walls, cellSize, walls.length);
  clearResults(grids.results, all.length);
  for (let i = 0; i < walls.length; i++) addBox(grids.walls, walls[i], sweptWall(world, walls[i]));
}

/** The box around a wall's or a rail's whole motion through the tick. The next call may overwrite the result. */
export function sweptWall(world: World, wall: number): Rect {
  obstacleBox(world, wall, 0, box);
  const motion = world.tick.motions.size > 0 && world.tick.motions.get(wall);
  if (!motion) return box;
  const ends = union(box, obstacleBox(world, wall, 1));
  const { spin, from } = motion;
  // The far end of a turning rail follows an arc, which bulges beyond its first and last positions.
  return from && spin ? grow(ends, length(from.x2 - from.x, from.y2 - from.y) * Math.min((spin * spin) / 8, 2)) : ends;
}

export function wallsNear({ grids: { walls, fixed, results } }: World, area: Rect): Found {
  findBoxes(walls, area, results);
  if (!fixed) return results;
  findMoreBoxes(fixed.grid, area, results);
  if (fixed.slanted.length > 0) findSlanted(fixed.slanted, area, results);
  return results;
}

/** A quick test that spares most balls the search for walls. Call `ballsNearWalls` first. */
export const mayMeetWall = ({ grids: { clearing, balls } }: World, path: Place): boolean =>
  clearing.leaving ? !encloses(clearing.box, path) : !balls.isSorted || hasMark(balls, path, NEAR_WALL);

/** Each ball whose path may meet a wall, once. */
export function ballsNearWalls(world: World, all: readonly number[]): readonly number[] {
  const { clearing, balls: grid } = world.grids;
  if (clearing.leaving || !grid.isSorted) return clearing.leaving ?? all;
  const { length: wallCount } = obstaclesOf(world);
  if (BALLS_PER_WALL * wallCount > all.length) grid.marksEverywhere |= NEAR_WALL;
  const found = wallCount < all.length ? searchAlongWalls(world, CHECKS_PER_BALL * all.length) : undefined;
  if (!found) grid.marksEverywhere |= NEAR_WALL;
  return found ?? all;
}

/** Finds the balls near each wall. Gives up after `mostChecks`, when letting each ball search for walls is quicker. */
function searchAlongWalls(world: World, mostChecks: number): number[] | undefined {
  const { marks, results, balls: grid } = world.grids;
  const balls: number[] = [];
  marks.fill(0);
  const limit = results.checks + mostChecks;
  for (const wall of obstaclesOf(world)) {
    const place = placeArea(grid, sweptWall(world, wall));
    markAround(grid, place, NEAR_WALL);
    const { ids, count } = findNear(grid, place, 0, results);
    if (results.checks > limit) break;
    for (let i = 0; i < count; i++) {
      if (!marks[ids[i]]) balls.push(ids[i]);
      marks[ids[i]] = 1;
    }
  }
  marks.fill(0);
  return results.checks > limit ? undefined : balls;
}
