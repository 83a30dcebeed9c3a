// The built-in tables.
import { checkFullTable, EXTENSIONS, GENERATED_NAMES, generatedTable } from "../builtIn.ts";
import { loadLater } from "../kit/mode.ts";
import { excerpt, TableError } from "../table/error.ts";
import type { Table, TableInput } from "../table/schema.ts";

const SMALL_TABLES = import.meta.glob<TableInput>(
  ["../../assets/*/*.json", "!**/tables/{diffusion,galton,hourglass,piston}.json"],
  { eager: true, import: "default" },
);

export const FILES = new Map<string, TableInput>();

function addFiles(files: Record<string, TableInput>): void {
  for (const [path, data] of Object.entries(files)) FILES.set(path.replace(/^.*\/|\.json$/g, ""), data);
}

addFiles(SMALL_TABLES);

/** Whether it is a built-in table that can be opened only after `loadLargeTables`. */
export const isToBeLoaded = (name: string): boolean =>
  !FILES.has(name) && !GENERATED_NAMES.includes(name) && PICKED.some((picked) => picked.name === name);

export const loadLargeTables = async (): Promise<void> =>
  addFiles((await loadLater(import("./largeTables.ts"))).LARGE_TABLES);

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

/** It is of little use without its section of the panel. */
export const OPENS_WITH_NUMBERS = "collision";

const ofExtensions = EXTENSIONS.flatMap(({ name, picker }) => (picker ? { name, ...picker } : []));

/** Those in the picker: the lab's, the games that keep a score, and the rest. */
export const PICKED: { name: string; line: string; unit?: string }[] = [
  { name: "lab3", line: "The classic lab" },
  ...ofExtensions.filter(({ unit }) => unit),
  ...Object.entries(DEMONSTRATIONS).map(([name, line]) => ({ name, line })),
  ...ofExtensions.filter(({ unit }) => !unit),
];

export function builtInTable(name: string, seed?: number): Table {
  const table = FILES.has(name) ? checkFullTable(FILES.get(name)) : generatedTable(name, seed);
  if (!table) throw new TableError(`there is no built-in table "${excerpt(name)}"`);
  return table;
}
