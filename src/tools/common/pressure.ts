// Pressure: the force on a wall, divided by the length of its faces that the balls can reach.
import { freeSpaceAmong, type Reach } from "../../math/exposure.ts";
import { length } from "../../math/rect.ts";
import { wallRect } from "../../sim/bodies.ts";
import { eventAt, kindAt } from "../../sim/events.ts";
import { massOf } from "../../sim/measures.ts";
import { ballsOf, wallsOf } from "../../sim/queries.ts";
import { LOAD_SIZE } from "../../sim/rest/loads.ts";
import { untyped, type World } from "../../sim/world.ts";

/** Calls `add` for each impulse that the balls gave in the last tick, through a wall bounce or a resting contact. */
function forEachImpulse(world: World, add: (entity: number, impulse: number) => void): void {
  for (let i = 0; i < world.events.count; i++) {
    const kind = kindAt(world, i);
    if (kind !== "wall" && kind !== "rest") continue;
    const { ball, other, nx, ny, vx, vy, vxBefore, vyBefore } = eventAt(world, i);
    add(other, (massOf(world, ball) * (nx * (vx - vxBefore) + ny * (vy - vyBefore))) / length(nx, ny));
  }
  // A load is the impulse of half a tick.
  for (let i = 0; i < world.loads.length; i += LOAD_SIZE) add(world.loads[i + 1], 2 * world.loads[i + 2]);
}

/** The total impulse on walls in the last tick. Rails are left out, as they are from the length that divides it. */
export function impulseOnWalls(world: World): number {
  let sum = 0;
  forEachImpulse(world, (entity, impulse) => {
    if (wallsOf.has(world, entity)) sum += impulse;
  });
  return sum;
}

/** Working out the free space is slow among many walls, so the result is kept until a wall changes. */
const spaces = new WeakMap<World, { key: string; reachedFrom: ReturnType<typeof freeSpaceAmong> }>();

/** The area that the balls can reach, and the length of each wall around it, in table order. */
export function spaceOfBalls(world: World): Reach {
  const rects = wallsOf(world).map((wall) => wallRect(world, wall));
  const key = JSON.stringify(rects);
  const known = spaces.get(world);
  const reachedFrom = known?.key === key ? known.reachedFrom : freeSpaceAmong(rects);
  spaces.set(world, { key, reachedFrom });
  const { x, y } = world.components.Position;
  return reachedFrom(ballsOf(world), x, y);
}

/**
 * The force on a wall, as a moving average. It is a component so that it rewinds. The table's own entity holds the
 * average of a steady force of 1, and dividing by that corrects the first ticks, while the average is still rising.
 */
const components = { Force: { average: 0 } };
type Gauged = World<typeof components>;

/** The average reaches back about this many ticks. */
const TICKS = 120;

export const pressurePlugin = untyped({ name: "pressure", components, unsaved: ["Force"], after: [averageForces] });

function averageForces(world: Gauged): void {
  const { average } = world.components.Force;
  for (const entity of [world.table, ...wallsOf(world)]) average[entity] *= 1 - 1 / TICKS;
  average[world.table] += 1 / TICKS;
  forEachImpulse(world, (entity, impulse) => {
    average[entity] += impulse / TICKS;
  });
}

export function pressureOn(world: World, wall: number): number {
  const { average } = (world as Gauged).components.Force;
  const reachable = spaceOfBalls(world).lengths[wallsOf(world).indexOf(wall)];
  return reachable > 0 ? average[wall] / average[world.table] / reachable || 0 : 0;
}
