import type { World } from "./sim/world.ts";
import { addBody } from "./table/load.ts";
import type { BallInput, WallInput } from "./table/schema.ts";

export type { Components } from "./sim/components.ts";
export { bouncesOf } from "./sim/events.ts";
export { queryInOrder } from "./sim/queries.ts";
export { step } from "./sim/step.ts";
export type { Plugin, World } from "./sim/world.ts";
export { createSimulation } from "./simulation.ts";
export { TableError } from "./table/error.ts";
export { parseTable } from "./table/parse.ts";
export type { Table, TableInput } from "./table/schema.ts";
export { snapshot } from "./table/snapshot.ts";

/** Each takes what a table file lists, checks it, and returns the new entity's id. */
export const addBall = (world: World, ball: BallInput): number => addBody(world, "ball", ball);
export const addWall = (world: World, wall: WallInput): number => addBody(world, "wall", wall);
