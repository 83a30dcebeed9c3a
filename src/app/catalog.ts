// The built-in tables.

import lab3 from "../../assets/tables/lab3.json";
import { checkFullTable, EXTENSIONS, extensionsOf, GENERATED_NAMES, generatedTable } from "../builtIn.ts";
import { excerpt, TableError } from "../table/error.ts";
import type { Table, TableInput } from "../table/schema.ts";
import { loadLater } from "../tools/common/mode.ts";
import { LOADED_GAMES, loadGames } from "./play/code.ts";

const byName = <T>(files: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(files).map(([path, data]) => [path.replace(/^.*\/|\.json$/g, ""), data]));

/** The table files that have been loaded so far. The first page needs only the lab's. */
export const FILES = new Map<string, TableInput>([["lab3", lab3 as TableInput]]);

const LOADERS = byName(
  import.meta.glob<TableInput>(["../../assets/tables/*.json", "!**/lab3.json"], { import: "default" }),
);

/** The chapters show each other's stars, so they are loaded together. */
export const loadChapters = async (): Promise<void> => {
  for (const [name, table] of byName((await loadLater(import("./chapters.ts"))).CHAPTER_FILES)) FILES.set(name, table);
};

/** Loads a built-in table's file and its game. Returns undefined if the table can be opened at once. */
export function loadBuiltIn(name: string): Promise<unknown> | undefined {
  const games = EXTENSIONS.flatMap(({ game }) => (game && Object.hasOwn(game.tables, name) ? game.name : []));
  const loadings = [loadFile(name), loadGames(games)];
  return loadings.some(Boolean) ? Promise.all(loadings) : undefined;
}

function loadFile(name: string): Promise<unknown> | undefined {
  if (FILES.has(name) || GENERATED_NAMES.some((each) => name.startsWith(each.split("-")[0]))) return undefined;
  const load = LOADERS.get(name);
  return load ? loadLater(load()).then((table) => FILES.set(name, table)) : loadChapters();
}

const DEMONSTRATIONS = {
  tunnelling: "How a collision is missed",
  "near-miss": "Boxes hit where circles miss",
  collision: "Momentum before and after",
  cradle: "Momentum down a row",
  gas: "Heat it, and read its pressure",
  crowd: "10,000 balls",
  diffusion: "Two gases mix",
  brownian: "One heavy, many light",
  pi: "Bounces that count out π",
  bounce: "How high each floor sends it",
  galton: "Chance draws a bell curve",
  hourglass: "A pile that pours and rests",
};

/** This table is of little use without the panel's numbers, so they open with it. */
export const OPENS_WITH_NUMBERS = "collision";

const tablesOf = (areGames: boolean): Picked[] =>
  EXTENSIONS.filter(({ isGame = false }) => isGame === areGames).flatMap(({ tables = {} }) =>
    Object.entries(tables).map(([name, rest]) => ({ name, ...rest })),
  );

export interface Picked {
  name: string;
  line: string;
  unit?: string;
}

export const GAMES = tablesOf(true);

/** The other tables in the picker. */
export const PICKED: Picked[] = [
  { name: "lab3", line: "The classic lab" },
  ...Object.entries(DEMONSTRATIONS).map(([name, line]) => ({ name, line })),
  ...tablesOf(false),
];

export function builtInTable(name: string, seed?: number): Table {
  const table = FILES.has(name) ? checkFullTable(FILES.get(name)) : generatedTable(name, LOADED_GAMES, seed);
  if (!table) throw new TableError(`there is no built-in table "${excerpt(name)}"`);
  const isSeeded = FILES.has(name) && extensionsOf(table).some(({ game }) => game?.isSeeded);
  return isSeeded ? { ...table, seed } : table;
}
