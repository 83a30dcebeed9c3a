// From a table to a world.
import { addComponent, addEntity, getAllEntities, hasComponent } from "bitecs";
import { type Bodies, type ComponentValues, type Listed, spawn, writeFields } from "../sim/bodies.ts";
import { type Holder, KIND_NAMES, KINDS, type Kind } from "../sim/kinds.ts";
import { createEmptyWorld, type Plugin, type World } from "../sim/world.ts";
import { borderTest } from "./border.ts";
import { checkBody } from "./check.ts";
import { checkComponents, isBuiltIn, writeComponents } from "./components.ts";
import { formatCount, TableError } from "./error.ts";
import { faultIn } from "./faults.ts";
import { writeLoads } from "./impulses.ts";
import { scatterArea, scatterBalls, takenBoxes } from "./scatter.ts";
import type { Table } from "./schema.ts";
import { dataIn, type Section, sectionsOf } from "./section.ts";

/** Every wall, rail, pocket, ball and other entity that the table lists. */
export const listedIn = (table: Table): Listed[] => [
  ...KIND_NAMES.flatMap((kind): Listed[] => table[KINDS[kind].list] ?? []),
  ...(table.entities ?? []),
];

const highestId = (listed: Listed[]): number => listed.reduce((most, { id = 0 }) => Math.max(most, id), 0);

/** The first serial number that the table's own entities leave free. */
export function nextSerialAfter(table: Table): number {
  const listed = listedIn(table);
  return highestId(listed) + listed.filter(({ id }) => !id).length + (table.scatter?.count ?? 0) + 1;
}

/** Throws a TableError if the table's scatter does not fit, or if it names a component that no plugin declares. */
export function buildWorld(table: Table, plugins: Plugin[]): World {
  const { name, hint, rules, tickMs, maxSpeed, pauseOnTunnel, scatter, walls } = table;
  const scattered = scatter ? scatterBalls(takenBoxes(table), scatter, scatterArea(table)) : [];
  const listed = listedIn(table);
  const world = createEmptyWorld(plugins, listed.length + scattered.length);
  world.settings = { name, hint, rules, tickMs, maxSpeed, pauseOnTunnel };
  world.stats = { ...table.stats };
  writeFields(world, "table", world.table, table);

  let hasBuiltIn = false;
  const give = (entity: number, components: ComponentValues, holder: Holder | undefined, place: string): void => {
    checkComponents(world, components, holder, place);
    writeComponents(world, entity, components);
    hasBuiltIn ||= Object.keys(components).some(isBuiltIn);
  };
  const taken = new Set<number>();
  const add = (kind: Kind | undefined, item: Listed, list: string, index: number): number => {
    const { id, components } = item;
    if (id && taken.has(id)) throw new TableError(`(${id}) is given twice`, `${list}[${index}].id`);
    if (id) taken.add(id);
    const entity = withSerialNumber(world, id, () =>
      kind ? spawn(world, kind, item as Bodies[Kind]) : addEntity(world),
    );
    if (components) give(entity, components, kind, `${list}[${index}].components`);
    return entity;
  };

  world.nextSerial = highestId(listed) + 1;
  give(world.table, table.components ?? {}, "table", "components");
  const spawned = {} as Record<`${Kind}s`, number[]>;
  for (const kind of KIND_NAMES) {
    const { list } = KINDS[kind];
    spawned[list] = (table[list] ?? []).map((body, i) => add(kind, body, list, i));
  }
  for (const ball of scattered) addComponent(world, spawn(world, "ball", ball), world.components.Scattered);
  for (const [i, item] of table.entities?.entries() ?? []) add(undefined, item, "entities", i);
  resolveReferences(world);
  // The schema has checked the fields of each kind, but not built-in components that are given by name.
  const fault = hasBuiltIn && faultIn(world);
  if (fault) throw new TableError(fault);
  const isBorder = borderTest(walls.filter(({ vx, vy }) => !vx && !vy));
  for (const [i, wall] of walls.entries()) {
    if (isBorder(wall) && !wall.vx && !wall.vy) addComponent(world, spawned.walls[i], world.components.Border);
  }
  for (const section of sectionsOf(plugins))
    if (dataIn(table, section)) section.load(world, dataIn(table, section), spawned);
  writeLoads(world, table.loads);
  return world;
}

/** Adds an entity under this serial number, or else under the next one. */
export function withSerialNumber(world: World, serial: number | undefined, add: () => number): number {
  if (serial === undefined) return add();
  const { nextSerial } = world;
  world.nextSerial = serial;
  const entity = add();
  world.nextSerial = Math.max(nextSerial, serial + 1);
  return entity;
}

/** Turns the ids in reference fields into entities. A file names an entity by its `id`, and the table itself by -1. */
function resolveReferences(world: World): void {
  const references = world.registry.columns.filter(({ isReference }) => isReference);
  if (references.length === 0) return;
  const entities = getAllEntities(world);
  const byId = new Map(entities.map((entity) => [world.serial.value[entity] || -1, entity]));
  for (const { component, field, store, values } of references) {
    for (const entity of entities.filter((each) => values[each] !== 0 && hasComponent(world, each, store))) {
      const target = byId.get(values[entity]);
      if (!target) throw new TableError(`(${values[entity]}) is not the id of anything`, `${component}.${field}`);
      values[entity] = target;
    }
  }
}

export function checkRoomInList(world: World, kind: Kind): void {
  const { max, list, entitiesOf } = KINDS[kind];
  if (entitiesOf.count(world) >= max) throw new TableError(`a table holds at most ${formatCount(max)} ${list}`);
}

/** Adds a body after checking it as a table file's would be, so that whatever a program builds can be saved. */
export function addBody(world: World, kind: Kind, data: unknown): number {
  const body: Bodies[Kind] = checkBody(kind, data);
  checkRoomInList(world, kind);
  if (body.components) checkComponents(world, body.components, kind, "components");
  const entity = spawn(world, kind, body);
  writeComponents(world, entity, body.components ?? {});
  return entity;
}

/** The table with its counters at zero and no replay. If it is like that already, the same object is returned. */
export function fromTickZero(table: Table, sections: Section[]): Table {
  const cleared: Record<string, unknown> = {
    replay: undefined,
    stats: { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0, ...(table.stats.outcome && { outcome: "playing" }) },
  };
  for (const section of sections) {
    if (section.atTickZero && dataIn(table, section)) cleared[section.key] = section.atTickZero(dataIn(table, section));
  }
  const isClear = Object.entries(cleared).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(table[key as keyof Table]),
  );
  return isClear ? table : { ...table, ...cleared };
}
