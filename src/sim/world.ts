import { addComponent, addEntity, createWorld, Not, observe, onAdd, registerComponents } from "bitecs";
import { CARRIED, COMPONENTS, type Components, IMPLIED } from "./components.ts";
import { createEventBuffer, type EventBuffer } from "./eventBuffer.ts";
import { createGrids, type Grids } from "./grid/grids.ts";
import { FIELDS } from "./kinds.ts";
import type { LabRule } from "./lab/rule.ts";
import { dropComponentSets } from "./membership.ts";
import { internalsOf, keepBackRemovedIds } from "./recycling.ts";
import {
  createRegistry,
  type Declarations,
  declare,
  type Registry,
  reserve,
  type Store,
  type Stores,
  writeDefaults,
} from "./registry.ts";
import { DEFAULT_MAX_SPEED, type Settings, type Stats } from "./settings.ts";
import { createTick, type Tick } from "./tick.ts";

type None = Record<never, never>;

/** What the player does during one tick, as plain JSON. */
export type Input = Readonly<Record<string, unknown>>;

/** A bitecs world. `D` declares its plugins' components. Worlds share no stores, so many can exist at once. */
export interface World<D = None> {
  components: Components & Stores<D>;
  /** The entity that holds what applies to the whole table, such as Drag or a score. */
  table: number;
  input: Input;
  settings: Settings;
  stats: Stats;
  /** Each entity's serial number, which gives table order. Unlike an id, a serial number is never recycled. */
  serial: Store;
  nextSerial: number;
  /** The ids of the entities that have been removed since the last tick began. See recycling.ts. */
  removedIds: number[];
  /** The impulses at each resting contact in the last tick, to warm-start the solver. See rest/loads.ts. */
  loads: Float64Array;

  // Nothing below is rewound.
  /** A student's own `collides` and `reflect`, which replace those in lab/rule.ts. */
  ownRule?: LabRule;
  /** Called now and then during a slow tick under the lab's rules. It may throw to abandon the tick. */
  whileSlow?: () => void;
  /** Called when a plugin makes a mistake that does not stop the game. */
  onWarning?: (text: string) => void;
  plugins: Plugin[];
  registry: Registry;
  events: EventBuffer;
  tick: Tick;
  grids: Grids;
  queries: Map<string, OrderedQuery>;
  definedQueries: OrderedQuery[];
}

export interface OrderedQuery {
  members: Set<number>;
  /** A cache of the members in table order, cleared when they change. */
  sorted?: number[];
  /** The members that are awake, set only while a tick skips sleeping balls. See rest/sleepers.ts. */
  narrowed?: number[];
}

export type System<D = None> = (world: World<D>) => void;

/** Calls a system. The page passes its own runner, to time each system. */
export type Runner = <A, B, Result>(system: (a: A, b: B) => Result, a: A, b?: B) => Result;

export const callSystem: Runner = (system, a, b) => system(a, b as never);

export interface Plugin<D = None> {
  name: string;
  components?: D;
  /** The names of the plugin's components that are rewound, but left out of table files. */
  unsaved?: string[];
  /** Systems that run once a tick: before the collision systems, and after movement. */
  before?: System<D>[];
  after?: System<D>[];
}

/** Erases a plugin's component types, so that plugins with different components fit in one list. */
export const untyped = <D>(plugin: Plugin<D>): Plugin => plugin as unknown as Plugin;

/** A world with nothing on it but the table's own entity, and with room for about `expected` more. */
export function createEmptyWorld(plugins: Plugin[], expected = 0): World {
  const registry = createRegistry(32 + expected + (expected >> 4));
  declare(registry, { Serial: { value: 0 }, ...COMPONENTS, ...IMPLIED, ...CARRIED }, "carom");
  for (const { name, components = {} } of plugins) declare(registry, components as Declarations, name);
  const { Serial, ...components } = registry.stores;

  const world = createWorld<World>({
    components: components as Components,
    table: 0,
    input: {},
    settings: { rules: "exact", tickMs: 1000 / 60, maxSpeed: DEFAULT_MAX_SPEED },
    stats: { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0 },
    serial: Serial,
    nextSerial: 0,
    removedIds: [],
    loads: new Float64Array(0),
    ownRule: undefined,
    whileSlow: undefined,
    onWarning: undefined,
    plugins,
    registry,
    events: createEventBuffer(),
    tick: createTick(),
    grids: createGrids(),
    queries: new Map(),
    definedQueries: [],
  });
  registerComponents(world, Object.values(components));
  keepBackRemovedIds(world);

  // No entity has this dummy component, so the observer fires for every new entity, even one that a plugin adds.
  observe(world, onAdd(Not({})), (entity: number) => {
    reserve(registry, entity);
    writeDefaults(registry.columns, entity);
    Serial.value[entity] = world.nextSerial++;
  });
  // Removing a component resets its fields to their defaults, as saving and loading would.
  dropComponentSets(internalsOf(world), (entity, store) => {
    for (const column of registry.columns)
      if (column.store === store) column.store[column.field][entity] = column.initial;
  });

  world.table = addEntity(world);
  for (const { component, name, default: value } of FIELDS.table) {
    addComponent(world, world.table, registry.stores[component]);
    registry.stores[component][name][world.table] = value;
  }
  return world;
}
