// Finds what lies near a ball's path, so that the systems need not check every pair. It never changes a result.
import { quantile } from "../math/quantile.ts";
import { longSide, type Rect } from "../math/rect.ts";
import { wallRect } from "./entities.ts";
import { addBox, clearBoxGrid, findBoxes } from "./grid/boxGrid.ts";
import type { Found } from "./grid/found.ts";
import { clearSortedGrid, findNear, moveBox, sortBoxes, stageBox } from "./grid/sortedGrid.ts";
import { type World, wallsOf } from "./world.ts";

/** Boxes are padded by this share of their size and place, so that rounding never hides a contact. */
const PADDING = 1e-11;

/** A cell is this many times the size of all but the largest boxes. Found by benchmark. */
const CELL_PER_BOX = 1.15;

/** The box around a ball's path through the rest of the window. */
export function sweptBox(world: World, ball: number): Rect {
  const { Position, Radius } = world.components;
  const { box, clock, motionX, motionY, windowStart, windowEnd } = world.tick;
  const vx = motionX[ball];
  const vy = motionY[ball];
  const toEnd = windowEnd - clock[ball];
  const halfTime = (windowStart > clock[ball] ? windowEnd - windowStart : toEnd) * 0.5;
  const x = Position.x[ball] + vx * (toEnd - halfTime);
  const y = Position.y[ball] + vy * (toEnd - halfTime);
  const r = Radius.value[ball];
  const padded = r + (r + Math.abs(x) + Math.abs(y) + Math.abs(vx) + Math.abs(vy)) * PADDING;
  const halfWidth = padded + Math.abs(vx) * halfTime;
  const halfHeight = padded + Math.abs(vy) * halfTime;
  box.left = x - halfWidth;
  box.top = y - halfHeight;
  box.right = x + halfWidth;
  box.bottom = y + halfHeight;
  return box;
}

export function indexBalls(world: World): void {
  const { balls, ballGrid } = world.tick;
  const boxSize = quantile(balls.length, 0.93, (i) => longSide(sweptBox(world, balls[i]))) || 1;
  clearSortedGrid(ballGrid, CELL_PER_BOX * boxSize, balls.length);
  for (let i = 0; i < balls.length; i++) stageBox(ballGrid, balls[i], sweptBox(world, balls[i]));
  sortBoxes(ballGrid, balls);
}

export function indexWalls(world: World): void {
  const { ballGrid, wallGrid, obstacle } = world.tick;
  const walls = wallsOf(world);
  const wallSize = quantile(walls.length, 0.5, (i) => longSide(wallRect(world, walls[i], obstacle)));
  clearBoxGrid(wallGrid, Math.max(3 / ballGrid.scale, wallSize / 4), walls.length);
  for (const wall of walls) addBox(wallGrid, wall, wallRect(world, wall, obstacle));
}

/** Call it after changing a ball's velocity. Returns the new swept box. */
export function reindexBall(world: World, ball: number): Rect {
  const box = sweptBox(world, ball);
  moveBox(world.tick.ballGrid, ball, box);
  return box;
}

/** The balls whose paths may meet the box. Each search overwrites the last one's result. */
export function ballsNear({ tick }: World, box: Rect): Found {
  findNear(tick.ballGrid, box, tick.found);
  return tick.found;
}

export function wallsNear({ tick }: World, box: Rect): Found {
  tick.found.count = 0;
  findBoxes(tick.wallGrid, box, tick.found);
  return tick.found;
}

/** Each ball whose path may meet a wall, once. The walls ask the balls' grid, so the other balls cost nothing. */
export function ballsNearWalls(world: World): number[] {
  const { listed, obstacle } = world.tick;
  const balls: number[] = [];
  for (const wall of wallsOf(world)) {
    const { ids, count } = ballsNear(world, wallRect(world, wall, obstacle));
    for (let i = 0; i < count; i++) {
      if (!listed[ids[i]]) balls.push(ids[i]);
      listed[ids[i]] = 1;
    }
  }
  for (const ball of balls) listed[ball] = 0;
  return balls;
}
