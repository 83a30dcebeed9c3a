// From a table to a world. From then on the world is the only state.
import { addEntity } from "bitecs";
import { type Bodies, KIND_NAMES, KINDS, type Kind, spawn } from "../sim/bodies.ts";
import type { Declarations } from "../sim/registry.ts";
import { createEmptyWorld, type Plugin, type World } from "../sim/world.ts";
import { checkBody } from "./check.ts";
import { checkComponents, savedNames, writeComponents } from "./components.ts";
import { formatCount, TableError } from "./error.ts";
import { writeLoads } from "./impulses.ts";
import { giveRoles } from "./roles.ts";
import { scatterArea, scatterBalls, takenBoxes } from "./scatter.ts";
import type { Table } from "./schema.ts";

/** Throws a TableError if the table's scatter does not fit, or if it names a component that no plugin declares. */
export function buildWorld(table: Table, plugins: Plugin[]): World {
  const { name, hint, rules, tickMs, maxSpeed, pauseOnTunnel, cue, scatter, walls, balls } = table;
  const scattered = scatter ? scatterBalls(takenBoxes(table), scatter, scatterArea(table)) : [];
  const world = createEmptyWorld(plugins, walls.length + (table.rails?.length ?? 0) + balls.length + scattered.length);
  const puzzle = table.puzzle && { ...table.puzzle, fixedWalls: table.puzzle.fixedWalls ?? walls.length };
  const { outcome, reason, ...tallies } = table.stats;
  world.caption = { name, hint };
  world.settings = structuredClone({ rules, tickMs, maxSpeed, pauseOnTunnel, cue, puzzle, scatter });
  world.stats = {
    ...tallies,
    ...((puzzle || table.fence) && { outcome: outcome ?? "playing" }),
    ...(puzzle && reason && { reason }),
  };
  setPhysics(world, table);

  const give = (entity: number, components: Declarations, names: string[], place: string): void => {
    checkComponents(world, components, names, place);
    writeComponents(world, entity, components);
  };
  const general = savedNames(world);
  give(world.table, table.components ?? {}, general, "components");
  if (table.fence) give(world.table, { Fence: table.fence }, general, "fence");
  for (const kind of KIND_NAMES) {
    const { list } = KINDS[kind];
    const names = savedNames(world, kind);
    for (const [i, body] of table[list]?.entries() ?? []) {
      const entity = spawn(world, kind, body);
      if (body.components) give(entity, body.components, names, `${list}[${i}].components`);
    }
  }
  for (const ball of scattered) spawn(world, "ball", ball);
  for (const [i, { components }] of table.entities?.entries() ?? []) {
    give(addEntity(world), components, general, `entities[${i}].components`);
  }
  giveRoles(world, table);
  writeLoads(world, table.loads);
  return world;
}

export type Physics = Partial<Pick<Table, "drag" | "gravity" | "restitution">>;

/** Writes those of the table's own components that are given. */
export function setPhysics({ components, table }: World, { drag, gravity, restitution }: Physics): void {
  const { Drag, Gravity, Restitution } = components;
  if (drag !== undefined) Drag.value[table] = drag;
  if (gravity) [Gravity.x[table], Gravity.y[table]] = [gravity.x, gravity.y];
  if (restitution !== undefined) Restitution.value[table] = restitution;
}

/** Adds what a table file would list, by the file's own rules, so that whatever is built can be saved. */
export function addBody(world: World, kind: Kind, data: unknown): number {
  const { max, list, entitiesOf } = KINDS[kind];
  const body: Bodies[Kind] = checkBody(kind, data);
  if (entitiesOf.count(world) >= max) throw new TableError(`a table holds at most ${formatCount(max)} ${list}`);
  if (body.components) checkComponents(world, body.components, savedNames(world, kind), "components");
  const entity = spawn(world, kind, body);
  writeComponents(world, entity, body.components ?? {});
  return entity;
}

/** Clears all that a table file counts, for a run from tick 0. */
export function resetCounts(world: World): void {
  const { cue } = world.settings;
  const hasOutcome = world.stats.outcome || world.settings.puzzle;
  world.stats = { ticks: 0, ballBounces: 0, wallBounces: 0, sunk: 0, ...(hasOutcome && { outcome: "playing" }) };
  if (cue) cue.shots = 0;
}
