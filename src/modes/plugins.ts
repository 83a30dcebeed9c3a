// The rules of the built-in games, which run with no page. The library and the command give them to a table too.
import type { Plugin } from "../sim/world.ts";
import { listedIn } from "../table/load.ts";
import type { Table } from "../table/schema.ts";
import { counterPlugin } from "./counters/count.ts";
import { fencePlugin } from "./fence/rules.ts";
import { pachinkoPlugin } from "./pachinko/rules.ts";
import { pistonPlugin } from "./piston/rules.ts";
import { puzzlePlugin } from "./puzzle/judge.ts";

const ON_DEMAND = [counterPlugin, pistonPlugin, pachinkoPlugin, fencePlugin];

/**
 * A table gets a game by naming one of its components. So other tables pay nothing for it, and the `own` plugins of a
 * program may use those names.
 */
export function builtInPlugins(table: Table, own: Plugin[] = []): Plugin[] {
  const holders = [table, ...listedIn(table)];
  const named = new Set(holders.flatMap(({ components }) => (components ? Object.keys(components) : [])));
  if (table.fence) named.add("Fence");
  const namesOf = ({ components = {} }: Plugin): string[] => Object.keys(components);
  for (const name of own.flatMap(namesOf)) named.delete(name);
  return [...ON_DEMAND.filter((plugin) => namesOf(plugin).some((name) => named.has(name))), puzzlePlugin];
}
