// Validates the plugins that a program passes in, and checks the values that their systems write to the world.
import { entityExists, hasComponent } from "bitecs";
import { blame } from "./sim/blame.ts";
import type { Plugin, System, World } from "./sim/world.ts";
import { faultIn } from "./table/faults.ts";
import type { TablePlugin } from "./table/section.ts";
import { isObject } from "./table/values.ts";

/** The components of several plugins together. */
export type Merged<All> = All extends readonly [infer First, ...infer Rest]
  ? First & Merged<Rest>
  : All extends readonly (infer Each)[]
    ? [Each] extends [never]
      ? unknown
      : Each
    : never;

export function checkPlugins(plugins: unknown): TablePlugin[] {
  if (!Array.isArray(plugins)) throw new Error("plugins must be a list in [ ]");
  return plugins.map(checked);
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
  const warned = new Set<string>();
  const watched = (stage: "before" | "after"): System[] => {
    const systems = plugin[stage] ?? [];
    if (!Array.isArray(systems) || systems.some((system) => typeof system !== "function")) {
      fail(`${stage} must be a list of functions`);
    }
    // A later system may put a value right again, so a fault counts only if the last one leaves it.
    const runAndCheck: System = (world) => {
      let [fault, culprit]: (string | undefined)[] = [];
      for (const [i, system] of systems.entries()) {
        const systemName = system.name || `${stage}[${i}]`;
        blame(`plugin "${name}", system ${systemName}`, () => system(world));
        const found = faultIn(world);
        if (found !== fault) [fault, culprit] = [found, systemName];
      }
      warnOfStrays(
        world,
        name,
        Object.keys(components).filter((each) => !plugin.unsaved?.includes(each)),
        warned,
      );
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

/** Warns, once per component, of a field written on an entity that lacks the component. Saving would lose the value. */
function warnOfStrays(world: World, plugin: string, components: string[], warned: Set<string>): void {
  for (const { component, field, initial, store, values } of world.registry.columns) {
    if (!components.includes(component) || warned.has(component)) continue;
    const entity = values.findIndex(
      (value, id) => value !== initial && entityExists(world, id) && !hasComponent(world, id, store),
    );
    if (entity < 0) continue;
    warned.add(component);
    const holder = entity === world.table ? "the table's entity" : `entity ${entity}`;
    const warning = `plugin "${plugin}": ${component}.${field} is written on ${holder}, which lacks ${component}, so it will not be saved. Add it with addComponent, or list it in that entity's "components" in the table.`;
    console.warn(`Carom: ${warning}`);
    world.onWarning?.(warning);
  }
}
