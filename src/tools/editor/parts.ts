// The inspector's fields for a game's own components, such as those that make a rail a flipper.
import { hasComponent } from "bitecs";
import type { TablePlugin } from "../../table/section.ts";
import { edit } from "../../timeline/edit.ts";
import { sentence } from "../../view/dom.ts";
import { sideIn, type View } from "../../view/view.ts";
import { type Field, parseNumber } from "../common/fields.ts";
import { entityOf, type Handle } from "./things.ts";

const NONE = "none";

export function partFields(view: View, handle: Handle): Field[] {
  const world = sideIn(view);
  const { stores } = world.registry;
  const entity = entityOf(world, handle) as number;
  const offered = world.plugins
    .flatMap((plugin: TablePlugin) => Object.entries(plugin.game?.parts ?? {}))
    .flatMap(([name, kinds]) => (kinds.includes(handle.kind) ? name : []));
  if (offered.length === 0) return [];
  const part = offered.find((name) => hasComponent(world, entity, stores[name]));
  const change = (label: string, components: object): string =>
    edit(view.timeline, label, { kind: handle.kind, entity: handle.serial, fields: { components } });
  const choice: Field = {
    label: "Part of the game",
    value: part ?? NONE,
    choices: [NONE, ...offered],
    isWide: true,
    commit: (name) =>
      change(
        `Changed a ${handle.kind}'s part.`,
        Object.fromEntries(offered.map((each) => [each, each === name ? {} : null])),
      ),
  };
  if (!part) return [choice];
  const values = Object.fromEntries(Object.entries(stores[part]).map(([name, column]) => [name, column[entity]]));
  const numbers = Object.keys(values).map(
    (name): Field => ({
      label: sentence(name),
      value: String(values[name]),
      commit: (text) => change(`Changed a ${handle.kind}.`, { [part]: { ...values, [name]: parseNumber(name, text) } }),
    }),
  );
  return [choice, ...numbers];
}
