// bitecs notes twice which components an entity has: as bits, and in a Set for each entity. For 100,000 balls those Sets
// take 40 MB. So this stands in for them, and answers from the bits.
import type { internalsOf } from "./recycling.ts";

type Internals = ReturnType<typeof internalsOf>;
type OnRemoved = (entity: number, component: object) => void;

/** As much of a Set as bitecs uses. */
class ComponentsOf {
  internals: Internals;
  entity: number;
  onRemoved: OnRemoved;

  constructor(internals: Internals, entity: number, onRemoved: OnRemoved) {
    this.internals = internals;
    this.entity = entity;
    this.onRemoved = onRemoved;
  }

  /** The bit has been set already. */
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

/** `onRemoved` is told of each component that is taken off an entity. */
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
