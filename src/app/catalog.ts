// The built-in tables.
import { checkFullTable, EXTENSIONS, generatedTable } from "../builtIn.ts";
import { excerpt, TableError } from "../table/error.ts";
import type { Table, TableInput } from "../table/schema.ts";

const files = import.meta.glob<TableInput>("../../assets/*/*.json", { eager: true, import: "default" });

export const FILES = new Map(Object.entries(files).map(([path, data]) => [path.replace(/^.*\/|\.json$/g, ""), data]));

const DEMONSTRATIONS = {
  tunnelling: "How a collision is missed",
  "near-miss": "Boxes hit where circles miss",
  cradle: "Momentum down a row",
  gas: "800 equal balls",
  crowd: "10,000 balls",
  diffusion: "Two gases mix",
  brownian: "One heavy, many light",
  pi: "Bounces that count out π",
  bounce: "How high each floor sends it",
  galton: "Chance draws a bell curve",
  hourglass: "A pile that pours and rests",
};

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
