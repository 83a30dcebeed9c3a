import type { Side } from "../math/impact.ts";
import { contains, type Point } from "../math/rect.ts";
import { wallRect } from "./entities.ts";
import type { Found } from "./grid/found.ts";
import type { World } from "./world.ts";

/** Whether one of the walls `near` carries on from this point toward that side. Then the point is in a seam. */
export function isCovered(world: World, { x, y }: Point, { sideX, sideY }: Side, near: Found): boolean {
  for (let i = 0; i < near.count; i++) {
    const wall = wallRect(world, near.ids[i], world.tick.obstacle);
    const coversX = sideX !== 0 && (sideX < 0 ? wall.left < x : wall.right > x);
    const coversY = sideY !== 0 && (sideY < 0 ? wall.top < y : wall.bottom > y);
    if ((coversX || coversY) && contains(wall, x, y)) return true;
  }
  return false;
}
