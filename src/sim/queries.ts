// The order of a bitecs query depends on its history, and a rewind does not repeat that. So systems ask in table order:
// the order in which the entities were added.
import { observe, onAdd, onRemove, query } from "bitecs";
import type { QueryKeys } from "./registry.ts";
import type { OrderedQuery, World } from "./world.ts";

export const inTableOrder = ({ serial: { value } }: World, entities: Iterable<number>): number[] => {
  // Pushed one by one, they are stored as small integers, which loops over them need not check.
  const sorted: number[] = [];
  for (const entity of entities) sorted.push(entity);
  return sorted.sort((a, b) => value[a] - value[b]);
};

/** The entities that have all these components, in table order. It is a copy, so a loop over it may add and remove. */
export function queryInOrder(world: World, components: object[]): number[] {
  const key = keyOf(world, components);
  return key ? sortedMembers(world, tracked(world, key)).slice() : inTableOrder(world, query(world, components));
}

/** The components' names. Nothing, if one is a term such as `Not(Brick)`, which is a new object each time. */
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
  /** Makes the query list only these entities, for as long as they last. Without any, it lists all again. */
  narrow(world: World, entities: number[] | undefined): void;
}

/** Systems ask for these many times a tick, so each has a number, by which a world finds it faster than by its name. */
const defined = { count: 0 };

/** A query by name, which gives the very same list for as long as its entities stay the same. */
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

/** A world that does not know one of the components has no such entities. */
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
export const railsOf = defineQuery("Rail");
export const pocketsOf = defineQuery("Pocket");
export const zonesOf = defineQuery("Zone");
export const moversOf = defineQuery("Position", "Velocity");

/** The one of these entities, given in table order, that has this serial number. */
export function withSerial(world: World, entities: readonly number[], serial: number): number | undefined {
  let [low, high] = [0, entities.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (world.serial.value[entities[middle]] < serial) low = middle + 1;
    else high = middle;
  }
  return world.serial.value[entities[low]] === serial ? entities[low] : undefined;
}
