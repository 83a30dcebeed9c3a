// The library's way in: it checks the table and the plugins, since both come from outside.
import { entityExists } from "bitecs";
import { builtInPlugins } from "./modes/plugins.ts";
import type { Plugin, System, World } from "./sim/world.ts";
import { checkTable } from "./table/check.ts";
import { buildWorld } from "./table/load.ts";
import { isObject, type TableInput } from "./table/schema.ts";

/** The components of several plugins together. */
export type Merged<All> = All extends readonly [infer First, ...infer Rest]
  ? First & Merged<Rest>
  : All extends readonly (infer Each)[]
    ? [Each] extends [never]
      ? unknown
      : Each
    : never;

/**
 * A bitecs world that holds the table. Throws a TableError if the table is unsound or its scatter does not fit.
 * A number in place of the options is ignored, so `tables.map(createSimulation)` works.
 */
export function createSimulation<All extends readonly unknown[] = []>(
  table: TableInput,
  options?: { plugins?: readonly [...{ [I in keyof All]: Plugin<All[I]> }] } | number,
): World<Merged<All>> {
  const plugins: unknown = (typeof options === "object" && options?.plugins) || [];
  if (!Array.isArray(plugins)) throw new Error("plugins must be a list in [ ]");
  const [data, own] = [checkTable(table), plugins.map(checked)];
  return buildWorld(data, [...own, ...builtInPlugins(data, own)]) as World<Merged<All>>;
}

function checked(plugin: Plugin, index: number, all: Plugin[]): Plugin {
  if (!isObject(plugin) || typeof plugin.name !== "string") throw new Error(`plugins[${index}] must have a name`);
  const { name, components = {} } = plugin;
  const fail = (cause: string): never => {
    throw new Error(`plugin "${name}": ${cause}`);
  };
  if (all.slice(0, index).some((other) => other.name === name)) fail("that name is taken by an earlier plugin");
  for (const [component, fields] of Object.entries(components)) {
    for (const [field, value] of isObject(fields) ? Object.entries(fields) : []) {
      if (!Number.isFinite(value)) fail(`the default of ${component}.${field} (${value}) must be a finite number`);
    }
  }
  const watched = (stage: "before" | "after"): System[] => {
    const systems = plugin[stage] ?? [];
    if (!Array.isArray(systems) || systems.some((system) => typeof system !== "function")) {
      fail(`${stage} must be a list of functions`);
    }
    // One NaN would spread from ball to ball, far from its cause.
    const checkValues: System = (world) => {
      const fault = nonFiniteValue(world);
      if (fault) fail(`after its "${stage}" systems, ${fault}; it must be a finite number`);
    };
    return systems.length > 0 ? [...systems, checkValues] : [];
  };
  return { ...plugin, before: watched("before"), after: watched("after") };
}

function nonFiniteValue(world: World): string | undefined {
  for (const { component, field, initial, values } of world.registry.columns) {
    for (let entity = 1; entity < values.length; entity++) {
      const value = values[entity];
      if (Number.isFinite(value) || value === initial || !entityExists(world, entity)) continue;
      return `${component}.${field} of entity ${entity} is ${value}`;
    }
  }
  return undefined;
}
