// "carom": the simulation, with no page. The types here show what docs/library.md describes, and no more.
import type { Components } from "./sim/components.ts";
import { type Bounce, bouncesOf as bouncesIn } from "./sim/events.ts";
import { queryInOrder as queryIn } from "./sim/queries.ts";
import type { Stores } from "./sim/registry.ts";
import type { Stats } from "./sim/settings.ts";
import { step as stepWorld } from "./sim/step.ts";
import type { Input, World as WholeWorld } from "./sim/world.ts";
import { createWorldFor } from "./simulation.ts";
import { addBody } from "./table/load.ts";
import type { BallInput, Table, TableInput, WallInput } from "./table/schema.ts";
import { snapshot as snapshotOf } from "./table/snapshot.ts";

export { parseTable } from "./builtIn.ts";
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
export const queryInOrder = (world: World, components: object[]): number[] => queryIn(whole(world), components);

/** Each takes what a table file lists, checks it, and returns the new entity's id. */
export const addBall = (world: World, ball: BallInput): number => addBody(whole(world), "ball", ball);
export const addWall = (world: World, wall: WallInput): number => addBody(whole(world), "wall", wall);
