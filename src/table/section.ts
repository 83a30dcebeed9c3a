// A game or a tool may have its own section in a table file. The game or tool checks that section, turns it into
// components and reads it back, so the rest of the format need not know about it.
import type { GenericSchema } from "valibot";
import type { Plugin, World } from "../sim/world.ts";

/** Each game or tool adds its section's type to both interfaces: as checked, and as a file may give it. */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias could not be added to.
export interface Sections {}
// biome-ignore lint/suspicious/noEmptyInterface: the same.
export interface SectionInputs {}

export interface Section<Data = unknown> {
  key: string;
  schema: GenericSchema<unknown, Data>;
  /** Throws a TableError for what the schema cannot tell by itself. */
  check?(data: Data, table: { walls: unknown[] }): void;
  /** `listed` has the entities of the file's lists, in their order there. */
  load(world: World, data: Data, listed: Record<"walls" | "balls", number[]>): void;
  /** Returns undefined if the world has no data for this section. */
  save(world: World): Data | undefined;
  /** Resets the section's counters, for a run that starts from tick 0. */
  atTickZero?(data: Data): Data;
}

/** What a plugin may have beyond its public fields. */
export interface TablePlugin extends Plugin {
  section?: Section;
  /** Whether the plugin comes from outside the package, so that its systems might depend on anything. */
  isForeign?: boolean;
  /** For the editor: the component that marks a table as this game, and the components that mark the game's parts. */
  game?: { marker: string; parts?: Record<string, string> };
}

export const sectionsOf = (plugins: TablePlugin[]): Section[] => plugins.flatMap(({ section }) => section ?? []);

export const dataIn = (table: object, { key }: Section): unknown => (table as Record<string, unknown>)[key];
