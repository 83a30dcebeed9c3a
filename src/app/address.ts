// The page's address: ?table=NAME, &rules=, &balls=, &seed=, &paused, &debug, and a shared table after #.
import { withScatter } from "../game/setup.ts";
import { MAX_BALLS } from "../sim/entities.ts";
import { RULES } from "../sim/settings.ts";
import { excerpt, formatCount, TableError } from "../table/error.ts";
import type { Table } from "../table/schema.ts";
import type { Source } from "./app.ts";

const options = (): URLSearchParams => new URLSearchParams(location.search);

export const hasFlag = (name: "paused" | "debug"): boolean => !["0", "false", null].includes(options().get(name));

function wholeOption(name: string, max: number): number | undefined {
  const text = options().get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new TableError(`${name} ("${excerpt(text)}") must be a whole number from 0 to ${formatCount(max)}`);
}

/** The lab's table holds about this many. For more, an address without a table means the crowd. */
const LAB_CAPACITY = 200;

/** The built-in table that the address asks for, by name or by its options. */
export function addressedTable(): string | undefined {
  const name = options().get("table");
  if (name !== null) return name;
  if (Number(options().get("balls")) > LAB_CAPACITY) return "crowd";
  return ["rules", "balls", "seed"].some((option) => options().has(option)) ? "lab3" : undefined;
}

export function withOptions(table: Table): Table {
  const asked = options().get("rules") ?? table.rules;
  const rules = RULES.find((each) => each === asked);
  if (!rules) throw new TableError(`rules ("${excerpt(asked)}") must be "lab" or "exact"`);
  const count = wholeOption("balls", MAX_BALLS);
  const seed = wholeOption("seed", 0xffffffff);
  if (count === undefined && seed === undefined) return { ...table, rules };
  if (table.puzzle || table.cue) throw new TableError("balls and seed do not apply to a puzzle or to billiards");
  return withScatter(
    { ...table, rules },
    { count: count ?? table.scatter?.count ?? 0, seed: seed ?? table.scatter?.seed },
  );
}

/** Makes a reload bring back the open table. An own table has the bare address; each tab remembers which it is. */
export function setAddress({ builtIn, saved }: Source): void {
  const flags = (["paused", "debug"] as const).filter(hasFlag);
  const query = [...(builtIn ? [`table=${builtIn.name}`] : []), ...flags].join("&");
  history.replaceState({ ownTable: saved?.id }, "", location.pathname + (query && `?${query}`));
}

export const tabsOwnTable = (): string | undefined => history.state?.ownTable;
