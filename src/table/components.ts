// The `components` of a table file: whatever an entity has beyond the fields of its kind.
import { addComponent, hasComponent, query, removeComponent } from "bitecs";
import type { ComponentValues } from "../sim/bodies.ts";
import { COMPONENTS, IMPLIED } from "../sim/components.ts";
import { componentsOf, type Holder } from "../sim/kinds.ts";
import type { World } from "../sim/world.ts";
import { TableError } from "./error.ts";

export const isBuiltIn = (name: string): boolean => Object.hasOwn(COMPONENTS, name) || Object.hasOwn(IMPLIED, name);

/** Reads the components that the holder's own fields do not cover. `idOf` names an entity in the file. */
export function componentsReader(
  world: World,
  holder: Holder | undefined,
  idOf: (entity: number) => number,
): (entity: number) => ComponentValues | undefined {
  const { stores, columns } = world.registry;
  const own: readonly string[] = holder ? componentsOf(holder) : [];
  const unsaved = [...Object.keys(IMPLIED), ...world.plugins.flatMap((plugin) => plugin.unsaved ?? [])];
  const others = Object.keys(world.components)
    .filter((name) => !own.includes(name) && !unsaved.includes(name))
    .map((name) => ({ name, members: new Set(query(world, [stores[name]])) }))
    .filter(({ members }) => members.size > 0);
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
    let components: ComponentValues | undefined;
    const note = (name: string, values: ComponentValues[string]): void => {
      components = { ...components, [name]: values };
    };
    for (const { name, members } of others) if (members.has(entity)) note(name, valuesOf(name, entity));
    // Fields that are 0 cannot tell whether the component is there, though a system that writes to it can.
    if (holder === "table") for (const name of own) if (!hasComponent(world, entity, stores[name])) note(name, null);
    const { Velocity, Mass, Radius } = world.components;
    if (holder === "wall" && !Velocity.x[entity] && !Velocity.y[entity] && hasComponent(world, entity, Velocity)) {
      note("Velocity", { x: 0, y: 0 });
    }
    // A file's `mass` is taken to follow the radius if it is the radius squared.
    if (holder === "ball" && Mass.value[entity] === Radius.value[entity] * Radius.value[entity]) {
      note("Mass", { value: Mass.value[entity] });
    }
    return components;
  };
}

/** What the fields of a kind cannot always tell, and a snapshot then gives by name. */
const ALSO_BY_NAME: Partial<Record<Holder, string>> = { wall: "Velocity", ball: "Mass" };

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
    const isOwn = holder && componentsOf(holder).some((own) => own === name) && ALSO_BY_NAME[holder] !== name;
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
