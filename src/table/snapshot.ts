// From a world to a table. Loading that table gives a world that runs on in the very same way.
import { getAllEntities, query } from "bitecs";
import { type Listed, readerOf } from "../sim/bodies.ts";
import { KIND_NAMES, KINDS, type Kind } from "../sim/kinds.ts";
import { frictionOf, restitutionOf } from "../sim/measures.ts";
import { ballsOf, inTableOrder } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { componentsReader } from "./components.ts";
import { TableError } from "./error.ts";
import { faultIn } from "./faults.ts";
import { readLoads } from "./impulses.ts";
import { type Table, VERSION } from "./schema.ts";
import { sectionsOf, type TablePlugin } from "./section.ts";

/** The world as a table file: plain data, ready for JSON.stringify. Entities get ids only if they are needed. */
export const snapshot = (world: World): Table => tableOf(world, false);

/** A snapshot with each entity's serial number as its id, so that logged edits still find their entities. */
export const snapshotWithIds = (world: World): Table => tableOf(world, true);

function tableOf(world: World, keepsSerials: boolean): Table {
  const fault = faultIn(world);
  if (fault) throw new TableError(`the world cannot be saved: ${fault}`);
  const lists = listEntities(world);
  const ids = keepsSerials ? world.serial.value : idsIfNeeded(world, [...lists.values()].flat());
  const idOf = (entity: number): number => (entity === world.table ? -1 : (ids?.[entity] ?? 0));
  const listOf = <T>(kind?: Kind): T[] => {
    if (lists.get(kind)?.length === 0) return [];
    const [readFields, readComponents] = [kind && readerOf(world, kind), componentsReader(world, kind, idOf)];
    return (lists.get(kind) ?? []).map((entity) => {
      const item: Listed = (readFields?.(entity) as Listed) ?? {};
      const components = readComponents(entity);
      if (components) item.components = components;
      if (ids) item.id = ids[entity];
      return item as T;
    });
  };
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

  const { name, hint, rules, tickMs, maxSpeed, pauseOnTunnel } = world.settings;
  const table: Table = {
    version: VERSION,
    name,
    hint,
    rules,
    tickMs,
    maxSpeed,
    ...readerOf(world, "table")(world.table),
    restitution: restitutionOf(world) < 1 ? restitutionOf(world) : undefined,
    friction: frictionOf(world) || undefined,
    pauseOnTunnel,
    ...Object.fromEntries(sectionsOf(world.plugins).map(({ key, save }) => [key, save(world)])),
    components: componentsReader(world, "table", idOf)(world.table),
    stats: { ...world.stats },
    walls: listOf("wall"),
    rails: unlessEmpty(listOf("rail")),
    pockets: listOf("pocket"),
    zones: unlessEmpty(listOf("zone")),
    balls: listOf("ball"),
    entities: unlessEmpty(listOf()),
    loads: readLoads(world),
  };
  return Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined)) as unknown as Table;
}

/**
 * The entities to save, by kind. An entity of two kinds is listed under the first. One of no kind is listed last, under
 * `undefined`, and only if it has components or something refers to it.
 */
function listEntities(world: World): Map<Kind | undefined, number[]> {
  const isListed = new Uint8Array(world.registry.capacity);
  isListed[world.table] = 1;
  const unlisted = (entities: readonly number[]): number[] => entities.filter((entity) => isListed[entity]++ === 0);
  const lists = new Map<Kind | undefined, number[]>(
    KIND_NAMES.map((kind) => [kind, unlisted(KINDS[kind].entitiesOf(world))]),
  );
  const [readComponents, targets] = [componentsReader(world, undefined, Number), targetsIn(world)];
  const others = unlisted(getAllEntities(world)).filter((entity) => targets.has(entity) || readComponents(entity));
  return lists.set(undefined, inTableOrder(world, others));
}

/** The entities that a component refers to. */
function targetsIn(world: World): Set<number> {
  const references = world.registry.columns.filter(({ isReference }) => isReference);
  return new Set(references.flatMap(({ values }) => getAllEntities(world).flatMap((entity) => values[entity] || [])));
}

/**
 * Numbers the entities in table order, or returns undefined if the file needs no ids. A file's lists keep that order
 * within each kind, which is enough for the physics. Ids are needed when a reference must name its target, or when the
 * order across kinds can matter: to an outside plugin's systems, or to a ball that may get its Velocity back.
 */
function idsIfNeeded(world: World, inFileOrder: number[]): Float64Array | undefined {
  const serials = world.serial.value;
  const isShuffled = (): boolean =>
    inFileOrder.some((entity, i) => i > 0 && serials[entity] < serials[inFileOrder[i - 1]]);
  const hasStoppedBall = query(world, [world.components.Radius]).length > ballsOf.count(world);
  const orderShows = hasStoppedBall || world.plugins.some(({ isForeign }: TablePlugin) => isForeign);
  if (!(orderShows && isShuffled()) && targetsIn(world).size === 0) return undefined;
  const ids = new Float64Array(world.registry.capacity);
  for (const [place, entity] of inTableOrder(world, inFileOrder).entries()) ids[entity] = place + 1;
  return ids;
}
