// The list of built-in games and tools, and the table parser that knows their sections of the file format.
import { billiards, type CueFields } from "./games/billiards/index.ts";
import { type FenceFields, fence } from "./games/fence/index.ts";
import { pachinko } from "./games/pachinko/index.ts";
import { pinball } from "./games/pinball/index.ts";
import { piston } from "./games/piston/index.ts";
import type { Plugin } from "./sim/world.ts";
import { checkTable } from "./table/check.ts";
import { listedIn } from "./table/load.ts";
import { readTable } from "./table/parse.ts";
import type { Table } from "./table/schema.ts";
import { dataIn, type Section, type TablePlugin } from "./table/section.ts";
import type { Extension } from "./tools/common/extension.ts";
import { extensionOf, type GameCode } from "./tools/common/gameEntry.ts";
import { counters } from "./tools/counters/index.ts";
import { puzzle } from "./tools/puzzle/index.ts";
import type { Puzzle, PuzzleInput } from "./tools/puzzle/section.ts";
import { rolling } from "./tools/rolling/index.ts";

/**
 * The page loads each entry's user interface from its folder: a game's looks.ts, or a tool's page.ts. If two active
 * entries handle the same command or both show a card, the later entry is asked first.
 */
export const EXTENSIONS: Extension[] = [
  { name: "editor" },
  extensionOf(piston),
  extensionOf(pinball),
  extensionOf(billiards),
  extensionOf(pachinko),
  puzzle,
  counters,
  rolling,
  { name: "momentum" },
  { name: "gas" },
  { name: "compare" },
  { name: "tunnelling" },
  { name: "mine" },
  extensionOf(fence),
];

declare module "./table/section.ts" {
  interface Sections {
    fence: FenceFields;
    cue: CueFields & { shots: number };
    puzzle: Puzzle;
  }
  interface SectionInputs {
    fence: FenceFields;
    cue: CueFields;
    puzzle: PuzzleInput;
  }
}

export const SECTIONS: Section[] = EXTENSIONS.flatMap(({ section }) => section ?? []);

export const checkFullTable = (data: unknown): Table => checkTable(data, SECTIONS);

/** Reads a table file, or a particle file of the Princeton Algorithms course. Throws a TableError. */
export const parseTable = (text: string): Table => readTable(text, SECTIONS);

/** The extensions that apply to a table: it has their section or, for a game with no section, the marker component. */
export const extensionsOf = (table: Table): Extension[] =>
  EXTENSIONS.filter(({ section, game }) =>
    section ? dataIn(table, section) : game && table.components?.[game.marker],
  );

const pluginOf = ({ plugin, section, game }: Extension): TablePlugin[] =>
  plugin ? [{ ...plugin, section, game }] : [];

/**
 * The built-in plugins whose section or components the table uses. Loading only these keeps other tables fast, and lets
 * a program's `own` plugins reuse the names of built-in components. A game has only its components here, and no systems.
 */
export function declaredPlugins(table: Table, own: Plugin[] = []): TablePlugin[] {
  const named = new Set(
    [table, ...listedIn(table)].flatMap(({ components }) => (components ? Object.keys(components) : [])),
  );
  for (const { components = {} } of own) for (const name of Object.keys(components)) named.delete(name);
  const isNamed = ({ components = {}, unsaved = [] }: Plugin): boolean =>
    Object.keys(components).some((name) => named.has(name) && !unsaved.includes(name));
  const withSection = extensionsOf(table).filter(({ section }) => section);
  return EXTENSIONS.filter((each) => withSection.includes(each) || (each.plugin && isNamed(each.plugin))).flatMap(
    pluginOf,
  );
}

/** The code of the built-in games, by name. The library has all of it, and the page has what it has loaded so far. */
export type Games = Record<string, GameCode>;

/** `declaredPlugins`, with the games' systems. */
export const builtInPlugins = (table: Table, games: Games, own: Plugin[] = []): TablePlugin[] =>
  declaredPlugins(table, own).map((plugin) => (plugin.game ? { ...plugin, ...games[plugin.name].rules } : plugin));

const GENERATORS = EXTENSIONS.flatMap(({ generator }) => generator ?? []);

export const GENERATED_GAMES = EXTENSIONS.filter(({ game }) => game?.isGenerated).map(({ name }) => name);
export const GENERATED_NAMES = [...GENERATORS.flatMap(({ names }) => names), ...GENERATED_GAMES];

export const resolveName = (name: string): string =>
  GENERATORS.reduce((full, { resolve }) => resolve?.(full) ?? full, name);

/** Makes a built-in table that is generated rather than read from a file. Returns undefined for any other name. */
export function generatedTable(name: string, games: Games, seed = 1): Table | undefined {
  if (GENERATED_GAMES.includes(name)) return checkFullTable(games[name].makeTable?.(seed));
  return GENERATORS.flatMap(({ make }) => make(resolveName(name)) ?? [])[0];
}
