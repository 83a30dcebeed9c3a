// Gets the balls out of the way of something that the user has just placed or reshaped.
import { centre, overlap, type Rect, SIDES, square, union } from "../math/rect.ts";
import { ballBox, wallRect, writeFields } from "../sim/bodies.ts";
import type { Kind } from "../sim/kinds.ts";
import { obstaclesOf } from "../sim/obstacles.ts";
import { ballsOf } from "../sim/queries.ts";
import { isPartition, shove } from "../sim/systems/shoveBalls.ts";
import type { World } from "../sim/world.ts";
import { enclosureOf } from "./area.ts";
import { ballsUnder, moveToFreeSpots, underTest } from "./freeSpot.ts";

/** Where balls may be moved to. */
export const roomIn = (world: World): Rect => enclosureOf(world)?.inside ?? square(0, 0, Infinity);

export const isInObstacle = (world: World, ball: number): boolean =>
  obstaclesOf(world).some((obstacle) => underTest(world, obstacle)(ball));

/**
 * Pushes balls out from under a wall or a rail. If the entity is a ball, moves it to a free spot when it is new or
 * inside an obstacle. `from` is where a wall was before. Returns the message for the user if there is no room.
 */
export function makeRoom(
  world: World,
  kind: Kind,
  entity: number,
  { inside, from, isNew }: { inside: Rect; from?: Rect; isNew?: boolean },
): string | undefined {
  if (kind === "pocket" || kind === "zone") return undefined;
  if (kind === "ball") {
    const mustMove = isNew || isInObstacle(world, entity);
    return mustMove && !moveToFreeSpots(world, [entity], inside) ? "No room for that ball." : undefined;
  }
  if (from && !slideFrom(world, entity, from, inside)) return "No room: the balls in its way would be squeezed.";
  if (moveToFreeSpots(world, ballsUnder(world, entity), inside)) return undefined;
  return `No room for that ${kind}: the balls under it have nowhere to go.`;
}

/** The wall shoves the balls that it has passed over, so that none changes sides. False if they do not fit. */
function slideFrom(world: World, wall: number, from: Rect, inside: Rect): boolean {
  const to = wallRect(world, wall);
  shove(world, wall, from);
  const jammed = wallRect(world, wall);
  if (SIDES.every((side) => jammed[side] === to[side])) return true;
  writeFields(world, "wall", wall, to);
  const [axis, low, high] =
    jammed.left === to.left && jammed.right === to.right
      ? (["y", "top", "bottom"] as const)
      : (["x", "left", "right"] as const);
  if (!isPartition(world, wall, from, axis)) return true;
  // The balls that jam the wall are moved to free spots, but only on their own side of it.
  const isForward = to[high] > jammed[high];
  const inTheWay = ballsOf(world).filter(
    (ball) =>
      overlap(ballBox(world, ball), union(jammed, to)) &&
      world.components.Position[axis][ball] > centre(jammed)[axis] === isForward,
  );
  const ahead = isForward ? { ...inside, [low]: to[high] } : { ...inside, [high]: to[low] };
  return moveToFreeSpots(world, inTheWay, ahead);
}
