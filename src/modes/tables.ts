// The built-in tables that are made to order, and are in no file.
import { TableError } from "../table/error.ts";
import type { Table } from "../table/schema.ts";
import { fenceTable } from "./fence/levels.ts";
import { generatePuzzle } from "./puzzle/daily.ts";

export { PAR as DAILY_PAR } from "./puzzle/daily.ts";

export const GENERATED = ["fence", "daily", "daily-YYYY-MM-DD", "practice-N"];

/** "daily" is today's, by the calendar where the player is. */
export function fullName(name: string, now: Date = new Date()): string {
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  return name === "daily" ? `daily-${local.toISOString().slice(0, 10)}` : name;
}

/** Nothing, if the name is not one of theirs. Only Fence takes the seed. */
export function generatedTable(name: string, seed = 1): Table | undefined {
  if (name === "fence") return fenceTable(seed);
  const [, number] = name.match(/^practice-(\d{1,9})$/) ?? [];
  if (number) return generatePuzzle(`Practice ${Number(number)}`, -Number(number));
  if (!/^daily(-|$)/.test(name)) return undefined;
  const date = fullName(name).slice("daily-".length);
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || !new Date(date).toJSON()?.startsWith(date)) {
    throw new TableError("a daily puzzle is named by its date, such as daily-2027-01-15");
  }
  return generatePuzzle(`Daily puzzle, ${date}`, Number(date.replaceAll("-", "")));
}
