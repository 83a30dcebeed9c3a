// The `components` of a table file: whatever an entity has beyond the fields of its kind.
import { addComponent, hasComponent } from "bitecs";
import { KINDS, type Kind } from "../sim/bodies.ts";
import { COMPONENTS, ROLES } from "../sim/components.ts";
import type { Declarations } from "../sim/registry.ts";
import type { World } from "../sim/world.ts";
import { TableError } from "./error.ts";

/** Those of ours that mean something on any entity. The others belong to a kind, whose fields have ranges. */
const GENERAL = ["Position", "Velocity", "Color"];

const isBuiltIn = (name: string): boolean => Object.hasOwn(COMPONENTS, name) || Object.hasOwn(ROLES, name);

/** The components that a file holds under `components`, for an entity of this kind or of none. */
export function savedNames(world: World, kind?: Kind): string[] {
  const covered: string[] = kind ? [...KINDS[kind].components, ...(KINDS[kind].excluded ?? [])] : [];
  const unsaved = world.plugins.flatMap((plugin) => plugin.unsaved ?? []);
  return Object.keys(world.components).filter(
    (name) => (GENERAL.includes(name) || !isBuiltIn(name)) && !covered.includes(name) && !unsaved.includes(name),
  );
}

export function readComponents(world: World, entity: number, names: string[]): Declarations | undefined {
  let components: Declarations | undefined;
  for (const name of names) {
    const store = world.registry.stores[name];
    if (!hasComponent(world, entity, store)) continue;
    components ??= {};
    components[name] = {};
    for (const [field, values] of Object.entries(store)) {
      // JSON would turn it into null, and the file would not open.
      if (!Number.isFinite(values[entity]))
        throw new Error(`${name}.${field} of entity ${entity} is ${values[entity]}`);
      components[name][field] = values[entity] + 0;
    }
  }
  return components;
}

/** Throws unless these are all among `names`, with known fields. `place` is where they stand in the file. */
export function checkComponents(world: World, components: Declarations, names: string[], place: string): void {
  for (const [name, fields] of Object.entries(components)) {
    if (!names.includes(name)) {
      const cause = isBuiltIn(name)
        ? "is built in, and cannot be given here"
        : "is a component that no plugin declares";
      throw new TableError(`${place}.${name} ${cause}`);
    }
    const known = Object.keys(world.registry.stores[name]);
    const unknown = Object.keys(fields).find((field) => !known.includes(field));
    if (unknown) {
      throw new TableError(
        `${place}.${name}.${unknown} is not a known field (${name} has ${known.join(", ") || "none"})`,
      );
    }
  }
}

export function writeComponents(world: World, entity: number, components: Declarations): void {
  for (const [name, fields] of Object.entries(components)) {
    const store = world.registry.stores[name];
    addComponent(world, entity, store);
    for (const [field, value] of Object.entries(fields)) store[field][entity] = value;
  }
}
