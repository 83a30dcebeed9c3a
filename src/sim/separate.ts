// Moves balls out of what they overlap, along with any balls in the way. It changes no velocity, so nothing is flung.
// It reuses the solver for resting contacts, to find the smallest displacements instead of changes of velocity.
import { contains, grow, length, type Point, square } from "../math/rect.ts";
import { wallRect } from "./bodies.ts";
import { ballsNear, betweenTicks } from "./grid/broadPhase.ts";
import { wallsNear } from "./grid/walls.ts";
import { mayCollide } from "./mayCollide.ts";
import { gravityOf } from "./measures.ts";
import { capsuleAt, isRail, rankOf, wayOut } from "./obstacles.ts";
import { ballsOf, inTableOrder, wallsOf } from "./queries.ts";
import { solveTouches } from "./rest/touches.ts";
import { OVERLAPPING, type Touch } from "./surfaces.ts";
import type { World } from "./world.ts";

/** One push moves a ball by at most this fraction of its radius, which bounds the search for what is in its way. */
const REACH = 0.4;

/** Bodies are left this fraction of a radius apart, so that the solver's remaining error leaves no overlap. */
const CLEARANCE = 1e-3;

const PASSES = 150;

/**
 * Pushes the `seeds`, and the balls near them, apart once. `wanted` says how much of an overlap's depth to remove. Each
 * moved ball's old position is added to `moved`, unless it is there already. `isClear` says that no overlap is left,
 * and `share` is the smallest fraction of its solved move that a group made, among the groups that moved.
 */
export function pushApart(
  world: World,
  seeds: Iterable<number>,
  wanted: (depth: number, r: number) => number,
  moved: Map<number, Point>,
): { isClear: boolean; share: number } {
  const { Position, Radius } = world.components;
  const seen = new Set<number>();
  const search = (): Group[] =>
    inTableOrder(world, seeds).flatMap((seed) => (seen.has(seed) ? [] : groupAround(world, seed, seen)));
  const result = { isClear: true, share: 1 };
  for (const { balls, touches } of betweenTicks(world, search, 1 + REACH)) {
    const before = depthOf(world, touches);
    if (before === 0) continue;
    const targets = touches.map(({ ball, gap }) =>
      gap < 0
        ? wanted(CLEARANCE * Radius.value[ball] - gap, Radius.value[ball])
        : Math.min(CLEARANCE * Radius.value[ball] - gap, 0),
    );
    const { kicks } = solveTouches(balls, touches, targets, () => 1, PASSES);
    const places = balls.map((ball) => ({ x: Position.x[ball], y: Position.y[ball] }));
    const moveBy = (share: number): number => {
      for (const [i, ball] of balls.entries()) {
        Position.x[ball] = share ? places[i].x + share * kicks[i].x : places[i].x;
        Position.y[ball] = share ? places[i].y + share * kicks[i].y : places[i].y;
      }
      return depthOf(world, touches);
    };
    const most = kicks.reduce(
      (least, { x, y }, i) => Math.min(least, (REACH * Radius.value[balls[i]]) / length(x, y)),
      1,
    );
    // Where there is no room, no move makes things better, and the balls stay as they are.
    const share = [most, most / 4, 0].find((each) => moveBy(each) < 0.9999 * before) ?? 0;
    result.isClear &&= depthOf(world, touches) === 0;
    if (share === 0) continue;
    result.share = Math.min(result.share, share);
    for (const [i, ball] of balls.entries()) if (!moved.has(ball)) moved.set(ball, places[i]);
  }
  return result;
}

/** The sum of the squared overlap depths, at the balls' current positions. */
const depthOf = (world: World, touches: Touch[]): number =>
  touches.reduce((sum, { ball, other, isBall }) => {
    const { gap } = touchOf(world, ball, other, isBall);
    return gap < (-OVERLAPPING * world.components.Radius.value[ball]) / 2 ? sum + gap * gap : sum;
  }, 0);

interface Group {
  balls: number[];
  touches: Touch[];
}

