// The walls and rails that a ball touches, or nearly does.
import { square } from "../math/rect.ts";
import { wallsNear } from "./grid/walls.ts";
import { mayCollide } from "./mayCollide.ts";
import { rankOf, velocityAt, wayOut } from "./obstacles.ts";
import type { World } from "./world.ts";

/** A ball, and a ball, wall or rail that is at or near its surface. */
export interface Touch {
  ball: number;
  other: number;
  isBall: boolean;
  /** The contact normal: a unit vector that points toward the ball. */
  nx: number;
  ny: number;
  gap: number;
  /** The speed of an obstacle's surface along the normal, toward the ball. */
  wallSpeed: number;
}

/** A gap below this fraction of a radius is rounding error, and counts as touching. */
export const TOUCHING = 1e-9;

/** An overlap deeper than this fraction of a radius is real, and not rounding error. */
export const OVERLAPPING = 1e-6;

/**
 * The surfaces within `margin` of a ball at (x, y) at this time of the tick, nearest first. A surface that lies behind
 * a nearer one, as at a seam, is left out, because it would act as a false bump. If the ball overlaps an obstacle, it
 * is added to `overlapping`. The walls must already be in the broad phase's grid.
 */
export function surfacesNear(
  world: World,
  ball: number,
  x: number,
  y: number,
  margin: number,
  time = 0,
  overlapping?: Set<number>,
): Touch[] {
  const r = world.components.Radius.value[ball];
  const { ids, count } = wallsNear(world, square(x, y, r + margin));
  const near: Touch[] = [];
  for (let i = 0; i < count; i++) {
    const other = ids[i];
    const { x: nx, y: ny, distance } = wayOut(world, other, x, y, time);
    if (distance - r > margin || !mayCollide(world, ball, other)) continue;
    if (!(distance - r > -OVERLAPPING * r)) overlapping?.add(ball);
    if (!(distance > 0 && nx * nx + ny * ny > 0)) continue;
    const its = velocityAt(world, other, x, y, time);
    near.push({ ball, other, isBall: false, nx, ny, gap: distance - r, wallSpeed: nx * its.x + ny * its.y });
  }
  if (near.length < 2) return near;
  near.sort((a, b) => a.gap - b.gap || rankOf(world, a.other) - rankOf(world, b.other));
  const isBehind = (far: Touch, { nx, ny, gap, wallSpeed }: Touch): boolean =>
    far.wallSpeed <= wallSpeed && (far.gap + r) * (far.nx * nx + far.ny * ny) >= gap + r - TOUCHING * r;
  return near.filter((touch, i) => !near.slice(0, i).some((nearer) => isBehind(touch, nearer)));
}
