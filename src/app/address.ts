// Which table the page's address asks for, and the address of the open one. docs/playing.md lists the options.
import { extensionsOf } from "../builtIn.ts";
import { MAX_BALLS, RULES } from "../sim/settings.ts";
import { excerpt, formatCount, TableError } from "../table/error.ts";
import type { Table } from "../table/schema.ts";
import { withScatter } from "../table/templates.ts";
import type { AddressOptions } from "../tools/common/extension.ts";
import type { View } from "../view/view.ts";
import type { Source } from "./app.ts";
import { hasFlag, isEmbedded, linkInAddress, options, optionsText, VIEW_FLAGS } from "./flags.ts";
import { flagsOnShow } from "./ui/sections.ts";

function wholeOption(name: string, max: number): number | undefined {
  const text = options().get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new TableError(`${name} ("${excerpt(text)}") must be a whole number from 0 to ${formatCount(max)}`);
}

/** The lab's table holds about this many balls. An address that asks for more, and names no table, opens "crowd". */
const LAB_CAPACITY = 200;

/** The built-in table that the address asks for, by name or by its options. */
export function addressedTable(): string | undefined {
  const name = options().get("table");
  if (name !== null) return name;
  if (Number(options().get("balls")) > LAB_CAPACITY) return "crowd";
  return ["rules", "balls", "seed"].some((option) => options().has(option)) ? "lab3" : undefined;
}

export const addressedSeed = (): number | undefined => wholeOption("seed", 0xffffffff);

export const hasScatterOptions = (): boolean => options().has("balls") || options().has("seed");

export function withOptions(table: Table): Table {
  const named = options().get("rules") ?? undefined;
  const asked = {
    rules: RULES.find((each) => each === named?.trim().toLowerCase()),
    balls: wholeOption("balls", MAX_BALLS),
    seed: addressedSeed(),
  };
  if (named !== undefined && !asked.rules) throw new TableError(`rules ("${excerpt(named)}") must be "lab" or "exact"`);
  const taken = extensionsOf(table).reduce<AddressOptions>((rest, each) => each.takeOptions?.(rest) ?? rest, asked);
  const { rules = table.rules, balls, seed } = taken;
  if (balls === undefined && seed === undefined) return { ...table, rules };
  return withScatter(
    { ...table, rules },
    { count: balls ?? table.scatter?.count ?? 0, seed: seed ?? table.scatter?.seed },
  );
}

/** What a history entry remembers of a table that its address does not name. */
interface Visit {
  ownTable?: string;
  isHome?: boolean;
}

const RELOADED_TABLE = "carom:reloaded-table";

/**
 * The browser fixes the address to reload before it tells the page. A table that is first saved at that moment gets its
 * new address too late, so its id is left in sessionStorage for `followReload`.
 */
export function noteForReload(ownTable: string): void {
  try {
    sessionStorage.setItem(RELOADED_TABLE, ownTable);
  } catch {
    // Storage is blocked, so there is no table to come back to.
  }
}

/** Points the address at the table that `noteForReload` has noted. Call it before the address is read. */
export function followReload(): void {
  try {
    const ownTable = sessionStorage.getItem(RELOADED_TABLE);
    sessionStorage.removeItem(RELOADED_TABLE);
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (ownTable && arrival.type === "reload") setAddress({ place: { id: ownTable } }, "replaceState");
  } catch {
    // Storage is blocked, so no table has been noted.
  }
}

export const tableOption = (name: string): string => `table=${encodeURIComponent(name).replaceAll("%2F", "/")}`;

export const thisVisit = (): Visit => history.state ?? {};

/** Sets the address so that a reload, or Back, brings the open table again. */
export function setAddress(
  { builtIn, given, place }: Pick<Source, "builtIn" | "given"> & { place?: { id: string } },
  how: "pushState" | "replaceState",
): void {
  // An iframe shares its history with the page around it.
  if (isEmbedded()) return;
  const name = builtIn?.asked ?? (place ? undefined : given?.path);
  const query = [...(name ? [tableOption(name)] : []), ...VIEW_FLAGS.filter(hasFlag)].join("&");
  const link = !place && given?.link ? `#${given.link}` : "";
  const visit: Visit = { ownTable: place?.id, isHome: !builtIn && !given && !place };
  history[how](visit, "", location.pathname + (query && `?${query}`) + link);
}

/**
 * Takes a flag out of the address once the user has turned it off, so that a reload does not bring it back. Only
 * `present` and `rule` are also put in when they are turned on, because those two should survive a reload.
 */
export function followFlags(view: View): void {
  const onShow = flagsOnShow(view);
  const stale: string[] = VIEW_FLAGS.filter((flag) => hasFlag(flag) && !onShow.includes(flag));
  const missing = onShow.filter((flag) => (flag === "present" || flag === "rule") && !hasFlag(flag));
  if (stale.length + missing.length === 0 || isEmbedded()) return;
  const kept = optionsText()
    .split("&")
    .filter((option) => option && ![...stale, ...missing].includes(option.match(/^\w*/)?.[0] ?? ""));
  const [query, link] = [[...kept, ...missing].join("&"), linkInAddress()];
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`) + (link && `#${link}`));
}