/** The balls that are linked to `seed` by a chain of near neighbours, and their contacts. */
function groupAround(world: World, seed: number, seen: Set<number>): Group {
  const { Position, Radius } = world.components;
  const [balls, touches] = [new Set([seed]), [] as Touch[]];
  for (const ball of balls) {
    seen.add(ball);
    const box = square(Position.x[ball], Position.y[ball], (1 + REACH) * Radius.value[ball]);
    const near = [wallsNear, ballsNear].flatMap((find) => {
      const { ids, count } = find(world, box);
      return [...new Set(ids.subarray(0, count))].sort((a, b) => rankOf(world, a) - rankOf(world, b));
    });
    const own: Touch[] = [];
    for (const other of near.filter((each) => !seen.has(each) && mayCollide(world, ball, each))) {
      const touch = touchOf(world, ball, other, ballsOf.has(world, other));
      if (touch.gap > REACH * (Radius.value[ball] + (touch.isBall ? Radius.value[other] : 0))) continue;
      own.push(touch);
      if (touch.isBall) balls.add(other);
    }
    touches.push(...own.filter((touch) => touch.isBall || !own.some((deeper) => isHiddenBy(world, touch, deeper))));
  }
  return { balls: [...balls], touches };
}

/** Whether the contact point lies in the wall of `deeper`, as at a seam. Such a contact would only push sideways. */
function isHiddenBy(world: World, { ball, nx, ny, gap }: Touch, deeper: Touch): boolean {
  if (deeper.gap >= gap || !wallsOf.has(world, deeper.other)) return false;
  const { Position, Radius } = world.components;
  const distance = gap + Radius.value[ball];
  const box = grow(wallRect(world, deeper.other), OVERLAPPING * Radius.value[ball]);
  return contains(box, Position.x[ball] - nx * distance, Position.y[ball] - ny * distance);
}

/** Tilts the normal between overlapping balls that are level, or a row wedged between two walls could never buckle. */
const TILT = 0.05;

function touchOf(world: World, ball: number, other: number, isBall: boolean): Touch {
  const { Position, Radius } = world.components;
  const [x, y, r] = [Position.x[ball], Position.y[ball], Radius.value[ball]];
  if (!isBall) {
    const way = wayOutOf(world, ball, other);
    return { ball, other, isBall, nx: way.x, ny: way.y, gap: way.distance - r, wallSpeed: 0 };
  }
  let [dx, dy] = [x - Position.x[other], y - Position.y[other]];
  const gap = length(dx, dy) - r - Radius.value[other];
  const up = gap < 0 ? upOf(world) : undefined;
  if (up && Math.abs(dx * up.x + dy * up.y) <= TILT * TILT * length(dx, dy)) {
    const lift = (world.serial.value[ball] > world.serial.value[other] ? TILT : -TILT) * (length(dx, dy) || 1);
    [dx, dy] = [dx + lift * up.x, dy + lift * up.y];
  }
  const size = length(dx, dy);
  return { ball, other, isBall, nx: dx / size || 0, ny: size ? dy / size : -1, gap, wallSpeed: 0 };
}

function upOf(world: World): Point | undefined {
  const { x, y } = gravityOf(world);
  return x || y ? { x: -x / length(x, y), y: -y / length(x, y) } : undefined;
}

/** Like `wayOut`, but a centre inside the obstacle works too: it leaves a wall by the nearest uncovered face. */
export function wayOutOf(world: World, ball: number, obstacle: number): Point & { distance: number } {
  const [x, y] = [world.components.Position.x[ball], world.components.Position.y[ball]];
  const way = wayOut(world, obstacle, x, y);
  if (!Number.isNaN(way.x)) return way;
  if (isRail(world, obstacle)) {
    const { x: fromX, y: fromY, x2, y2 } = capsuleAt(world, obstacle);
    const [up, size] = [upOf(world) ?? { x: 0, y: -1 }, length(x2 - fromX, y2 - fromY)];
    const across = size > 0 ? { x: (y2 - fromY) / size, y: (fromX - x2) / size } : up;
    const side = across.x * up.x + across.y * up.y < 0 ? -1 : 1;
    return { x: side * across.x, y: side * across.y, distance: way.distance };
  }
  const { left, top, right, bottom } = wallRect(world, obstacle);
  const faces = [
    { x: 0, y: -1, distance: top - y },
    { x: -1, y: 0, distance: left - x },
    { x: 1, y: 0, distance: x - right },
    { x: 0, y: 1, distance: y - bottom },
  ].sort((a, b) => b.distance - a.distance);
  const beyond = CLEARANCE * world.components.Radius.value[ball];
  const isOpen = (face: Point & { distance: number }): boolean =>
    !wallsOf(world).some(
      (wall) =>
        mayCollide(world, ball, wall) &&
        contains(wallRect(world, wall), x + face.x * (beyond - face.distance), y + face.y * (beyond - face.distance)),
    );
  return faces.find(isOpen) ?? faces[0];
}
