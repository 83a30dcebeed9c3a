// "carom": the simulation, with no page. The types here show what docs/library.md describes, and no more.
import { drawFrom } from "./math/random.ts";
import type { Pocket, Zone } from "./sim/bodies.ts";
import type { Components } from "./sim/components.ts";
import type { Crossing } from "./sim/eventBuffer.ts";
import { type Bounce, bouncesOf as bouncesIn } from "./sim/events.ts";
import { queryInOrder as queryIn } from "./sim/queries.ts";
import type { Stores } from "./sim/registry.ts";
import { crossingsOf as crossingsIn, type Touching, touchesOf as touchesIn } from "./sim/sensors.ts";
import type { Stats } from "./sim/settings.ts";
import { step as stepWorld } from "./sim/step.ts";
import type { Input, World as WholeWorld } from "./sim/world.ts";
import { createWorldFor } from "./simulation.ts";
import { addBody } from "./table/load.ts";
import type { BallInput, RailInput, Table, TableInput, WallInput } from "./table/schema.ts";
import { snapshot as snapshotOf } from "./table/snapshot.ts";
import { cloneWorld } from "./timeline/state.ts";

export { parseTable } from "./builtIn.ts";
export { atan2, cos, sin } from "./math/trig.ts";
export { TableError } from "./table/error.ts";
export type { Components, Table, TableInput };

type None = Record<never, never>;

/** A bitecs world, with the components `D` of its plugins. */
export interface World<D = None> {
  components: Components & Stores<D>;
  /** The entity that holds what applies to the whole table, such as Gravity or a score. */
  table: number;
  input: Input;
  stats: Stats;
}

export interface Plugin<D = None> {
  name: string;
  components?: D;
  /** Those of its components that are rewound, but left out of table files. */
  unsaved?: string[];
  /** Systems that run once a tick: before the collision systems, and after movement. */
  before?: ((world: World<D>) => void)[];
  after?: ((world: World<D>) => void)[];
}

/** The components of several plugins together. */
export type Merged<All> = All extends readonly [infer First, ...infer Rest]
  ? First & Merged<Rest>
  : All extends readonly (infer Each)[]
    ? [Each] extends [never]
      ? unknown
      : Each
    : never;

const whole = (world: World): WholeWorld => world as WholeWorld;

/** A bitecs world that holds the table. Throws a TableError if the table is unsound or its scatter does not fit. */
export const createSimulation = <All extends readonly unknown[] = []>(
  table: TableInput,
  options?: { plugins?: readonly [...{ [I in keyof All]: Plugin<All[I]> }] },
): World<Merged<All>> => createWorldFor(table, options?.plugins ?? []) as unknown as World<Merged<All>>;

export const step = (world: World, input?: Input): void => stepWorld(whole(world), input);
export const snapshot = (world: World): Table => snapshotOf(whole(world));
export const bouncesOf = (world: World): Bounce[] => bouncesIn(whole(world));
export const touchesOf = (world: World): Touching[] => touchesIn(whole(world));
export const crossingsOf = (world: World): Crossing[] => crossingsIn(whole(world));
/** From 0 up to 1. Its state is a part of the world, so it rewinds and is saved. */
export const random = (world: World): number => drawFrom(world.components.Random.state, world.table);
/** An independent copy, with the same plugins and ids, to look ahead in. */
export const fork = <W extends World>(world: W): W => cloneWorld(whole(world)) as unknown as W;
export const queryInOrder = (world: World, components: object[]): number[] => queryIn(whole(world), components);

/** Each takes what a table file lists, checks it, and returns the new entity's id. */
export const addBall = (world: World, ball: BallInput): number => addBody(whole(world), "ball", ball);
export const addWall = (world: World, wall: WallInput): number => addBody(whole(world), "wall", wall);
export const addRail = (world: World, rail: RailInput): number => addBody(whole(world), "rail", rail);
export const addPocket = (world: World, pocket: Pocket): number => addBody(whole(world), "pocket", pocket);
export const addZone = (world: World, zone: Zone): number => addBody(whole(world), "zone", zone);
