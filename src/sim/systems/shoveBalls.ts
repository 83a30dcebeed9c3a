import { addComponent } from "bitecs";
import { grow, height, intersects, longSide, type Rect, SIDES, width } from "../../math/rect.ts";
import { wallRect } from "../bodies.ts";
import { betweenTicks } from "../grid/broadPhase.ts";
import { gravityOf } from "../measures.ts";
import { obstacleBox, obstaclesOf } from "../obstacles.ts";
import { tracePush } from "../push.ts";
import { wallsOf, zonesOf } from "../queries.ts";
import type { World } from "../world.ts";
import { shoveByRails } from "./shoveByRails.ts";

/** When a plugin or any other code has written to a wall's WallRect, the wall pushes the balls in its way ahead. */
export function shoveBalls(world: World): void {
  const { WallRect, PlacedRect } = world.components;
  for (const wall of wallsOf(world)) {
    const isMoved =
      WallRect.left[wall] !== PlacedRect.left[wall] ||
      WallRect.top[wall] !== PlacedRect.top[wall] ||
      WallRect.right[wall] !== PlacedRect.right[wall] ||
      WallRect.bottom[wall] !== PlacedRect.bottom[wall];
    if (!isMoved) continue;
    const [left, top, right, bottom] = SIDES.map((side) => PlacedRect[side][wall]);
    const from = { left, top, right, bottom };
    shove(world, wall, from);
    noteMove(world, wall, from);
  }
  shoveByRails(world);
}

/** For walls that an `after` system has moved. It is too late to report a zone crossing, so that is left to the next tick. */
export function shoveAtEndOfTick(world: World): void {
  const { shovedFrom } = world.tick;
  const { ShovedFrom } = world.components;
  if (shovedFrom.size > 0) shovedFrom.clear();
  shoveBalls(world);
  if (zonesOf.count(world) === 0) return;
  for (const [ball, { x, y }] of shovedFrom) {
    addComponent(world, ball, ShovedFrom);
    [ShovedFrom.x[ball], ShovedFrom.y[ball]] = [x, y];
  }
}

/** Records a short move, so that it is drawn smoothly. A downward one is also simulated smoothly: see `lowerAgain`. */
function noteMove(world: World, wall: number, from: Rect): void {
  const to = wallRect(world, wall);
  if (!SIDES.every((side) => Math.abs(to[side] - from[side]) <= longSide(to))) return;
  if (!world.tick.movedFrom.has(wall)) world.tick.movedFrom.set(wall, from);
  const { Lowered } = world.components;
  const pull = gravityOf(world);
  const { axis, low, high } = AXES[Math.abs(pull.x) > Math.abs(pull.y) ? 0 : 1];
  const drop = to[low] - from[low];
  const isSameSize = Math.abs(to[high] - from[high] - drop) <= 1e-6 * Math.abs(drop);
  if (drop * pull[axis] <= 0 || !isSameSize) return;
  addComponent(world, wall, Lowered);
  Lowered[axis][wall] += drop;
}

const AXES = [
  { axis: "x", low: "left", high: "right" },
  { axis: "y", low: "top", high: "bottom" },
] as const;

/** Slides the wall from an old place to its present one, an axis at a time. It stops short if balls jam it. */
export function shove(world: World, wall: number, from: Rect): void {
  const { Position, WallRect, PlacedRect } = world.components;
  const to = wallRect(world, wall);
  const rect = { ...from };
  for (const { axis, low, high } of from.left < Infinity ? AXES : []) {
    let share = 1;
    for (const distance of [Math.min(to[low] - rect[low], 0), Math.max(to[high] - rect[high], 0)]) {
      // A move longer than the wall jumps over the balls in between, unless the wall is a partition that holds them in.
      if (distance === 0 || (Math.abs(distance) > longSide(rect) && !isPartition(world, wall, rect, axis))) continue;
      const by = { x: 0, y: 0, [axis]: distance };
      const { reached, limit } = betweenTicks(world, () =>
        tracePush(world, { wall, from: rect, by, swell: 1, headOn: 0 }),
      );
      share = Math.min(share, limit);
      for (const [ball, start] of reached) {
        if (!world.tick.shovedFrom.has(ball))
          world.tick.shovedFrom.set(ball, { x: Position.x[ball], y: Position.y[ball] });
        Position[axis][ball] += Math.max(share - start, 0) * distance;
      }
    }
    for (const side of [low, high]) {
      WallRect[side][wall] = rect[side] = share < 1 ? rect[side] + (to[side] - rect[side]) * share : to[side];
    }
  }
  for (const side of SIDES) PlacedRect[side][wall] = WallRect[side][wall];
}

/** Whether the wall, moving along this axis, divides a space: another obstacle lies at or near each of its ends. */
export function isPartition(world: World, wall: number, rect: Rect, axis: "x" | "y"): boolean {
  const { left, top, right, bottom } = rect;
  const ends = axis === "x" ? [{ bottom: top }, { top: bottom }] : [{ right: left }, { left: right }];
  const gap = (axis === "x" ? height(rect) : width(rect)) / 20;
  const others = obstaclesOf(world).flatMap((other) => (other === wall ? [] : obstacleBox(world, other)));
  return ends.every((end) => others.some((other) => intersects(other, grow({ ...rect, ...end }, gap))));
}
