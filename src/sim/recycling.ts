// bitecs reuses a removed entity's id for the very next entity, while the last tick's events or a component may still
// hold that id. So removed ids are withheld until the next tick begins, and components' references to them are cleared.
import { $internal, type InternalWorld } from "bitecs";
import type { Registry } from "./registry.ts";

interface World {
  registry: Registry;
  removedIds: number[];
}

export const internalsOf = (world: World): InternalWorld[typeof $internal] =>
  (world as unknown as InternalWorld)[$internal];

/** bitecs has no hook that runs after a removal, so this intercepts a removal's last step: lowering `aliveCount`. */
export function keepBackRemovedIds(world: World): void {
  const index = internalsOf(world).entityIndex;
  const references = world.registry.columns.filter(({ isReference }) => isReference);
  let alive = index.aliveCount;
  Object.defineProperty(index, "aliveCount", {
    get: () => alive,
    set(count: number) {
      const isRemoval = count < alive;
      alive = count;
      if (!isRemoval) return;
      // In `dense` the free ids follow the living ones, and the id that was just removed is the first free one.
      const removed = index.dense[count];
      index.dense[count] = index.dense[index.dense.length - 1];
      index.dense.pop();
      world.removedIds.push(removed);
      for (const { values } of references) {
        for (let at = values.indexOf(removed); at >= 0; at = values.indexOf(removed, at)) values[at] = 0;
      }
    },
  });
}

export function freeRemovedIds(world: World): void {
  if (world.removedIds.length === 0) return;
  const { dense } = internalsOf(world).entityIndex;
  for (const id of world.removedIds) dense.push(id);
  world.removedIds = [];
}
