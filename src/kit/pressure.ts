// The force on each wall, averaged over the last ticks. Being a component, it is right after a rewind too.
import { length, longSide } from "../math/rect.ts";
import { wallRect } from "../sim/bodies.ts";
import { eventAt } from "../sim/events.ts";
import { massOf } from "../sim/measures.ts";
import { wallsOf } from "../sim/queries.ts";
import { untyped, type World } from "../sim/world.ts";

/** On the table's own entity it is what a steady force of 1 would have come to, so that the first ticks read true. */
const components = { Force: { average: 0 } };
type Gauged = World<typeof components>;

/** The average reaches back about this many ticks. */
const TICKS = 120;

export const pressurePlugin = untyped({ name: "pressure", components, unsaved: ["Force"], after: [averageForces] });

function averageForces(world: Gauged): void {
  const { average } = world.components.Force;
  for (const entity of [world.table, ...wallsOf(world)]) average[entity] *= 1 - 1 / TICKS;
  average[world.table] += 1 / TICKS;
  for (let i = 0; i < world.events.count; i++) {
    const { kind, ball, other, nx, ny, vx, vy, vxBefore, vyBefore } = eventAt(world, i);
    if (kind !== "wall" && kind !== "rest") continue;
    average[other] += (massOf(world, ball) * (nx * (vx - vxBefore) + ny * (vy - vyBefore))) / length(nx, ny) / TICKS;
  }
  // A load is the impulse of half a tick.
  for (let i = 0; i < world.loads.length; i += 3) average[world.loads[i + 1]] += (2 * world.loads[i + 2]) / TICKS;
}

/** The force on all its faces, divided by its length. */
export function pressureOn(world: World, wall: number): number {
  const { average } = (world as Gauged).components.Force;
  return average[wall] / average[world.table] / longSide(wallRect(world, wall)) || 0;
}
