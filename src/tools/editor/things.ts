// Adding, changing and removing bodies of every kind. Keys, the pointer and the inspector all come here.

import { hasComponent } from "bitecs";
import { capsuleBox, distanceToCapsule } from "../../math/capsule.ts";
import { centre, distanceTo, type Point, type Rect, SIDES } from "../../math/rect.ts";
import { tidy } from "../../math/round.ts";
import {
  type Ball,
  type Bodies,
  capsuleOf,
  type Pocket,
  type Rail,
  readBody,
  readerOf,
  type Wall,
} from "../../sim/bodies.ts";
import { FIELDS, KIND_NAMES, KINDS, type Kind } from "../../sim/kinds.ts";
import { withSerial } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";
import { checkBody } from "../../table/check.ts";
import { checkRoomInList } from "../../table/load.ts";
import { edit, upTo } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { atRestart } from "../../timeline/restart.ts";
import { type Fields, isEdit } from "../../timeline/run.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { kindOf } from "../common/ghost.ts";

export type Thing = Bodies[Kind];

/** A field that is given as undefined goes back to its default. */
export type Changes = Partial<Wall & Rail & Ball & Pocket>;

/** A wall, or a zone of that shape. */
export const isRect = (thing: Thing): thing is Thing & Rect => "left" in thing;
export const isRail = (thing: Thing): thing is Rail => "factor" in thing && !isRect(thing);
export const isBall = (thing: Thing): thing is Ball => "vx" in thing && !("factor" in thing);

const numbersOf = (thing: object): Record<string, number> => thing as Record<string, number>;

const SHAPE = [...SIDES, "x", "y", "x2", "y2", "r"];

/** A handle names the same thing after a rewind, an undo or a restart, and on both sides of a comparison. */
export interface Handle {
  kind: Kind;
  serial: number;
}

export const handleOf = (world: World, kind: Kind, entity: number): Handle => ({
  kind,
  serial: world.serial.value[entity],
});

export const entityOf = (world: World, { kind, serial }: Handle): number | undefined =>
  withSerial(world, KINDS[kind].entitiesOf(world), serial);

export function readThing(world: World, handle: Handle): Thing | undefined {
  const entity = entityOf(world, handle);
  return entity === undefined ? undefined : readBody(world, handle.kind, entity);
}

/** Such as "ball 3", by its place in the table file. */
export const nameOf = (world: World, handle: Handle): string =>
  `${handle.kind} ${KINDS[handle.kind].entitiesOf(world).indexOf(entityOf(world, handle) ?? 0)}`;

export const middleOf = (thing: Thing): Point => centre(isRect(thing) ? thing : capsuleBox(capsuleOf(thing)));

export const isBorder = (world: World, handle: Handle): boolean =>
  hasComponent(world, entityOf(world, handle) ?? 0, world.components.Border);

/** The new thing's serial number is the world's `nextSerial` before the call. */
export function addThing(timeline: Timeline, kind: Kind, thing: Thing): string {
  settle(timeline);
  const { world } = timeline.main;
  const fields = { ...checkBody(kind, thing) };
  checkRoomInList(world, kind);
  const shape = (each: object): string => JSON.stringify(each, SHAPE);
  const read = readerOf(world, kind);
  if (kind !== "ball" && KINDS[kind].entitiesOf(world).some((entity) => shape(read(entity)) === shape(thing))) {
    throw new Refusal(`There is a ${kind} in that very place already.`);
  }
  const noun = isRail(thing) && thing.x2 === undefined ? "peg" : kind;
  const label = "factor" in thing ? `Placed a ${kindOf(thing.factor)} ${noun}.` : `Added a ${kind}.`;
  return edit(timeline, label, { kind, entity: world.nextSerial, fields, isNew: true, makesRoom: true });
}

/**
 * Writes only the fields given. `typed` numbers come one at a time, so a half-typed shape or place is not final: an
 * obstacle's edit is merged with the one before, and a ball is left where it is put.
 */
