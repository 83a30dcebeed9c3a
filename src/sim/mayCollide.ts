import type { World } from "./world.ts";

export const shareLayer = ({ components: { Layers } }: World, a: number, b: number): boolean =>
  (Layers.value[a] & Layers.value[b]) !== 0;

/**
 * Whether a ball can meet this other ball, wall, rail or pocket at all, wherever the two are. Both sets of rules, resting
 * contacts and pushing walls all ask here. A ball that has been sunk stays in the grid until the tick ends.
 */
export function mayCollide(world: World, ball: number, other: number): boolean {
  const { sunk } = world.tick;
  return ball !== other && shareLayer(world, ball, other) && (sunk.size === 0 || !(sunk.has(ball) || sunk.has(other)));
}
