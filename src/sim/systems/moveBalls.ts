import { type Flight, HELD_X, HELD_Y, isDue, take } from "../tick.ts";
import type { World } from "../world.ts";

/**
 * Movement: position += velocity × time. No collision system changes a position.
 * Under lab rules everything flies for one whole tick. Under exact rules a ball also stops at each of its contacts.
 */
export function moveBalls(world: World): void {
  while (isDue(world, "flight")) fly(world, take<Flight>(world));
}

function fly(world: World, { entities, until }: Flight): void {
  const { x, y } = world.components.Position;
  const { x: vx, y: vy } = world.components.Velocity;
  const { clock, held } = world.tick;
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    const time = until - clock[entity];
    const heldAxes = held[entity];
    if (!(heldAxes & HELD_X)) x[entity] += vx[entity] * time;
    if (!(heldAxes & HELD_Y)) y[entity] += vy[entity] * time;
    clock[entity] = until;
  }
}
