// bitecs records an entity's components twice: in bit masks, and in a Set for each entity. For 100,000 balls those Sets
// take 40 MB, so this file replaces them with objects that read the bit masks.
import type { internalsOf } from "./recycling.ts";

type Internals = ReturnType<typeof internalsOf>;
type OnRemoved = (entity: number, component: object) => void;

/** The part of Set's interface that bitecs uses. */
class ComponentsOf {
  internals: Internals;
  entity: number;
  onRemoved: OnRemoved;

  constructor(internals: Internals, entity: number, onRemoved: OnRemoved) {
    this.internals = internals;
    this.entity = entity;
    this.onRemoved = onRemoved;
  }

  /** Nothing to do: bitecs has already set the bit. */
  add(): void {}

  delete(component: object): void {
    this.onRemoved(this.entity, component);
  }

  *[Symbol.iterator](): Generator<object> {
    const { componentMap, entityMasks } = this.internals;
    for (const { ref, generationId, bitflag } of componentMap.values())
      if (entityMasks[generationId][this.entity] & bitflag) yield ref;
  }
}

/** Replaces bitecs's Sets. `onRemoved` is called for each component that is removed from an entity. */
export function dropComponentSets(internals: Internals, onRemoved: OnRemoved): void {
  Object.assign(internals, {
    entityComponents: {
      get: (entity: number) => new ComponentsOf(internals, entity, onRemoved),
      keys: () => internals.entityIndex.dense.slice(0, internals.entityIndex.aliveCount),
      set() {},
      delete() {},
    },
  });
}
