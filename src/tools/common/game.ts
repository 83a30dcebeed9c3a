// Helpers that games and tools share.
import { query } from "bitecs";
import type { World } from "../../sim/world.ts";

export const OPENS_IN_EDITOR = {
  commands: { edit: { label: "Open in the editor" } },
  panel: `<button data-before="undo-row-end" type="button" data-command="edit"></button>`,
};

/** The entities that have the component of this name, or none if no plugin of the world declares it. */
export function entitiesWith(world: World, name: string): ArrayLike<number> & Iterable<number> {
  const store = world.registry.stores[name];
  return store ? query(world, [store]) : [];
}
