// The order of a bitecs query depends on its history, and a rewind does not repeat that. So systems ask in table order:
// the order in which the entities were added.
import { observe, onAdd, onRemove, query } from "bitecs";
import type { ComponentName } from "./components.ts";
import type { OrderedQuery, World } from "./world.ts";

export const inTableOrder = ({ serial: { value } }: World, entities: Iterable<number>): number[] => {
  // Pushed one by one, they are stored as small integers, which loops over them need not check.
  const sorted: number[] = [];
  for (const entity of entities) sorted.push(entity);
  return sorted.sort((a, b) => value[a] - value[b]);
};

/** The entities that have all these components, in table order. It is a copy, so a loop over it may add and remove. */
export const queryInOrder = (world: World, components: object[]): number[] =>
  inTableOrder(world, query(world, components));

export interface Query {
  (world: World): readonly number[];
  count(world: World): number;
}

/** Like `queryInOrder`, for a query that is asked every tick: it sorts again only after a change. */
export function defineQuery(...names: ComponentName[]): Query {
  const trackedIn = (world: World): OrderedQuery => world.queries.get(names) ?? track(world, names);
  const entitiesOf = (world: World): readonly number[] => {
    const tracked = trackedIn(world);
    tracked.sorted ??= inTableOrder(world, tracked.members);
    return tracked.sorted;
  };
  return Object.assign(entitiesOf, { count: (world: World) => trackedIn(world).members.size });
}

function track(world: World, names: ComponentName[]): OrderedQuery {
  const components = names.map((name) => world.components[name]);
  const tracked: OrderedQuery = { members: new Set(query(world, components)) };
  observe(world, onAdd(...components), (entity: number) => {
    tracked.members.add(entity);
    tracked.sorted = undefined;
  });
  observe(world, onRemove(...components), (entity: number) => {
    tracked.members.delete(entity);
    tracked.sorted = undefined;
  });
  world.queries.set(names, tracked);
  return tracked;
}

export const ballsOf = defineQuery("Position", "Velocity", "Radius");
export const wallsOf = defineQuery("WallRect");
export const movingWallsOf = defineQuery("WallRect", "Velocity");
export const railsOf = defineQuery("Rail");
export const pocketsOf = defineQuery("Pocket");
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
