// The library's way in: it checks the table and the plugins, since both come from outside.
import { builtInPlugins, checkFullTable } from "./builtIn.ts";
import type { Plugin, System, World } from "./sim/world.ts";
import { faultIn } from "./table/faults.ts";
import { buildWorld } from "./table/load.ts";
import type { Table } from "./table/schema.ts";
import type { TablePlugin } from "./table/section.ts";
import { isObject } from "./table/values.ts";

export function createWorldFor(data: unknown, plugins: unknown): World {
  const table = checkFullTable(data);
  return buildWorld(table, pluginsFor(table, plugins));
}

/** A program's own plugins, checked, and then the built-in ones that the table asks for. */
export function pluginsFor(table: Table, plugins: unknown): Plugin[] {
  if (!Array.isArray(plugins)) throw new Error("plugins must be a list in [ ]");
  const own = plugins.map(checked);
  return [...own, ...builtInPlugins(table, own)];
}

function checked(plugin: Plugin, index: number, all: Plugin[]): TablePlugin {
  if (!isObject(plugin) || typeof plugin.name !== "string") throw new Error(`plugins[${index}] must have a name`);
  const { name, components = {} } = plugin;
  const fail = (cause: string): never => {
    throw new Error(`plugin "${name}": ${cause}`);
  };
  if (all.slice(0, index).some((other) => other.name === name)) fail("that name is taken by an earlier plugin");
  for (const [component, fields] of Object.entries(components)) {
    for (const [field, value] of isObject(fields) ? Object.entries(fields) : []) {
      if (Number.isFinite(value) || value === "entity") continue;
      fail(`the default of ${component}.${field} (${value}) must be a finite number, or "entity" for a reference`);
    }
  }
  const watched = (stage: "before" | "after"): System[] => {
    const systems = plugin[stage] ?? [];
    if (!Array.isArray(systems) || systems.some((system) => typeof system !== "function")) {
      fail(`${stage} must be a list of functions`);
    }
    // A later system may put a value right again, so a fault counts only if the last one leaves it.
    const runAndCheck: System = (world) => {
      let [fault, culprit]: (string | undefined)[] = [];
      for (const [i, system] of systems.entries()) {
        system(world);
        const found = faultIn(world);
        if (found !== fault) [fault, culprit] = [found, system.name || `${stage}[${i}]`];
      }
      if (fault) fail(`after its "${stage}" system ${culprit}, ${fault}`);
    };
    return systems.length > 0 ? [runAndCheck] : [];
  };
  return {
    name,
    components,
    unsaved: plugin.unsaved,
    isForeign: true,
    before: watched("before"),
    after: watched("after"),
  };
}
