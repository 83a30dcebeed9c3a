import type { World } from "./world.ts";

/**
 * Whether a ball can meet this other ball, wall, rail or pocket at all, wherever the two are. Both sets of rules, resting
 * contacts and pushing walls all ask here. A ball that has been sunk stays in the grid until the tick ends.
 */
export const mayCollide = ({ tick: { sunk } }: World, ball: number, other: number): boolean =>
  ball !== other && (sunk.size === 0 || !(sunk.has(ball) || sunk.has(other)));
