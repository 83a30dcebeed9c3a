import { getAllEntities } from "bitecs";
import { type Bodies, KIND_NAMES, KINDS, type Kind } from "../sim/bodies.ts";
import { dragOf, gravityOf, hasGravity, restitutionOf } from "../sim/measures.ts";
import { inTableOrder, railsOf, wallsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { readComponents, savedNames } from "./components.ts";
import { readLoads } from "./impulses.ts";
import { playerWallsOf } from "./roles.ts";
import { type Table, VERSION } from "./schema.ts";

/** The world as a table file: plain data, ready for JSON.stringify. The fields always come in this order. */
export function snapshot(world: World): Table {
  const { rules, tickMs, maxSpeed, pauseOnTunnel, cue, puzzle } = structuredClone(world.settings);
  if (puzzle)
    puzzle.fixedWalls = Math.min(puzzle.fixedWalls ?? Infinity, wallsOf.count(world) - playerWallsOf.count(world));
  const { x, y } = gravityOf(world);
  const all = readComponents(world, world.table, savedNames(world)) ?? {};
  const { Fence, ...others } = all;
  const isFence = world.plugins.some(({ name }) => name === "fence");
  const components = isFence ? others : all;
  const table: Table = {
    version: VERSION,
    name: world.caption.name,
    hint: world.caption.hint,
    rules,
    tickMs,
    maxSpeed,
    drag: dragOf(world),
    gravity: hasGravity(world) ? { x: x + 0, y: y + 0 } : undefined,
    restitution: restitutionOf(world) < 1 ? restitutionOf(world) : undefined,
    pauseOnTunnel,
    cue,
    puzzle,
    fence: isFence ? Fence : undefined,
    components: Object.keys(components).length > 0 ? components : undefined,
    stats: { ...world.stats },
    walls: listOf(world, "wall"),
    rails: railsOf.count(world) > 0 ? listOf(world, "rail") : undefined,
    pockets: listOf(world, "pocket"),
    balls: listOf(world, "ball"),
    entities: otherEntities(world),
    loads: readLoads(world),
  };
  return Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined)) as unknown as Table;
}

function listOf<K extends Kind>(world: World, kind: K): Bodies[K][] {
  const { entitiesOf, read } = KINDS[kind];
  const names = savedNames(world, kind);
  return entitiesOf(world).map((entity) => {
    const components = readComponents(world, entity, names);
    return components ? { ...read(world, entity), components } : read(world, entity);
  });
}

/** Those that are neither wall, rail, pocket nor ball. */
function otherEntities(world: World): Table["entities"] {
  const isListed = new Uint8Array(world.registry.capacity);
  isListed[world.table] = 1;
  for (const kind of KIND_NAMES) for (const entity of KINDS[kind].entitiesOf(world)) isListed[entity] = 1;
  const names = savedNames(world);
  const others = getAllEntities(world).filter((entity) => !isListed[entity]);
  const entities = inTableOrder(world, others).flatMap((entity) => {
    const components = readComponents(world, entity, names);
    return components ? { components } : [];
  });
  return entities.length > 0 ? entities : undefined;
}
