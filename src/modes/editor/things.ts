// Adding, changing and removing walls, rails, balls and pockets. Keys, the pointer and the inspector all come here.

import { hasComponent, removeComponent, removeEntity } from "bitecs";
import { capsuleBox, distanceToCapsule } from "../../math/capsule.ts";
import { centre, distanceTo, overlap, type Point, type Rect, SIDES, union } from "../../math/rect.ts";
import {
  type Ball,
  type Bodies,
  ballBox,
  capsuleOf,
  KIND_NAMES,
  KINDS,
  type Kind,
  type Pocket,
  type Rail,
  type Wall,
  wallRect,
} from "../../sim/bodies.ts";
import { obstaclesOf } from "../../sim/obstacles.ts";
import { ballsOf, withSerial } from "../../sim/queries.ts";
import { isPartition, shove } from "../../sim/systems/shoveBalls.ts";
import type { System, World } from "../../sim/world.ts";
import { checkBody } from "../../table/check.ts";
import { ballsUnder, moveToFreeSpots, underTest } from "../../table/freeSpot.ts";
import { addBody } from "../../table/load.ts";
import { edit } from "../../timeline/edit.ts";
import { Refusal } from "../../timeline/refusal.ts";
import { settle, type Timeline } from "../../timeline/timeline.ts";
import { kindOf } from "../ghost.ts";

export type Thing = Bodies[Kind];
export type Changes = Partial<Wall & Rail & Ball & Pocket>;

const isWall = (thing: Thing): thing is Wall => "left" in thing;
export const isRail = (thing: Thing): thing is Rail => "factor" in thing && !isWall(thing);
export const isBall = (thing: Thing): thing is Ball => "vx" in thing && !isWall(thing);

const SHAPE = [...SIDES, "x", "y", "x2", "y2", "r"];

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

export const middleOf = (thing: Thing): Point => centre(isWall(thing) ? thing : capsuleBox(capsuleOf(thing)));

export const isBorder = (world: World, handle: Handle): boolean =>
  hasComponent(world, entityOf(world, handle) ?? 0, world.components.Border);

/** The new thing's serial number is the world's `nextSerial` before the call. */
export function addThing({ timeline, inside }: Workspace, kind: Kind, thing: Thing): string {
  settle(timeline);
  const { world } = timeline.main;
  const shape = (each: Thing): string => JSON.stringify(each, SHAPE);
  const { entitiesOf, read } = KINDS[kind];
  if (kind !== "ball" && entitiesOf(world).some((entity) => shape(read(world, entity)) === shape(thing))) {
    throw new Refusal(`There is a ${kind} in that very place already.`);
  }
  const noun = isRail(thing) && thing.x2 === undefined ? "peg" : kind;
  const label = "factor" in thing ? `Placed a ${kindOf(thing.factor)} ${noun}.` : `Added a ${kind}.`;
  return edit(timeline, label, (each) => makeRoom(each, kind, addBody(each, kind, thing), inside, true));
}

/** A wall or a rail pushes balls out from under it. A ball leaves a wall, and a new one also the other balls. */
function makeRoom(world: World, kind: Kind, entity: number, inside: Rect, isNew: boolean): void {
  if ((kind === "wall" || kind === "rail") && !moveToFreeSpots(world, ballsUnder(world, entity), inside)) {
    throw new Refusal(`No room for that ${kind}: the balls under it have nowhere to go.`);
  }
  const mustMove = kind === "ball" && (isNew || isInWall(world, entity));
  if (mustMove && !moveToFreeSpots(world, [entity], inside)) throw new Refusal("No room for that ball.");
}

export const isInWall = (world: World, ball: number): boolean =>
  obstaclesOf(world).some((obstacle) => underTest(world, obstacle)(ball));

/** The wall has just been written to. It shoves the balls that it has passed over, so that none changes sides. */
function slideFrom(world: World, wall: number, from: Rect, inside: Rect): void {
  const to = KINDS.wall.read(world, wall);
  shove(world, wall, from);
  const jammed = wallRect(world, wall);
  if (SIDES.every((side) => jammed[side] === to[side])) return;
  KINDS.wall.write(world, wall, to);
  const [axis, low, high] =
    jammed.left === to.left && jammed.right === to.right
      ? (["y", "top", "bottom"] as const)
      : (["x", "left", "right"] as const);
  if (!isPartition(world, wall, from, axis)) return;
  // The balls that jam it find other places, but on their own side.
  const isForward = to[high] > jammed[high];
  const inTheWay = ballsOf(world).filter(
    (ball) =>
      overlap(ballBox(world, ball), union(jammed, to)) &&
      world.components.Position[axis][ball] > centre(jammed)[axis] === isForward,
  );
  const ahead = isForward ? { ...inside, [low]: to[high] } : { ...inside, [high]: to[low] };
  if (!moveToFreeSpots(world, inTheWay, ahead)) throw new Refusal("No room: the balls in its way would be squeezed.");
}

const MOTION: Partial<Record<Kind, readonly string[]>> = { ball: ["x", "y", "vx", "vy"], wall: SIDES };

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
      if (kind === "wall") slideFrom(world, entity, thing as Rect, inside);
      removeComponent(world, entity, world.components.Scattered);
      const isReshaped = SHAPE.some((field) => field in fields);
      if (isReshaped && !(asTyped && kind === "ball")) makeRoom(world, kind, entity, inside, false);
    };

  // Where a ball or a moving wall is in mid-flight says nothing about where it starts.
  settle(timeline);
  const { vx, vy } = (readThing(timeline.main.world, handle) ?? {}) as Changes;
  const isInFlight = (kind === "ball" || vx || vy) && handle.serial < firstSerialOfTick(timeline);
  const lasting = Object.entries(changes).filter(([field]) => !(isInFlight && MOTION[kind]?.includes(field)));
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
  for (const kind of KIND_NAMES) {
    for (const entity of KINDS[kind].entitiesOf(world)) {
      const thing: Thing = KINDS[kind].read(world, entity);
      const distance = isWall(thing) ? distanceTo(thing, x, y) : Math.max(distanceToCapsule(capsuleOf(thing), x, y), 0);
      if (distance <= least) [nearest, least] = [handleOf(world, kind, entity), distance];
    }
  }
  return nearest;
}
