export type { Components } from "./sim/components.ts";
export { step } from "./sim/step.ts";
export type { World } from "./sim/world.ts";
export { TableError } from "./table/error.ts";
export { parseTable } from "./table/parse.ts";
export type { Table, TableInput } from "./table/schema.ts";
export { createSimulation, snapshot } from "./table/simulation.ts";
