import { addComponent, addEntity, createWorld, hasComponent, observe, onAdd, onRemove } from "bitecs";
import { type Components, createComponents, NO_COLOR, resize, type Store, store } from "./components.ts";
import { createEvents, type Events } from "./events.ts";
import type { Settings, Stats } from "./settings.ts";
import { createTick, type Tick } from "./tick.ts";

/** A bitecs world. Each has its own stores, so any number can exist at once. */
export interface World {
  components: Components;
  settings: Settings;
  stats: Stats;
  /** What happened during the last tick. */
  events: Events;
  /** Working space of the systems. Nothing in it carries over to the next tick. */
  tick: Tick;
  cloth: number;
  /** Rises with each entity added. Ties are settled by it, because ids are recycled and query order varies. */
  order: Store<"value">;
  added: number;
  rosters: Record<Kind, Roster>;
}

export type Kind = "ball" | "wall" | "pocket";
export type System = (world: World) => void;

/** The entities of one kind, in table order. */
interface Roster {
  entities: number[];
  removed: Set<number>;
}

export function createEmptyWorld(settings: Settings, stats: Stats): World {
  const roster = (): Roster => ({ entities: [], removed: new Set() });
  const world = createWorld<World>({
    components: createComponents(),
    settings,
    stats,
    events: createEvents(),
    tick: createTick(),
    cloth: 0,
    order: store("value"),
    added: 0,
    rosters: { ball: roster(), wall: roster(), pocket: roster() },
  });
  const { Position, Velocity, Radius, WallRect, Pocket, Drag } = world.components;
  world.cloth = addEntity(world);
  addComponent(world, world.cloth, Drag);
  keepRoster(world, "ball", [Position, Velocity, Radius]);
  keepRoster(world, "wall", [WallRect]);
  keepRoster(world, "pocket", [Pocket]);
  return world;
}

/** Observers, so that entities which a user adds or removes with bitecs itself count too. */
function keepRoster(world: World, kind: Kind, components: object[]): void {
  const { Mass, Color, SpeedFactor } = world.components;
  observe(world, onRemove(...components), (entity) => world.rosters[kind].removed.add(entity));
  observe(world, onAdd(...components), (entity) => {
    if (entity >= world.order.value.length) resize([...Object.values(world.components), world.order], 2 * entity);
    entitiesOf(world, kind);
    world.rosters[kind].entities.push(entity);
    world.order.value[entity] = world.added++;
    // A recycled id keeps its old values.
    if (!hasComponent(world, entity, Mass)) Mass.value[entity] = 0;
    if (!hasComponent(world, entity, Color)) Color.value[entity] = NO_COLOR;
    if (!hasComponent(world, entity, SpeedFactor)) SpeedFactor.value[entity] = 1;
  });
}

export function entitiesOf(world: World, kind: Kind): readonly number[] {
  const roster = world.rosters[kind];
  if (roster.removed.size > 0) dropRemoved(roster);
  return roster.entities;
}

function dropRemoved(roster: Roster): void {
  roster.entities = roster.entities.filter((entity) => !roster.removed.has(entity));
  roster.removed.clear();
}

export const ballsOf = (world: World): readonly number[] => entitiesOf(world, "ball");
export const wallsOf = (world: World): readonly number[] => entitiesOf(world, "wall");
export const pocketsOf = (world: World): readonly number[] => entitiesOf(world, "pocket");
export const dragOf = (world: World): number => world.components.Drag.value[world.cloth];
