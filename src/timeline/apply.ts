// The one way in which an entry of the log reaches a world.
import { removeComponent, removeEntity } from "bitecs";
import { type Bodies, type ComponentValues, spawn, wallRect, writeFields } from "../sim/bodies.ts";
import { FIELDS, KINDS, type Kind } from "../sim/kinds.ts";
import { temperatureOf } from "../sim/measures.ts";
import { ballsOf, withSerial } from "../sim/queries.ts";
import { limited } from "../sim/settings.ts";
import type { World } from "../sim/world.ts";
import { writeComponents } from "../table/components.ts";
import { withSerialNumber } from "../table/load.ts";
import { makeRoom, roomIn } from "../table/makeRoom.ts";
import { type Edit, type Entry, type Fields, isEdit } from "./run.ts";

/**
 * When an edit is first applied, the new places of the balls that it shoves are recorded in it, and a replay only
 * copies those. A world that `hasOwnBalls`, such as the other side of a comparison, shoves its balls afresh and records
 * nothing. Returns a message if there was no room, but applies the edit even so.
 */
export function applyEntry(world: World, entry: Entry, hasOwnBalls = false): string | undefined {
  if (!isEdit(entry)) world.input = entry.input;
  else if (entry.kind === "table") changeTable(world, entry.fields ?? {});
  else return changeBody(world, entry.kind, entry, hasOwnBalls);
  return undefined;
}

function changeTable(world: World, { temperature, ...fields }: Fields): void {
  if (typeof temperature === "number") heatTo(world, temperature);
  writeFields(world, "table", world.table, fields);
  for (const [key, value] of Object.entries(fields)) {
    if (!FIELDS.table.some((field) => field.key === key)) Object.assign(world.settings, { [key]: value ?? undefined });
  }
}

/** Scales every ball's velocity and spin by one factor, to reach this temperature. */
function heatTo(world: World, temperature: number): void {
  const { x, y } = world.components.Velocity;
  const scale = Math.sqrt(temperature / temperatureOf(world));
  for (const ball of scale < Infinity ? ballsOf(world) : []) {
    [x[ball], y[ball]] = [limited(x[ball] * scale), limited(y[ball] * scale)];
    world.components.Spin.value[ball] *= scale;
  }
}

function changeBody(world: World, kind: Kind, edit: Edit, hasOwnBalls: boolean): string | undefined {
  const { entity: serial, fields, isNew, makesRoom } = edit;
  const entity = isNew
    ? withSerialNumber(world, serial, () => spawn(world, kind, fields as unknown as Bodies[Kind]))
    : withSerial(world, KINDS[kind].entitiesOf(world), serial);
  // After a change in the past, a ball that a later edit names may have been sunk.
  if (entity === undefined) return undefined;
  if (!fields) return void removeEntity(world, entity);

  const before = {
    inside: roomIn(world),
    from: kind === "wall" && !isNew ? wallRect(world, entity) : undefined,
    isNew,
  };
  if (!isNew) writeFields(world, kind, entity, fields);
  writeComponents(world, entity, (fields.components ?? {}) as ComponentValues);
  if (Object.keys(fields).length > 0) removeComponent(world, entity, world.components.Scattered);
  if (!makesRoom) return undefined;
  if (hasOwnBalls) return makeRoom(world, kind, entity, before);

  const { x, y } = world.components.Position;
  if (edit.shoved) {
    for (const [shoved, ...place] of edit.shoved) {
      const ball = withSerial(world, ballsOf(world), shoved);
      if (ball) [x[ball], y[ball]] = place;
    }
    return undefined;
  }
  const [oldX, oldY] = [x.slice(), y.slice()];
  const problem = makeRoom(world, kind, entity, before);
  edit.shoved = ballsOf(world)
    .filter((ball) => x[ball] !== oldX[ball] || y[ball] !== oldY[ball])
    .map((ball) => [world.serial.value[ball], x[ball], y[ball]]);
  return problem;
}
