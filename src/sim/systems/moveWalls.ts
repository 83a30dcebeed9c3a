import { SIDES } from "../../math/rect.ts";
import { placeRail } from "../bodies.ts";
import { capsuleAfter, obstacleBox } from "../obstacles.ts";
import type { World } from "../world.ts";

/** Moves each wall and rail to its end-of-tick position. During the tick, positions are computed on demand. */
export function moveWalls(world: World): void {
  const { WallRect, PlacedRect } = world.components;
  world.tick.hasIndexedWalls = false;
  if (world.tick.motions.size === 0) return;
  for (const [wall, motion] of world.tick.motions) {
    if (motion.from) {
      placeRail(world, wall, capsuleAfter(motion, 1));
      continue;
    }
    const rect = obstacleBox(world, wall, 1);
    for (const side of SIDES) WallRect[side][wall] = PlacedRect[side][wall] = rect[side];
  }
}
