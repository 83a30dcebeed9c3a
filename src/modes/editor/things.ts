// Adding, changing and removing walls, balls and pockets. Keys, the pointer and the inspector all come here.
import { hasComponent, removeComponent, removeEntity } from "bitecs";
import { centre, distanceTo, length, type Point, type Rect } from "../../math/rect.ts";
import { type Ball, type Bodies, KINDS, type Kind, type Pocket, type Wall, wallRect } from "../../sim/bodies.ts";
import { wallsOf, withSerial } from "../../sim/queries.ts";
import type { System, World } from "../../sim/world.ts";
import { checkBody } from "../../table/check.ts";
import { ballsUnder, isUnder, moveToFreeSpots } from "../../table/freeSpot.ts";
import { addBody } from "../../table/load.ts";
import { edit } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { kindOf } from "../ghost.ts";

export type Thing = Bodies[Kind];
export type Changes = Partial<Wall & Ball & Pocket>;

/** It names the same thing after a rewind, an undo or a restart, and on both sides of a comparison. */
export interface Handle {
  kind: Kind;
  serial: number;
}

/** What an edit needs: the run to add to, and where balls may be moved to. */
export interface Workspace {
  timeline: Timeline;
  inside: Rect;
}

export const handleOf = (world: World, kind: Kind, entity: number): Handle => ({
  kind,
  serial: world.serial.value[entity],
});

export const entityOf = (world: World, { kind, serial }: Handle): number | undefined =>
  withSerial(world, KINDS[kind].entitiesOf(world), serial);

export function readThing(world: World, handle: Handle): Thing | undefined {
  const entity = entityOf(world, handle);
  return entity === undefined ? undefined : KINDS[handle.kind].read(world, entity);
}

/** Such as "ball 3", by its place in the table file. */
export const nameOf = (world: World, handle: Handle): string =>
  `${handle.kind} ${KINDS[handle.kind].entitiesOf(world).indexOf(entityOf(world, handle) ?? 0)}`;

export const middleOf = (thing: Thing): Point => ("left" in thing ? centre(thing) : thing);

export const isBorder = (world: World, handle: Handle): boolean =>
  hasComponent(world, entityOf(world, handle) ?? 0, world.components.Border);

/** The new thing's serial number is the world's `nextSerial` before the call. */
export function addThing({ timeline, inside }: Workspace, kind: Kind, thing: Thing): string {
  settle(timeline);
  const { world } = timeline.main;
  const shape = (each: Thing): string => JSON.stringify(each, ["left", "top", "right", "bottom", "x", "y", "r"]);
  const { entitiesOf, read } = KINDS[kind];
  if (kind !== "ball" && entitiesOf(world).some((entity) => shape(read(world, entity)) === shape(thing))) {
    throw new Refusal(`There is a ${kind} in that very place already.`);
  }
  const label = "left" in thing ? `Placed a ${kindOf(thing.factor)} wall.` : `Added a ${kind}.`;
  return edit(timeline, label, (each) => makeRoom(each, kind, addBody(each, kind, thing), inside, true));
}

/** A wall pushes balls out from under it. A ball leaves a wall, and a new one also the other balls. */
function makeRoom(world: World, kind: Kind, entity: number, inside: Rect, isNew: boolean): void {
  if (kind === "wall" && !moveToFreeSpots(world, ballsUnder(world, wallRect(world, entity)), inside)) {
    throw new Refusal("No room for that wall: the balls under it have nowhere to go.");
  }
  const mustMove = kind === "ball" && (isNew || isInWall(world, entity));
  if (mustMove && !moveToFreeSpots(world, [entity], inside)) throw new Refusal("No room for that ball.");
}

export const isInWall = (world: World, ball: number): boolean =>
  wallsOf(world).some((wall) => isUnder(world, ball, wallRect(world, wall)));

const MOTION = ["x", "y", "vx", "vy"];

/** Writes only the fields given. With `asTyped` a ball stays exactly there, since its other axis may be typed next. */
export function changeThing(
  { timeline, inside }: Workspace,
  handle: Handle,
  changes: Changes,
  asTyped = false,
): string {
  const { kind } = handle;
  const writing =
    (fields: Changes): System =>
    (world) => {
      const entity = entityOf(world, handle);
      if (entity === undefined) return;
      const thing: Changes = KINDS[kind].read(world, entity);
      // A mass that was never set follows the radius.
      if (thing.r && thing.mass === thing.r * thing.r) delete thing.mass;
      (KINDS[kind].write as (...args: [World, number, Thing]) => void)(
        world,
        entity,
        checkBody(kind, { ...thing, ...fields }),
      );
      removeComponent(world, entity, world.components.Scattered);
      const isReshaped = ["left", "top", "right", "bottom", "x", "y", "r"].some((field) => field in fields);
      if (isReshaped && !(asTyped && kind === "ball")) makeRoom(world, kind, entity, inside, false);
    };

  // Where a ball is in mid-flight says nothing about where it starts.
  settle(timeline);
  const isInFlight = kind === "ball" && handle.serial < firstSerialOfTick(timeline);
  const lasting = Object.entries(changes).filter(([field]) => !(isInFlight && MOTION.includes(field)));
  const note = lasting.length < Object.keys(changes).length ? ", for this run" : "";
  return edit(timeline, `Changed a ${kind}${note}.`, writing(changes), {
    lasting: lasting.length > 0 && writing(Object.fromEntries(lasting)),
  });
}

/** Things from this serial number on have not flown yet. */
function firstSerialOfTick({ run, now }: Timeline): number {
  if (now.tick === 0) return 0;
  return run.log.find(({ tick, kind }) => tick === now.tick && kind === "edit")?.nextSerial ?? Infinity;
}

export const removeThing = ({ timeline }: Workspace, handle: Handle): string =>
  edit(timeline, `Removed a ${handle.kind}.`, (world) => {
    const entity = entityOf(world, handle);
    if (entity !== undefined) removeEntity(world, entity);
  });

/** The thing nearest a point, if one is `within` that distance. At one distance, the topmost. */
export function thingNear(world: World, { x, y }: Point, within = Infinity): Handle | undefined {
  let [nearest, least]: [Handle | undefined, number] = [undefined, within];
  for (const kind of ["wall", "pocket", "ball"] as const) {
    for (const entity of KINDS[kind].entitiesOf(world)) {
      const thing: Thing = KINDS[kind].read(world, entity);
      const distance =
        "left" in thing ? distanceTo(thing, x, y) : Math.max(length(thing.x - x, thing.y - y) - thing.r, 0);
      if (distance <= least) [nearest, least] = [handleOf(world, kind, entity), distance];
    }
  }
  return nearest;
}
