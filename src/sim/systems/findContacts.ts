import { createGrids } from "../grid/grids.ts";
import { rulesOf } from "../rules.ts";
import { createTick, isDue } from "../tick.ts";
import type { World } from "../world.ts";

/** Sets the tick's clocks to 0, and asks the rules for its first happening. It changes no component. */
export function findContacts(world: World): void {
  const { capacity } = world.registry;
  if (world.tick.clock.length < capacity) {
    world.tick = createTick(capacity);
    world.grids = createGrids(capacity);
  }
  const { tick, grids } = world;
  tick.clock.fill(0);
  tick.held.fill(0);
  tick.startX.set(world.components.Position.x);
  tick.startY.set(world.components.Position.y);
  // A tick that was given up half way may have left marks.
  grids.marks.fill(0);
  grids.results.checks = 0;
  tick.agenda = rulesOf(world).agenda(world);
  tick.isTaken = true;
  isDue(world, "breather");
}
