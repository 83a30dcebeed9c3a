// Scratch arrays, indexed by entity id, for working out the resting contacts. Allocating them anew would take a third
// of a small table's tick, so each world keeps a set.
import type { World } from "../world.ts";

const NAMES = [
  "leaning",
  "isSoft",
  "isBall",
  "pileSets",
  "roots",
  "sizes",
  "firsts",
  "islandSets",
  "isResting",
  "places",
  "fates",
] as const;

export type Scratch = Record<(typeof NAMES)[number], Int32Array>;

const kept = new WeakMap<World, { all: Int32Array; scratch: Scratch }>();

/** Returns the world's scratch arrays, zeroed. Call it once a tick. */
export function cleanScratch(world: World): Scratch {
  const { capacity } = world.registry;
  const old = kept.get(world);
  if (old?.all.length === NAMES.length * capacity) {
    old.all.fill(0);
    return old.scratch;
  }
  const all = new Int32Array(NAMES.length * capacity);
  const parts = NAMES.map((name, i) => [name, all.subarray(i * capacity, (i + 1) * capacity)]);
  kept.set(world, { all, scratch: Object.fromEntries(parts) });
  return cleanScratch(world);
}
