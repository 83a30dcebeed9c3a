import { addComponent, removeEntity } from "bitecs";
import { spawn } from "../sim/bodies.ts";
import { KIND_NAMES, KINDS } from "../sim/kinds.ts";
import type { World } from "../sim/world.ts";
import { borderTest } from "./border.ts";
import { checkTable } from "./check.ts";
import { checkComponents, writeComponents } from "./components.ts";
import { TableError } from "./error.ts";

/** Replaces every body with those of a level. The level is checked first, so an invalid one changes nothing. */
export function replaceBodies(world: World, data: object): void {
  const level = checkTable(data);
  const lists: string[] = KIND_NAMES.map((kind) => KINDS[kind].list);
  const stray = Object.keys(data).find((key) => !lists.includes(key));
  if (stray) throw new TableError(`is no part of a level, which has only ${lists.join(", ")}`, stray);
  const bodies = KIND_NAMES.flatMap((kind) => (level[KINDS[kind].list] ?? []).map((body, i) => ({ kind, body, i })));
  for (const { kind, body, i } of bodies)
    checkComponents(world, body.components ?? {}, kind, `${KINDS[kind].list}[${i}].components`);

  for (const entity of new Set(KIND_NAMES.flatMap((kind) => KINDS[kind].entitiesOf(world))))
    removeEntity(world, entity);
  const fixed = level.walls.filter(({ vx, vy }) => !vx && !vy);
  const borders = new Set<object>(fixed.filter(borderTest(fixed)));
  for (const { kind, body } of bodies) {
    const entity = spawn(world, kind, body);
    writeComponents(world, entity, body.components ?? {});
    if (borders.has(body)) addComponent(world, entity, world.components.Border);
  }
  world.events.isNewLevel = true;
}
