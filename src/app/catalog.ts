import { starsFor } from "../modes/game.ts";
import { DAILY_PAR, generatedTable } from "../modes/tables.ts";
import { checkTable } from "../table/check.ts";
import { excerpt, TableError } from "../table/error.ts";
import type { Table } from "../table/schema.ts";
import { bestScore } from "./storage/progress.ts";

const files = import.meta.glob<{ name: string; puzzle?: { par?: number } }>("../../assets/{tables,puzzles}/*.json", {
  eager: true,
  import: "default",
});
const byName = new Map(Object.entries(files).map(([path, data]) => [path.replace(/^.*\/|\.json$/g, ""), data]));

/** Each name, with a line for the picker. */
export const TABLES = {
  lab3: "The classic lab",
  billiards: "Break, and clear the table",
  pachinko: "Drop balls through the pegs",
  fence: "Fence off the field, against the clock",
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
  piston: "Squeeze a gas",
  hourglass: "A pile that pours and rests",
};

/** A puzzle's file is named after its chapter and its place there, such as bank-1. */
export const CHAPTERS = [
  { prefix: "bank", title: "Bank shots", idea: "Steer with plain walls." },
  { prefix: "gears", title: "Gears", idea: "Arrive at the right speed." },
  { prefix: "traffic", title: "Traffic", idea: "Each ball to its own pocket." },
  { prefix: "gravity", title: "Gravity", idea: "Balls fall, and rails slant." },
  { prefix: "loophole", title: "Loophole", idea: "The pocket is sealed. The rules are not." },
];

export const puzzlesOf = (prefix: string): string[] =>
  [...byName.keys()].filter((name) => name.startsWith(`${prefix}-`)).sort();

export const PUZZLES = CHAPTERS.flatMap(({ prefix }) => puzzlesOf(prefix));

export function builtInTable(name: string, seed?: number): Table {
  const table = byName.has(name) ? checkTable(byName.get(name)) : generatedTable(name, seed);
  if (!table) throw new TableError(`there is no built-in table "${excerpt(name)}"`);
  return table;
}

/** They follow from the fewest walls, which is what is stored. */
export const starsOf = (name: string): number => starsFor(bestScore(name), byName.get(name)?.puzzle?.par ?? DAILY_PAR);

export const allStars = (): [number, number] => [
  PUZZLES.reduce((sum, name) => sum + starsOf(name), 0),
  3 * PUZZLES.length,
];
