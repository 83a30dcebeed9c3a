import { HELD_X, HELD_Y } from "./tick.ts";
import type { World } from "./world.ts";

/** How fast a ball really moves: its velocity, unless it is held. */
export const motionX = ({ tick, components }: World, ball: number): number =>
  tick.held[ball] & HELD_X ? 0 : components.Velocity.x[ball];

export const motionY = ({ tick, components }: World, ball: number): number =>
  tick.held[ball] & HELD_Y ? 0 : components.Velocity.y[ball];
