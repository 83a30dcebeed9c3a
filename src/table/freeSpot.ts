// Moves balls out from under things. The search starts near those balls, so a small edit is quick on any table.
import {
  boundsOf,
  emptyRect,
  encloses,
  grow,
  intersects,
  length,
  longSide,
  type Point,
  type Rect,
  square,
} from "../math/rect.ts";
import { ballBox, railCapsule, wallRect } from "../sim/bodies.ts";
import { shareLayer } from "../sim/mayCollide.ts";
import { isRail, obstacleBox } from "../sim/obstacles.ts";
import { ballsOf, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { boxesIn, createOccupancy } from "./occupancy.ts";
import { overlapsRail, overlapsWall } from "./warnings.ts";

/** One search tries at most this many places, so that an edit with no room is refused quickly. */
const MAX_PROBES = 3_000_000;

/** Returns a test of whether a ball is under this wall or rail. Lab rules compare only their bounding boxes. */
export function underTest(world: World, obstacle: number): (ball: number) => boolean {
  const { Position, Radius } = world.components;
  const [box, own] = [obstacleBox(world, obstacle), emptyRect()];
  return (ball) => {
    if (!intersects(ballBox(world, ball, own), box) || !shareLayer(world, ball, obstacle)) return false;
    const circle = { x: Position.x[ball], y: Position.y[ball], r: Radius.value[ball] };
    if (world.settings.rules === "lab") return true;
    return isRail(world, obstacle) ? overlapsRail(circle, railCapsule(world, obstacle)) : overlapsWall(circle, box);
  };
}

export const ballsUnder = (world: World, obstacle: number): number[] =>
  ballsOf(world).filter(underTest(world, obstacle));

/** Moves each ball to the nearest free spot. If any ball finds none, nothing moves and the result is false. */
export function moveToFreeSpots(world: World, balls: number[], inside: Rect): boolean {
  if (balls.length === 0) return true;
  const { Position } = world.components;
  const moving = new Set(balls);
  const staying = ballsOf(world).filter((ball) => !moving.has(ball));
  const around = boundsOf(balls.map((ball) => ballBox(world, ball)));
  const budget = { probes: MAX_PROBES };
  for (let reach = longSide(around); budget.probes > 0; reach *= 4) {
    const region = grow(around, reach);
    const spots = findSpots(world, balls, boxesIn(world, region, staying), inside, reach, budget);
    for (const [i, { x, y }] of spots?.entries() ?? []) [Position.x[balls[i]], Position.y[balls[i]]] = [x, y];
    if (spots) return true;
    if (encloses(region, inside) || reach === 0) break;
  }
  return false;
}

/** Finds each ball's nearest free spot within `reach`, by probing ever larger and coarser rings around it. */
function findSpots(
  world: World,
  balls: number[],
  taken: Rect[],
  inside: Rect,
  reach: number,
  budget: { probes: number },
): Point[] | undefined {
  const { Position, Radius } = world.components;
  const occupancy = createOccupancy(taken);
  const walls = wallsOf(world).map((wall) => wallRect(world, wall));
  const wallOccupancy = createOccupancy(walls);
  const box = emptyRect();

  const nearestSpot = (x: number, y: number, r: number): Point | undefined => {
    const depth = (wall: Rect): number => Math.min(x - wall.left, wall.right - x, y - wall.top, wall.bottom - y) + r;
    const depths = Array.from(wallOccupancy.hits(square(x, y, 0)), (hit) => depth(walls[hit]));
    // The more balls there are to move, the more coarsely each one searches.
    const step = (r / 4) * (1 + Math.floor(balls.length / 100));
    let distance = depths.length > 0 ? Math.max(...depths) + step / 4 : 0;
    for (let ring = 0; distance <= reach && budget.probes > 0; ring++, distance += step * (1 + ring / 32)) {
      const count = 4 * Math.min(Math.ceil(distance / step) + 1, 32 + ring);
      for (let i = 0; i < count; i++, budget.probes--) {
        const way = direction((4 * i) / count);
        const spot = { x: x + distance * way.x, y: y + distance * way.y };
        if (encloses(inside, square(spot.x, spot.y, r, box)) && occupancy.isFree(box)) return spot;
      }
    }
    return undefined;
  };

  const spots: Point[] = [];
  for (const ball of balls) {
    const spot = nearestSpot(Position.x[ball], Position.y[ball], Radius.value[ball]);
    if (!spot) return undefined;
    occupancy.take(box);
    spots.push(spot);
  }
  return spots;
}

/** A unit vector that turns full circle as `quarters` goes from 0 to 4. Math.sin would differ between browsers. */
function direction(quarters: number): Point {
  const x = Math.abs(quarters - 2) - 1;
  const y = (1 - Math.abs(x)) * (quarters < 2 ? 1 : -1);
  return { x: x / length(x, y), y: y / length(x, y) };
}
