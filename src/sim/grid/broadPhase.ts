// Finds what lies near a ball's path, so that the rules need not check every pair. It never changes a result.
import { quantile } from "../../math/quantile.ts";
import { emptyRect, type Rect, square, union } from "../../math/rect.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import { HELD_X, HELD_Y } from "../tick.ts";
import type { World } from "../world.ts";
import { addBox, clearBoxGrid, findBoxes } from "./boxGrid.ts";
import type { Results } from "./results.ts";
import { clearSortedGrid, findNear, moveBox, sortBoxes, stageBox } from "./sortedGrid.ts";

/** Boxes are padded by this share of their size and place, so that rounding never hides a contact. */
const PADDING = 1e-11;

/** A cell is this many times the size of all but the largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

/** Reused, so that the inner loops allocate nothing. */
const box = emptyRect();

/** The box around a ball's path through the time that the grid covers. The next call overwrites it. */
export function sweptBox(world: World, ball: number): Rect {
  const { Position, Velocity, Radius } = world.components;
  const { clock, held } = world.tick;
  const { from, to } = world.grids;
  const vx = held[ball] & HELD_X ? 0 : Velocity.x[ball];
  const vy = held[ball] & HELD_Y ? 0 : Velocity.y[ball];
  const toEnd = to - clock[ball];
  const halfTime = (from > clock[ball] ? to - from : toEnd) * 0.5;
  return boxAround(Position.x[ball], Position.y[ball], vx, vy, Radius.value[ball], toEnd - halfTime, halfTime);
}

/** Around a circle's path from `halfTime` before the time `middle` to as long after it. */
function boxAround(x0: number, y0: number, vx: number, vy: number, r: number, middle: number, halfTime: number): Rect {
  const x = x0 + vx * middle;
  const y = y0 + vy * middle;
  const padded = r + (r + Math.abs(x) + Math.abs(y) + Math.abs(vx) + Math.abs(vy)) * PADDING;
  const halfWidth = padded + Math.abs(vx) * halfTime;
  const halfHeight = padded + Math.abs(vy) * halfTime;
  box.left = x - halfWidth;
  box.top = y - halfHeight;
  box.right = x + halfWidth;
  box.bottom = y + halfHeight;
  return box;
}

/** Sorts the balls' paths into cells as a tick begins. A `from` below 0 takes in the way that each would have come. */
export function indexBalls(world: World, balls: readonly number[], from: number, to: number): void {
  const { components, grids } = world;
  const { x, y } = components.Position;
  const { x: vx, y: vy } = components.Velocity;
  const r = components.Radius.value;
  const [middle, halfTime] = [(from + to) / 2, (to - from) / 2];
  const boxSize = quantile(balls.length, 0.93, (i) => {
    const ball = balls[i];
    return 2 * (r[ball] + halfTime * Math.max(Math.abs(vx[ball]), Math.abs(vy[ball])));
  });
  grids.from = -1;
  grids.to = to;
  clearSortedGrid(grids.balls, CELL_PER_BOX * (boxSize || 1), balls.length);
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    stageBox(grids.balls, ball, boxAround(x[ball], y[ball], vx[ball], vy[ball], r[ball], middle, halfTime));
  }
  sortBoxes(grids.balls, balls);
}

/** Sorts the balls where they stand, each as a circle of the size that `reach` gives for its radius. */
export function indexCircles(world: World, reach: (r: number) => number): void {
  const { Position, Radius } = world.components;
  const balls = ballsOf(world);
  const grid = world.grids.balls;
  const boxSize = 2 * reach(quantile(balls.length, 0.93, (i) => Radius.value[balls[i]]));
  clearSortedGrid(grid, CELL_PER_BOX * (boxSize || 1), balls.length);
  for (const ball of balls) {
    stageBox(grid, ball, boxAround(Position.x[ball], Position.y[ball], 0, 0, reach(Radius.value[ball]), 0, 0));
  }
  sortBoxes(grid, balls);
}

/** Sorts the balls again, for the next stretch of the tick. */
export function indexBallsUntil(world: World, balls: readonly number[], to: number): void {
  const { grids } = world;
  grids.from = grids.to;
  grids.to = to;
  clearSortedGrid(grids.balls, 1 / grids.balls.scale, balls.length);
  for (let i = 0; i < balls.length; i++) stageBox(grids.balls, balls[i], sweptBox(world, balls[i]));
  sortBoxes(grids.balls, balls);
}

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

/** Call it after changing a ball's velocity. Returns the new swept box. */
export function reindexBall(world: World, ball: number): Rect {
  moveBox(world.grids.balls, ball, sweptBox(world, ball));
  return box;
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
