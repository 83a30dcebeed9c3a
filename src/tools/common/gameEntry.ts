// A built-in game is a plugin like anyone's. Its folder's index.ts adds what the site needs to list it.
import { hasComponent } from "bitecs";
import * as v from "valibot";
import type { TableInput } from "../../kit/rules.ts";
import type { Plugin } from "../../sim/world.ts";
import { writeComponents } from "../../table/components.ts";
import type { Section } from "../../table/section.ts";
import { noList, number, whole } from "../../table/values.ts";
import { type Extension, refusingScatter } from "./extension.ts";

export interface GameEntry {
  /** The name of the game's folder, and of its plugin. */
  name: string;
  /** The plugin's components. They are here so that a table can be read before the game's code has been loaded. */
  components: Record<string, Record<string, unknown>>;
  /** The component that makes a table this game. */
  marker: string;
  /** The components that the editor offers as parts of the game, each with the kinds of body that may have it. */
  parts?: Record<string, string>;
  tables: NonNullable<Extension["tables"]>;
  /** Whether its table comes from `makeTable`, and not from a file. */
  isGenerated?: boolean;
  /** Whether the address's `seed` seeds the game itself. The options `rules` and `balls` are then ignored. */
  isSeeded?: boolean;
  /** Whether the game keeps the page's tools around it, instead of having a screen of its own. */
  isLesson?: boolean;
  section?: MarkerSection;
}

/** What a game's rules.ts exports. The page loads it only when it opens a table of that game. */
export interface GameCode {
  rules: Plugin;
  makeTable?(seed: number): TableInput;
}

/** A table file may have the marker's fields under a key of their own. */
interface MarkerSection {
  key: string;
  /** The least and the greatest value of each field that has limits. */
  limits?: Record<string, number[]>;
  required?: string[];
  wholeNumbers?: string[];
  /** A snapshot leaves out the `optional` fields while they are 0. Restart sets the `counters` to 0. */
  optional?: string[];
  counters?: string[];
  hasOutcome?: boolean;
}

export function extensionOf(game: GameEntry): Extension {
  const { name, components, marker, tables, isSeeded } = game;
  const section = game.section && sectionOf(game, game.section);
  return {
    name,
    plugin: { name, components, unsaved: section ? [marker] : [] } as Plugin,
    game,
    tables,
    isGame: !game.isLesson,
    section,
    takeOptions: isSeeded ? () => ({}) : section && refusingScatter(name),
  };
}

type Fields = Record<string, number>;

function sectionOf({ components, marker }: GameEntry, section: MarkerSection): Section<Fields> {
  const { key, limits = {}, required = [], wholeNumbers = [], optional = [], counters = [], hasOutcome } = section;
  const names = Object.keys(components[marker]);
  const entries = names.map((name) => {
    const [min, max] = limits[name] ?? [-1e18, 1e18];
    const schema = (wholeNumbers.includes(name) ? whole : number)(min, max);
    return [name, required.includes(name) ? schema : v.optional(schema, counters.includes(name) ? 0 : undefined)];
  });
  return {
    key,
    schema: noList(v.strictObject(Object.fromEntries(entries))) as v.GenericSchema<unknown, Fields>,
    load(world, fields) {
      writeComponents(world, world.table, { [marker]: fields });
      if (hasOutcome) world.stats.outcome ??= "playing";
    },
    save(world) {
      const store = world.registry.stores[marker];
      if (!hasComponent(world, world.table, store)) return undefined;
      const saved = names.filter((name) => store[name][world.table] || !optional.includes(name));
      return Object.fromEntries(saved.map((name) => [name, store[name][world.table] + 0]));
    },
    atTickZero: (fields) => ({ ...fields, ...Object.fromEntries(counters.map((name) => [name, 0])) }),
  };
}
