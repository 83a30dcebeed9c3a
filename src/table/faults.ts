// A system can write anything into a component. A value that a table file could not hold must be caught at once: left
// alone, it would spread from ball to ball, or make a save that does not open.
import { entityExists } from "bitecs";
import { COMPONENTS } from "../sim/components.ts";
import { FIELDS, type HeldField, type Holder, KIND_NAMES, KINDS } from "../sim/kinds.ts";
import { pocketsOf, wallsOf, zonesOf } from "../sim/queries.ts";
import type { Field } from "../sim/registry.ts";
import type { World } from "../sim/world.ts";
import { formatRange } from "./error.ts";

/** Describes the first value that is outside its field's range, if there is one. */
export function faultIn(world: World): string | undefined {
  for (const { component, field, initial, isReference, values } of world.registry.columns) {
    if (!isReference && isAllFinite(values, initial)) continue;
    for (let entity = 1; entity < values.length; entity++) {
      const value = values[entity];
      if (value === initial || (isReference ? entityExists(world, value) : Number.isFinite(value))) continue;
      const wanted = isReference
        ? "an entity, or 0 for none"
        : `a finite number${component === "Color" ? ', such as colorValue("#ff8800")' : ""}`;
      if (entityExists(world, entity)) return describe(`${component}.${field}`, entity, value, wanted);
    }
  }
  for (const holder of [...KIND_NAMES, "table"] satisfies Holder[]) {
    const entities = holder === "table" ? [world.table] : KINDS[holder].entitiesOf(world);
    if (entities.length === 0) continue;
    for (const field of FIELDS[holder]) {
      const fault = outOfRange(world, field, entities);
      if (fault) return fault;
    }
  }
  return insideOut(world);
}

/** A fast first pass. It matters because `faultIn` runs after every system of a plugin. */
function isAllFinite(values: Float64Array, initial: number): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i]) && values[i] !== initial) return false;
  return true;
}

const describe = (field: string, entity: number, value: number, wanted: string): string =>
  `${field} of entity ${entity} is ${value}; it must be ${wanted}`;

function outOfRange(world: World, field: HeldField, entities: readonly number[]): string | undefined {
  const { component, name, range, isWhole } = field;
  const [min, max] = range;
  const values = world.registry.stores[component][name];
  const unset = (COMPONENTS[component] as Record<string, Field>)[name].default;
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    const value = values[entity];
    if (value === unset || (value >= min && value <= max && (!isWhole || Number.isInteger(value)))) continue;
    return describe(`${component}.${name}`, entity, value, `${isWhole ? "a whole number " : ""}${formatRange(range)}`);
  }
  return undefined;
}

function insideOut(world: World): string | undefined {
  const { Pocket } = world.components;
  for (const [name, entities] of [
    ["WallRect", wallsOf(world)],
    ["ZoneRect", zonesOf(world)],
  ] as const) {
    const { left, top, right, bottom } = world.components[name];
    for (const entity of entities) {
      if (right[entity] <= left[entity])
        return describe(`${name}.right`, entity, right[entity], `greater than left (${left[entity]})`);
      if (bottom[entity] <= top[entity])
        return describe(`${name}.bottom`, entity, bottom[entity], `greater than top (${top[entity]})`);
    }
  }
  const pocket = pocketsOf(world).find((each) => Pocket.maxSpeed[each] < Pocket.minSpeed[each]);
  return pocket ? describe("Pocket.maxSpeed", pocket, Pocket.maxSpeed[pocket], "no less than minSpeed") : undefined;
}
