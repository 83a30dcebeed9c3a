import { length } from "../../math/rect.ts";
import { gravityOf } from "../measures.ts";
import { createTick } from "../tick.ts";
import type { World } from "../world.ts";

/** Clears what is left of the last tick, which may have been given up half way. It changes no component. */
export function beginTick(world: World): void {
  const { capacity } = world.registry;
  if (world.tick.clock.length < capacity) {
    world.tick = createTick(capacity);
    world.grids.marks = new Int32Array(capacity);
  }
  const { tick, grids } = world;
  const { Position } = world.components;
  const pull = gravityOf(world);
  tick.clock.fill(0);
  tick.held.fill(0);
  tick.startX.set(Position.x);
  tick.startY.set(Position.y);
  tick.gravity = length(pull.x, pull.y);
  if (tick.movesUntil.size > 0) tick.movesUntil.clear();
  if (tick.surplus.size > 0) tick.surplus.clear();
  grids.marks.fill(0);
}