export function changeThing(timeline: Timeline, handle: Handle, changes: Changes, typed = false): string {
  settle(timeline);
  const { kind, serial } = handle;
  const old = readThing(timeline.main.world, handle);
  if (!old) throw new Refusal(`That ${kind} is no longer on the table.`);
  const isReshaped = SHAPE.some((key) => key in changes);
  const checked = checkBody(kind, { ...old, ...changes });
  const thing: Fields = { ...checked, ...(isRail(checked) && capsuleOf(checked)) };
  // The shape of a wall or a rail is one value, so a change to any part of it gives them all.
  const shape = isReshaped && "factor" in thing ? SHAPE.filter((key) => key in thing) : [];
  const fields = Object.fromEntries([...shape, ...Object.keys(changes)].map((key) => [key, thing[key] ?? null]));

  const atStart = isInFlight(timeline, handle, old) ? withoutMotion(timeline, handle, fields, old) : undefined;
  const isDropped = (key: string): boolean => !!atStart && !(key in atStart) && fields[key] !== numbersOf(old)[key];
  const change = { kind, entity: serial, fields, makesRoom: isReshaped && !(typed && kind === "ball") };
  const label = `Changed a ${kind}${Object.keys(fields).some(isDropped) ? ", for this run" : ""}.`;
  return edit(timeline, label, change, { atStart, continuesLast: typed && isReshaped && kind !== "ball" });
}

/** Whether the thing can move and has had a tick to do so. Its present place then says nothing about its start. */
function isInFlight({ run, now }: Timeline, { kind, serial }: Handle, thing: Changes): boolean {
  const added = run.log.find((entry) => isEdit(entry) && entry.isNew && entry.entity === serial);
  return (
    (kind === "ball" || !!thing.vx || !!thing.vy || !!thing.spin) && now.tick > (added?.tick ?? run.start.stats.ticks)
  );
}

/** What Restart keeps of a change in mid-flight. A new size is kept, at the place where the thing starts. */
function withoutMotion(timeline: Timeline, handle: Handle, fields: Fields, old: Thing): Fields {
  const kept: Record<string, unknown> = { ...fields };
  const sizeIn = (thing: object, far: string, near: string): number =>
    tidy(numbersOf(thing)[far] - numbersOf(thing)[near]);
  const motion = FIELDS[handle.kind].filter(({ key, isMotion }) => isMotion && key in fields);
  for (const { key } of motion) delete kept[key];
  const resized = motion.filter(
    ({ key, sizeFrom }) => sizeFrom && sizeIn(fields, key, sizeFrom) !== sizeIn(old, key, sizeFrom),
  );
  if (resized.length === 0) return kept;
  const start = atRestart(timeline, (world) => readThing(world, handle), upTo(timeline.run, timeline.now)) ?? old;
  for (const { key, sizeFrom = "" } of resized)
    kept[key] = tidy(numbersOf(start)[sizeFrom] + sizeIn(fields, key, sizeFrom));
  return kept;
}

export const removeThing = (timeline: Timeline, { kind, serial }: Handle): string =>
  edit(timeline, `Removed a ${kind}.`, { kind, entity: serial, fields: null });

const depthIn = ({ left, top, right, bottom }: Rect, x: number, y: number): number =>
  Math.min(x - left, right - x, y - top, bottom - y);

/** The thing nearest a point, if one is `within` that distance. Of several equally near, the topmost. */
export function thingNear(world: World, { x, y }: Point, within = Infinity): Handle | undefined {
  let [nearest, least]: [Handle | undefined, number] = [undefined, within];
  for (const kind of KIND_NAMES) {
    const read = readerOf(world, kind);
    for (const entity of KINDS[kind].entitiesOf(world)) {
      const thing = read(entity) as Thing;
      const outside = isRect(thing)
        ? distanceTo(thing, x, y) || -depthIn(thing, x, y)
        : distanceToCapsule(capsuleOf(thing), x, y);
      // A zone is picked by its edge, so that the table under it can still be drawn on.
      const distance = kind === "zone" ? Math.abs(outside) : Math.max(outside, 0);
      if (distance <= least) [nearest, least] = [handleOf(world, kind, entity), distance];
    }
  }
  return nearest;
}
