// The public interface for a game's rules, which need no page. The package exports all of it as "carom". The types here
// are narrower than the engine's own: they show only what docs/library.md describes.
import { drawFrom } from "../math/random.ts";
import type { Pocket, Zone } from "../sim/bodies.ts";
import type { Components } from "../sim/components.ts";
import type { Crossing, Effect } from "../sim/eventBuffer.ts";
import { type Bounce, bouncesOf as bouncesIn } from "../sim/events.ts";
import { queryInOrder as queryIn } from "../sim/queries.ts";
import type { Stores } from "../sim/registry.ts";
import { crossingsOf as crossingsIn, type Touching, touchesOf as touchesIn } from "../sim/sensors.ts";
import type { Stats } from "../sim/settings.ts";
import { step as stepWorld } from "../sim/step.ts";
import type { Input, World as WholeWorld } from "../sim/world.ts";
import { replaceBodies } from "../table/level.ts";
import { addBody } from "../table/load.ts";
import type { BallInput, Colored, RailInput, Table, TableInput, WallInput } from "../table/schema.ts";
import { snapshot as snapshotOf } from "../table/snapshot.ts";
import { cloneWorld } from "../timeline/state.ts";

export { seededRandom } from "../math/random.ts";
export { clamp, length as hypot, type Point, type Rect } from "../math/rect.ts";
export { atan2, cos, sin } from "../math/trig.ts";
export { colorValue } from "../sim/color.ts";
export type { InputOf } from "../sim/input.ts";
export { TableError } from "../table/error.ts";
export type { Components, Effect, Table, TableInput };

type None = Record<never, never>;

/** A bitecs world, with the components `D` of its plugins. `I` is its input, such as `InputOf<typeof keys>`. */
export interface World<D = None, I = Input> {
  components: Components & Stores<D>;
  /** The entity that holds what applies to the whole table, such as Gravity or a score. */
  table: number;
  input: I;
  stats: Stats;
}

export interface Plugin<D = None, I = Input> {
  name: string;
  components?: D;
  /** The names of components that are rewound, but left out of table files. */
  unsaved?: string[];
  /** Systems that run once a tick: before the collision systems, and after movement. */
  before?: ((world: World<D, I>) => void)[];
  after?: ((world: World<D, I>) => void)[];
}

type AnyWorld = World<None, unknown>;

const whole = (world: AnyWorld): WholeWorld => world as WholeWorld;

export const step = <I>(world: World<None, I>, input?: NoInfer<I>): void => stepWorld(whole(world), input as Input);
export const snapshot = (world: AnyWorld): Table => snapshotOf(whole(world));
export const queryInOrder = (world: AnyWorld, components: object[]): number[] => queryIn(whole(world), components);

/** An independent copy, with the same plugins and ids, to look ahead in. */
export const fork = <W extends AnyWorld>(world: W): W => cloneWorld(whole(world)) as unknown as W;

/** A random number from 0 up to 1. The generator's state is part of the world, so it is rewound and saved. */
export const random = (world: AnyWorld): number => drawFrom(world.components.Random.state, world.table);

// What happened in the last tick.
export const bouncesOf = (world: AnyWorld): Bounce[] => bouncesIn(whole(world));
export const touchesOf = (world: AnyWorld): Touching[] => touchesIn(whole(world));
export const crossingsOf = (world: AnyWorld): Crossing[] => crossingsIn(whole(world));
export const effectsOf = (world: AnyWorld): Effect[] => [...whole(world).events.effects];

/** Asks the page for a sound, sparks and the like. They are played once, and never during a seek. */
export const addEffect = (world: AnyWorld, effect: Effect): void => void whole(world).events.effects.push(effect);

// Each of these takes a body as a table file lists it, checks it, and returns the new entity's id.
export const addBall = (world: AnyWorld, ball: BallInput): number => addBody(whole(world), "ball", ball);
export const addWall = (world: AnyWorld, wall: WallInput): number => addBody(whole(world), "wall", wall);
export const addRail = (world: AnyWorld, rail: RailInput): number => addBody(whole(world), "rail", rail);
export const addPocket = (world: AnyWorld, pocket: Colored<Pocket>): number => addBody(whole(world), "pocket", pocket);
export const addZone = (world: AnyWorld, zone: Colored<Zone>): number => addBody(whole(world), "zone", zone);

/** Replaces every wall, rail, pocket, zone and ball with the level's. The table's own entity stays as it is. */
export const loadLevel = (world: AnyWorld, level: Level): void => replaceBodies(whole(world), level);

export type Level = Pick<TableInput, "walls" | "rails" | "pockets" | "zones" | "balls">;
