// The package "carom": the simulation, with no page. It is kit/rules.ts, plus two functions that know built-in games.

import { ALL_GAMES } from "./allGames.ts";
import { builtInPlugins, checkFullTable } from "./builtIn.ts";
import type { Plugin, TableInput, World } from "./kit/rules.ts";
import { checkPlugins, type Merged } from "./plugins.ts";
import type { Input } from "./sim/world.ts";
import { buildWorld } from "./table/load.ts";

export { parseTable } from "./builtIn.ts";
export * from "./kit/rules.ts";

/** A bitecs world that holds the table. Throws a TableError if the table is invalid or its scatter does not fit. */
export function createSimulation<All extends readonly unknown[] = []>(
  table: TableInput,
  // biome-ignore lint/suspicious/noExplicitAny: each plugin has an input of its own.
  options?: { plugins?: readonly [...{ [I in keyof All]: Plugin<All[I], any> }] },
): World<Merged<All>, Input> {
  const [checked, own] = [checkFullTable(table), checkPlugins(options?.plugins ?? [])];
  return buildWorld(checked, [...own, ...builtInPlugins(checked, ALL_GAMES, own)]) as unknown as World<Merged<All>>;
}
