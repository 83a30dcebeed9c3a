// A game or a tool may have a section of its own in a table file. Its folder checks the section, turns it into components
// and reads it back, so that the rest of the format need not know it.
import type { GenericSchema } from "valibot";
import type { Plugin, World } from "../sim/world.ts";

/** By key: each section's data once it is checked, and as a file may give it. A folder adds its own to both. */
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
  /** Nothing, if the world has none of it. */
  save(world: World): Data | undefined;
  /** Clears what it counts, for a run from tick 0. */
  atTickZero?(data: Data): Data;
}

/** What a plugin may have beyond its public fields. */
export interface TablePlugin extends Plugin {
  section?: Section;
  /** Whether it comes from outside the package, so that nothing is known of what its systems depend on. */
  isForeign?: boolean;
  /** For the editor: the component that makes a table this game, and those that make things its parts. */
  game?: { marker: string; parts?: Record<string, string> };
}

export const sectionsOf = (plugins: TablePlugin[]): Section[] => plugins.flatMap(({ section }) => section ?? []);

export const dataIn = (table: object, { key }: Section): unknown => (table as Record<string, unknown>)[key];
