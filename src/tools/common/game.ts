// What games and tools do alike.
import { query } from "bitecs";
import type { World } from "../../sim/world.ts";

export const OPENS_IN_EDITOR = {
  commands: { edit: { label: "Open in the editor" } },
  panel: `<button data-before="undo-row-end" type="button" data-command="edit"></button>`,
};

/** The entities that have a component, which the world need not know. */
export function entitiesWith(world: World, name: string): ArrayLike<number> & Iterable<number> {
  const store = world.registry.stores[name];
  return store ? query(world, [store]) : [];
}
