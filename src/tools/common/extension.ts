// The half of a game or a tool that needs no page. The library and the command use it too. The other half is a Mode.
import type { Rules } from "../../sim/settings.ts";
import type { Plugin, World } from "../../sim/world.ts";
import { TableError } from "../../table/error.ts";
import type { Table } from "../../table/schema.ts";
import type { Section } from "../../table/section.ts";
import type { GameEntry } from "./gameEntry.ts";

export interface Extension<Data = unknown> {
  /** The name of its folder. */
  name: string;
  /** A table gets the plugin by having the section, or by naming one of the plugin's components. */
  plugin?: Plugin;
  section?: Section<Data>;
  /** A warning about a file or a link that has this section, if anything is wrong with it. */
  warning?(table: Table, world: World): string | undefined;
  /** Returns the address's options that apply to this extension's tables. It may throw a TableError. */
  takeOptions?(options: AddressOptions): AddressOptions;
  /** Its tables in the picker, by name. `unit` is what a best score counts. */
  tables?: Record<string, { line: string; unit?: string }>;
  /** Whether its tables are listed among the games. */
  isGame?: boolean;
  game?: GameEntry;
  /** Built-in tables that are generated, not read from a file. */
  generator?: {
    /** Their names, for a message that lists the built-in tables. */
    names: string[];
    /** Resolves a name whose meaning changes, such as "daily", to the table that it stands for now. */
    resolve?(name: string): string;
    /** Undefined if the name is not one of this generator's. */
    make(name: string): Table | undefined;
  };
}

export interface AddressOptions {
  rules?: Rules;
  balls?: number;
  seed?: number;
}

/** A `takeOptions` for a table whose balls must not be replaced. `what` names the table in the refusal. */
export const refusingScatter =
  (what: string) =>
  (options: AddressOptions): AddressOptions => {
    if (options.balls === undefined && options.seed === undefined) return options;
    throw new TableError(`balls and seed do not apply to ${what}`);
  };
