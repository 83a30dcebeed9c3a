import { indexWalls } from "./broadPhase.ts";
import { createTick } from "./tick.ts";
import { openWindow, windowLength } from "./window.ts";
import { ballsOf, type World } from "./world.ts";

/** Clears the systems' working space, and sorts the balls and walls into their grids. */
export function beginTick(world: World): void {
  const capacity = world.order.value.length;
  if (world.tick.clock.length < capacity) world.tick = createTick(capacity);
  const { tick, events } = world;
  events.count = events.energyLostToDrag = tick.found.checks = 0;
  tick.clock.fill(0);
  tick.spent.fill(0);
  tick.motionX.set(world.components.Velocity.x);
  tick.motionY.set(world.components.Velocity.y);
  if (tick.sunk.size > 0) tick.sunk.clear();
  tick.lastFace.fill(0);
  tick.balls = ballsOf(world);
  tick.over = false;
  tick.windowLength = windowLength(world);
  openWindow(world, -1);
  indexWalls(world);
}
