// The `components` of a table file: whatever an entity has beyond the fields of its kind.
import { addComponent, hasComponent, query, removeComponent } from "bitecs";
import type { ComponentValues } from "../sim/bodies.ts";
import { COMPONENTS, IMPLIED } from "../sim/components.ts";
import { componentsOf, type Holder } from "../sim/kinds.ts";
import type { World } from "../sim/world.ts";
import { TableError } from "./error.ts";

export const isBuiltIn = (name: string): boolean => Object.hasOwn(COMPONENTS, name) || Object.hasOwn(IMPLIED, name);

/** The built-in components that a file may give under `components`, although the kind has fields for them. */
const ALSO_BY_NAME: Partial<Record<Holder, string[]>> = { wall: ["Velocity"], rail: ["Velocity"], ball: ["Mass"] };

/** Returns a function that reads the components which the holder's fields do not cover. `idOf` gives a file's id. */
export function componentsReader(
  world: World,
  holder: Holder | undefined,
  idOf: (entity: number) => number,
): (entity: number) => ComponentValues | undefined {
  const { stores, columns } = world.registry;
  const own: readonly string[] = holder ? componentsOf(holder) : [];
  const unsaved = [...Object.keys(IMPLIED), ...world.plugins.flatMap((plugin) => plugin.unsaved ?? [])];
  const others = Object.keys(world.components).filter((name) => !own.includes(name) && !unsaved.includes(name));
  // Few entities have extra components. Marking those first saves testing every component on every ball.
  const hasOthers = new Uint8Array(world.registry.capacity);
  for (const name of others) for (const entity of query(world, [stores[name]])) hasOthers[entity] = 1;
  const { Velocity, Mass, Radius } = world.components;
  const valuesOf = (name: string, entity: number): Record<string, number> =>
    Object.fromEntries(
      columns.flatMap(({ component, field, values, initial, isReference }) => {
        const value = values[entity];
        // JSON has no Infinity, and a reference to nothing has no id. A field that is left out gets its default.
        if (component !== name || (value === initial && (isReference || !Number.isFinite(value)))) return [];
        return [[field, isReference ? idOf(value) : value + 0]];
      }),
    );

  return (entity) => {
    // The fields cannot express three things, so these go under `components`: an obstacle's Velocity that is 0 for now,
    // a mass that only happens to equal the radius squared, and a component that has been taken off the table.
    const isAmbiguous =
      holder === "ball"
        ? Mass.value[entity] === Radius.value[entity] * Radius.value[entity]
        : (holder === "wall" || holder === "rail") &&
          !Velocity.x[entity] &&
          !Velocity.y[entity] &&
          hasComponent(world, entity, Velocity);
    if (!hasOthers[entity] && !isAmbiguous && holder !== "table") return undefined;
    const has = (name: string): boolean => hasComponent(world, entity, stores[name]);
    const names = [...others.filter(has), ...((holder && isAmbiguous && ALSO_BY_NAME[holder]) || [])];
    const lacking = holder === "table" ? own.filter((name) => !has(name)) : [];
    const entries = [...names.map((name) => [name, valuesOf(name, entity)]), ...lacking.map((name) => [name, null])];
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
}

/** Throws unless the world knows all these components and fields. `place` is where they stand in the file. */
export function checkComponents(
  world: World,
  components: ComponentValues,
  holder: Holder | undefined,
  place: string,
): void {
  for (const [name, fields] of Object.entries(components)) {
    if (!Object.hasOwn(world.components, name)) {
      throw new TableError("is a component that no plugin declares", `${place}.${name}`);
    }
    const isOwn = holder && componentsOf(holder).some((own) => own === name) && !ALSO_BY_NAME[holder]?.includes(name);
    if (isOwn && fields)
      throw new TableError(`is built in: give it through the ${holder}'s own fields`, `${place}.${name}`);
    const known = Object.keys(world.registry.stores[name]);
    const unknown = Object.keys(fields ?? {}).find((field) => !known.includes(field));
    if (unknown) {
      const cause = `is not a known field (${name} has ${known.join(", ") || "none"})`;
      throw new TableError(cause, `${place}.${name}.${unknown}`);
    }
  }
}

export function writeComponents(world: World, entity: number, components: ComponentValues): void {
  for (const [name, fields] of Object.entries(components)) {
    const store = world.registry.stores[name];
    (fields ? addComponent : removeComponent)(world, entity, store);
    for (const [field, value] of Object.entries(fields ?? {})) store[field][entity] = value;
  }
}
