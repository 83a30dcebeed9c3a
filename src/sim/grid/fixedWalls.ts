// Most walls and rails never move, so their grid is kept from tick to tick. Any system may write to them, though, so
// each tick checks them all. An obstacle that has moved is left out of this grid from then on.
import { capsuleBox } from "../../math/capsule.ts";
import { height, width } from "../../math/rect.ts";
import { railCapsule, wallRect } from "../bodies.ts";
import { obstaclesOf } from "../obstacles.ts";
import { railsOf, wallsOf } from "../queries.ts";
import type { World } from "../world.ts";
import { addBox, clearBoxGrid, createBoxGrid } from "./boxGrid.ts";
import type { FixedWalls } from "./grids.ts";
import { addSlanted } from "./slantedRails.ts";

/** With at least MANY_RAILS rails, a rail whose box is SLANTED_CELLS both wide and tall goes to slantedRails.ts. */
const MANY_RAILS = 32;
const SLANTED_CELLS = 8;

/** The grid is built again once its cells are this many times too large or too small for the balls. */
const CELL_TOLERANCE = 3;

/** The last tick's grid if it is still valid, or else a new one. */
export function fixedWallsOf(world: World, cellSize: number): FixedWalls {
  const { fixed } = world.grids;
  const { motions } = world.tick;
  if (fixed?.all !== obstaclesOf(world)) return build(world, new Set(motions.keys()), cellSize);
  const moved = movedSince(world, fixed);
  let stillMoving = 0;
  for (const wall of fixed.moving) stillMoving += +motions.has(wall);
  const misfit = Math.max(cellSize / fixed.cellSize, fixed.cellSize / cellSize);
  if (moved.length === 0 && stillMoving === motions.size && misfit < CELL_TOLERANCE) return fixed;
  return build(world, new Set([...fixed.moving, ...moved, ...motions.keys()]), cellSize);
}

function movedSince({ components }: World, { walls, rails, shapes }: FixedWalls): number[] {
  const { left, top, right, bottom } = components.WallRect;
  const { x, y } = components.Position;
  const { x2, y2, radius } = components.Rail;
  const moved: number[] = [];
  let at = 0;
  for (let i = 0; i < walls.length; i++, at += 4) {
    const wall = walls[i];
    const hasCorner = left[wall] === shapes[at] && top[wall] === shapes[at + 1];
    if (!(hasCorner && right[wall] === shapes[at + 2] && bottom[wall] === shapes[at + 3])) moved.push(wall);
  }
  for (let i = 0; i < rails.length; i++, at += 5) {
    const rail = rails[i];
    const hasStart = x[rail] === shapes[at] && y[rail] === shapes[at + 1];
    const hasEnd = x2[rail] === shapes[at + 2] && y2[rail] === shapes[at + 3];
    if (!(hasStart && hasEnd && radius[rail] === shapes[at + 4])) moved.push(rail);
  }
  return moved;
}

function build(world: World, moving: Set<number>, cellSize: number): FixedWalls {
  const [walls, rails] = [wallsOf(world), railsOf(world)].map((list) => list.filter((each) => !moving.has(each)));
  const grid = clearBoxGrid(world.grids.fixed?.grid ?? createBoxGrid(), cellSize, walls.length + rails.length);
  const shapes: number[] = [];
  const slanted: FixedWalls["slanted"] = [];
  for (const wall of walls) {
    const box = wallRect(world, wall);
    shapes.push(box.left, box.top, box.right, box.bottom);
    addBox(grid, wall, box);
  }
  for (const rail of rails) {
    const capsule = railCapsule(world, rail);
    const box = capsuleBox(capsule);
    shapes.push(capsule.x, capsule.y, capsule.x2, capsule.y2, capsule.r);
    const isSlanted = Math.min(width(box), height(box)) - 2 * capsule.r >= SLANTED_CELLS * cellSize;
    if (isSlanted && rails.length >= MANY_RAILS) addSlanted(slanted, rail, capsule, cellSize, rails.length);
    else addBox(grid, rail, box);
  }
  const all = obstaclesOf(world);
  return { all, moving: [...moving], walls, rails, shapes: Float64Array.from(shapes), cellSize, grid, slanted };
}
