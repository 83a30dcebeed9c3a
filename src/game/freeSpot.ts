import { encloses, intersects, longSide, type Rect, square } from "../math/rect.ts";
import type { Ball } from "../sim/entities.ts";
import { overlapsWall } from "../table/overlaps.ts";
import { takenBoxes } from "../table/scatter.ts";
import type { Table } from "../table/schema.ts";
import { createSpace } from "../table/space.ts";

/** One edit may try this many places in all, so that a refusal is quick. */
const MAX_PROBES = 3_000_000;

/** Under lab rules a ball is its box. */
export const isUnder = (table: Table, ball: Ball, wall: Rect): boolean =>
  table.rules === "lab" ? intersects(square(ball.x, ball.y, ball.r), wall) : overlapsWall(ball, wall);

/** Moves the balls that lie under these walls to the nearest free spots. False, and no change, if one finds none. */
export function clearBallsFrom(table: Table, walls: Rect[], inside: Rect): boolean {
  const space = createSpace(walls);
  const covered = (ball: Ball): boolean =>
    space.hits(square(ball.x, ball.y, ball.r)).some((wall) => isUnder(table, ball, walls[wall]));
  return moveToFreeSpots(table, table.balls.filter(covered), inside);
}

export function clearBallsFromNewWalls(table: Table, oldWalls: Rect[], inside: Rect): void {
  const key = ({ left, top, right, bottom }: Rect): string => String([left, top, right, bottom]);
  const old = new Set(oldWalls.map(key));
  const added = table.walls.filter((wall) => !old.has(key(wall)));
  clearBallsFrom(table, added, inside);
}

/** Moves these balls of the table, each as little as it can. False, and no change, if one finds no room. */
export function moveToFreeSpots(table: Table, balls: Ball[], inside: Rect): boolean {
  if (balls.length === 0) return true;
  const moving = new Set(balls);
  const space = createSpace(takenBoxes({ ...table, balls: table.balls.filter((ball) => !moving.has(ball)) }));
  const box = square(0, 0, 0);
  let probes = MAX_PROBES;

  const nearestSpot = ({ x, y, r }: Ball): { x: number; y: number } | undefined => {
    const depth = (wall: Rect): number => Math.min(x - wall.left, wall.right - x, y - wall.top, wall.bottom - y) + r;
    const walls = Array.from(space.hits(square(x, y, 0)), (hit) => table.walls[hit]).filter(Boolean);
    // The more balls there are to move, the more coarsely each one searches.
    const step = (r / 4) * (1 + Math.floor(balls.length / 100));
    // Rings of growing radius, from just outside the wall. Far rings are probed more coarsely.
    let distance = walls.length > 0 ? Math.max(...walls.map(depth)) + step / 4 : 0;
    for (let ring = 0; distance < 1.5 * longSide(inside) && probes > 0; ring++, distance += step * (1 + ring / 32)) {
      const count = 4 * Math.min(Math.ceil(distance / step) + 1, 32 + ring);
      for (let i = 0; i < count; i++, probes--) {
        const angle = (2 * Math.PI * i) / count;
        const spot = { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
        if (encloses(inside, square(spot.x, spot.y, r, box)) && space.isFree(box)) return spot;
      }
    }
    return undefined;
  };

  const spots = [];
  for (const ball of balls) {
    const spot = nearestSpot(ball);
    if (!spot) return false;
    space.take(box);
    spots.push(spot);
  }
  for (const [i, ball] of balls.entries()) Object.assign(ball, spots[i]);
  return true;
}
