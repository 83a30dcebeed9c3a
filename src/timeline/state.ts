// Copies and restores a whole world, whatever its components. Restoring brings back the same entities under the same
// ids, and also bitecs's list of free ids, so that a replay hands out the same ids again.
import { addComponent, addEntity, removeComponent, removeEntity } from "bitecs";
import { isSame } from "../math/arrays.ts";
import { internalsOf } from "../sim/recycling.ts";
import { reserve } from "../sim/registry.ts";
import { createEmptyWorld, type World } from "../sim/world.ts";

export interface State {
  /** One array per component field, in the registry's order. Trailing defaults are cut off to save memory. */
  columns: Float64Array[];
  /** bitecs's bits for which entity has which component. */
  masks: Int32Array[];
  /** Every id handed out so far. The first `alive` are in use, and the last `keptBack` are removed but not yet free. */
  ids: Int32Array;
  alive: number;
  keptBack: number;
  resources: Pick<World, "settings" | "stats" | "input" | "nextSerial" | "loads">;
}

/** Arrays that have not changed since `previous` are shared with it, so most of a state costs no memory. */
export function capture(world: World, previous?: State): State {
  const { entityIndex, entityMasks } = internalsOf(world);
  const { settings, stats, input, nextSerial, loads } = world;
  const shared = (numbers: number[], old?: Int32Array): Int32Array => {
    const copy = new Int32Array(numbers);
    return old && isSame(copy, old) ? old : copy;
  };
  return {
    columns: world.registry.columns.map(({ values, initial }, i) => {
      const [used, old] = [withoutDefaults(values, initial, entityIndex.maxId), previous?.columns[i]];
      return old && isSame(used, old) ? old : used.slice();
    }),
    masks: entityMasks.map((mask, i) => shared(mask, previous?.masks[i])),
    ids: shared(entityIndex.dense.concat(world.removedIds), previous?.ids),
    alive: entityIndex.aliveCount,
    keptBack: world.removedIds.length,
    resources: structuredClone({ settings, stats, input, nextSerial, loads }),
  };
}

function withoutDefaults(values: Float64Array, initial: number, lastId: number): Float64Array {
  let last = lastId;
  while (last > 0 && values[last] === initial) last--;
  return values.subarray(0, last + 1);
}

/** The state may come from any world with the same plugins. */
export function restore(world: World, state: State): void {
  reserve(world.registry, state.ids.length);
  restoreEntities(world, state);
  restoreMembership(world, state);
  for (const [i, { values, initial }] of world.registry.columns.entries()) {
    values.set(state.columns[i]);
    values.fill(initial, state.columns[i].length, state.ids.length + 1);
  }
  Object.assign(world, structuredClone(state.resources));
}

function restoreEntities(world: World, { ids, alive, keptBack, columns: [serials] }: State): void {
  const index = internalsOf(world).entityIndex;
  const isMissing = new Uint8Array(world.registry.capacity);
  for (let i = 0; i < alive; i++) isMissing[ids[i]] = 1;
  for (const entity of index.dense.slice(0, index.aliveCount)) {
    if (isMissing[entity] && world.serial.value[entity] === (serials[entity] ?? 0)) isMissing[entity] = 0;
    else removeEntity(world, entity);
  }
  for (let i = 0; i < alive; i++) {
    if (!isMissing[ids[i]]) continue;
    // addEntity takes its id from this slot, so put the wanted id there.
    index.dense[index.aliveCount] = ids[i];
    addEntity(world);
  }
  index.dense.length = index.maxId = ids.length;
  for (let i = 0; i < ids.length; i++) {
    index.dense[i] = ids[i];
    index.sparse[ids[i]] = i;
  }
  world.removedIds = index.dense.splice(ids.length - keptBack);
}

/** Adds and removes components to match the state. Any that are not in `world.components` are left alone. */
function restoreMembership(world: World, { ids, alive, masks }: State): void {
  const { entityMasks, componentMap } = internalsOf(world);
  const declared = Object.values(world.components).flatMap((store) => componentMap.get(store) ?? []);
  for (const [generation, wanted] of masks.entries()) {
    const actual = entityMasks[generation] ?? [];
    for (let i = 0; i < alive; i++) {
      const entity = ids[i];
      const changed = wanted[entity] ^ actual[entity];
      if (changed === 0) continue;
      for (const { ref, generationId, bitflag } of declared) {
        if (generationId !== generation || !(changed & bitflag)) continue;
        (wanted[entity] & bitflag ? addComponent : removeComponent)(world, entity, ref);
      }
    }
  }
}

/** Another world with the same plugins, in this state. */
export function cloneWorld(world: World, state: State = capture(world)): World {
  const clone = createEmptyWorld(world.plugins, state.ids.length);
  clone.ownRule = world.ownRule;
  restore(clone, state);
  return clone;
}

/** The total bytes of these states' arrays, counting each shared array once. */
export function bytesOf(states: State[]): number {
  const arrays = new Set(
    states.flatMap(({ columns, masks, ids, resources }) => [...columns, ...masks, ids, resources.loads]),
  );
  return [...arrays].reduce((sum, { byteLength }) => sum + byteLength, 0);
}
