import type { Side } from "../math/impact.ts";
import { contains, emptyRect, type Point } from "../math/rect.ts";
import { wallRect } from "./bodies.ts";
import type { Found } from "./grid/results.ts";
import { shareLayer } from "./mayCollide.ts";
import { isRail } from "./obstacles.ts";
import type { World } from "./world.ts";

const wall = emptyRect();

/**
 * Whether a point on a wall's outline is in a seam: one of the walls in `near` contains the point and extends past it
 * toward the given side. Rails, moving walls and walls that share no layer with the ball do not count.
 */
export function isCovered(world: World, ball: number, { x, y }: Point, { sideX, sideY }: Side, near: Found): boolean {
  for (let i = 0; i < near.count; i++) {
    if (isRail(world, near.ids[i]) || world.tick.motions.has(near.ids[i]) || !shareLayer(world, ball, near.ids[i]))
      continue;
    wallRect(world, near.ids[i], wall);
    const coversX = sideX !== 0 && (sideX < 0 ? wall.left < x : wall.right > x);
    const coversY = sideY !== 0 && (sideY < 0 ? wall.top < y : wall.bottom > y);
    if ((coversX || coversY) && contains(wall, x, y)) return true;
  }
  return false;
}
