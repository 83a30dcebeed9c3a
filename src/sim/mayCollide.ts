import type { World } from "./world.ts";

export const shareLayer = ({ components: { Layers } }: World, a: number, b: number): boolean =>
  (Layers.value[a] & Layers.value[b]) !== 0;

/**
 * Whether a ball is allowed to collide with this ball, wall, rail or pocket, regardless of position. Both sets of
 * rules, resting contacts and pushing walls all use it. Sunk balls need the check, as they stay in the grid all tick.
 */
export function mayCollide(world: World, ball: number, other: number): boolean {
  const { sunk } = world.tick;
  return ball !== other && shareLayer(world, ball, other) && (sunk.size === 0 || !(sunk.has(ball) || sunk.has(other)));
}
