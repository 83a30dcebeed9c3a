import { areaOf } from "../../table/area.ts";
import { TableError } from "../../table/error.ts";
import type { Table } from "../../table/schema.ts";
import { type Extension, refusingScatter } from "../common/extension.ts";
import { generatePuzzle } from "./daily.ts";
import { puzzlePlugin } from "./rules.ts";
import { type Puzzle, puzzleSection } from "./section.ts";
import { solutionWarning } from "./stock.ts";

export const puzzle: Extension<Puzzle> = {
  name: "puzzle",
  plugin: puzzlePlugin,
  section: puzzleSection,
  warning: (table, world) => solutionWarning(table, areaOf(world).inside),
  takeOptions: refusingScatter("a puzzle"),
  tables: { daily: { line: "A new puzzle every day" } },
  isGame: true,
  generator: { names: ["daily", "daily-YYYY-MM-DD", "practice-N"], resolve: (name) => withDate(name), make },
};

/** Turns "daily" into the name of today's puzzle, by the player's local date. */
export function withDate(name: string, now: Date = new Date()): string {
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  return name === "daily" ? `daily-${local.toISOString().slice(0, 10)}` : name;
}

function make(name: string): Table | undefined {
  const [, number] = name.match(/^practice-(\d{1,9})$/) ?? [];
  if (number) return generatePuzzle(`Practice ${Number(number)}`, -Number(number));
  if (!name.startsWith("daily-")) return undefined;
  const date = name.slice("daily-".length);
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || !new Date(date).toJSON()?.startsWith(date)) {
    throw new TableError("a daily puzzle is named by its date, such as daily-2027-01-15");
  }
  return generatePuzzle(`Daily puzzle, ${date}`, Number(date.replaceAll("-", "")));
}
