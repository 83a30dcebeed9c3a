// The half of a game or a tool that needs no page. The library and the command use it too. The other half is a Mode.
import type { Rules } from "../../sim/settings.ts";
import type { Plugin, World } from "../../sim/world.ts";
import { TableError } from "../../table/error.ts";
import type { Table } from "../../table/schema.ts";
import type { Section } from "../../table/section.ts";
import type { GameEntry } from "./gameEntry.ts";

export interface Extension<Data = unknown> {
  /** That of its folder. */
  name: string;
  /** A table gets it by having its section, or by naming one of its components. */
  plugin?: Plugin;
  section?: Section<Data>;
  /** What is wrong with a table from outside that has its section, if anything. */
  warning?(table: Table, world: World): string | undefined;
  /** Which options of the page's address apply to a table that is its own. It may throw a TableError. */
  takeOptions?(options: AddressOptions): AddressOptions;
  /** Its tables in the picker, by name. `unit` is what a best score counts. */
  tables?: Record<string, { line: string; unit?: string }>;
  /** Whether those are listed among the games. */
  isGame?: boolean;
  game?: GameEntry;
  /** Built-in tables that it makes to order. */
  generator?: {
    /** For a message that lists them. */
    names: string[];
    /** The name of the very table that a name stands for now, if that changes. */
    resolve?(name: string): string;
    /** Nothing, if the name is not one of its own. */
    make(name: string, seed: number): Table | undefined;
  };
}

export interface AddressOptions {
  rules?: Rules;
  balls?: number;
  seed?: number;
}

/** For a table whose balls are a part of its challenge. `what` names it in the refusal. */
export const refusingScatter =
  (what: string) =>
  (options: AddressOptions): AddressOptions => {
    if (options.balls === undefined && options.seed === undefined) return options;
    throw new TableError(`balls and seed do not apply to ${what}`);
  };
