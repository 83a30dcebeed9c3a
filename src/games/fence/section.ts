// The `fence` of a table file: the fields of the table's Fence component.
import { checkComponents, writeComponents } from "../../table/components.ts";
import type { Section } from "../../table/section.ts";
import { numbersByName } from "../../table/values.ts";
import { components, type Fenced, fenceOf, type Game, isFence } from "./state.ts";

export interface FenceFields extends Partial<Game> {}

declare module "../../table/section.ts" {
  interface Sections {
    fence: FenceFields;
  }
  interface SectionInputs {
    fence: FenceFields;
  }
}

export const fenceSection: Section<FenceFields> = {
  key: "fence",
  schema: numbersByName,
  load(world, fields) {
    checkComponents(world, { Fence: { ...fields } }, "table", "fence");
    writeComponents(world, world.table, { Fence: { ...fields } });
    world.stats.outcome ??= "playing";
  },
  save(world) {
    const [game, names] = [fenceOf(world as Fenced), Object.keys(components.Fence) as (keyof Game)[]];
    if (!isFence(world as Fenced)) return undefined;
    return Object.fromEntries(
      names.filter((name) => name !== "hasCost" || game.hasCost).map((name) => [name, game[name] + 0]),
    );
  },
};
