// The order of a bitecs query depends on its history, which a rewind does not reproduce. So systems query in table
// order: the order in which the entities were added.
import { observe, onAdd, onRemove, query } from "bitecs";
import type { QueryKeys } from "./registry.ts";
import type { OrderedQuery, World } from "./world.ts";

export const inTableOrder = ({ serial: { value } }: World, entities: Iterable<number>): number[] => {
  // Pushing the ids one by one makes V8 store them as small integers, which speeds up later loops over them.
  const sorted: number[] = [];
  for (const entity of entities) sorted.push(entity);
  return sorted.sort((a, b) => value[a] - value[b]);
};

/** The entities with all these components, in table order. The list is a copy, so a loop may add or remove some. */
export function queryInOrder(world: World, components: object[]): number[] {
  const key = keyOf(world, components);
  return key ? sortedMembers(world, tracked(world, key)).slice() : inTableOrder(world, query(world, components));
}

/** The query's cache key. Undefined if it has a term such as `Not(Brick)`, which is a new object each time. */
function keyOf({ registry: { names, keys } }: World, components: object[]): string | undefined {
  let known = keys;
  for (const store of components) {
    if (!names.has(store)) return undefined;
    if (!known.next.has(store))
      known.next.set(store, { key: [known.key, names.get(store)].filter(Boolean).join(), next: new Map() });
    known = known.next.get(store) as QueryKeys;
  }
  return known.key;
}

export interface Query {
  (world: World): readonly number[];
  count(world: World): number;
  has(world: World, entity: number): boolean;
  /** Restricts the query's list to these entities, dropping any that are removed. Pass undefined to list all again. */
  narrow(world: World, entities: number[] | undefined): void;
}

/** Numbers the defined queries. They run many times a tick, and a lookup by index is faster than one by name. */
const defined = { count: 0 };

/** Defines a query from component names. It returns the same array until its set of entities changes. */
export function defineQuery(...names: string[]): Query {
  const index = defined.count++;
  const orderedIn = (world: World): OrderedQuery => {
    world.definedQueries[index] ??= tracked(world, names.join());
    return world.definedQueries[index];
  };
  return Object.assign((world: World) => sortedMembers(world, orderedIn(world)), {
    count: (world: World) => orderedIn(world).members.size,
    has: (world: World, entity: number) => orderedIn(world).members.has(entity),
    narrow(world: World, entities: number[] | undefined) {
      orderedIn(world).narrowed = entities?.filter((entity) => orderedIn(world).members.has(entity));
    },
  });
}

function sortedMembers(world: World, ordered: OrderedQuery): number[] {
  if (ordered.narrowed) return ordered.narrowed;
  ordered.sorted ??= inTableOrder(world, ordered.members);
  return ordered.sorted;
}

const tracked = (world: World, key: string): OrderedQuery => world.queries.get(key) ?? track(world, key);

/** Starts keeping a query's members up to date. If the world lacks one of the components, nothing matches. */
function track(world: World, key: string): OrderedQuery {
  const components = key.split(",").map((name) => world.registry.stores[name] ?? {});
  const ordered: OrderedQuery = { members: new Set(query(world, components)), sorted: undefined, narrowed: undefined };
  observe(world, onAdd(...components), (entity: number) => {
    ordered.members.add(entity);
    ordered.sorted = undefined;
  });
  observe(world, onRemove(...components), (entity: number) => {
    ordered.members.delete(entity);
    ordered.sorted = undefined;
    ordered.narrowed &&= ordered.narrowed.filter((each) => each !== entity);
  });
  world.queries.set(key, ordered);
  return ordered;
}

export const ballsOf = defineQuery("Position", "Velocity", "Radius");
export const wallsOf = defineQuery("WallRect");
export const movingWallsOf = defineQuery("WallRect", "Velocity");
export const loweredWallsOf = defineQuery("WallRect", "Lowered");
export const shovedBallsOf = defineQuery("Radius", "ShovedFrom");
export const railsOf = defineQuery("Rail");
export const pocketsOf = defineQuery("Pocket");
export const zonesOf = defineQuery("Zone");
export const moversOf = defineQuery("Position", "Velocity");

/** Finds the entity with this serial number by binary search, so `entities` must be in table order. */
export function withSerial(world: World, entities: readonly number[], serial: number): number | undefined {
  let [low, high] = [0, entities.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (world.serial.value[entities[middle]] < serial) low = middle + 1;
    else high = middle;
  }
  return world.serial.value[entities[low]] === serial ? entities[low] : undefined;
}
