// A wall that the player drives to and fro.
import { addComponent } from "bitecs";
import { clamp } from "../../math/rect.ts";
import { queryInOrder } from "../../sim/queries.ts";
import { untyped, type World } from "../../sim/world.ts";

/** Its right face stays from `min` to `max`. The gas lies between that face and `end`. */
const components = { Piston: { min: 0, max: 100, end: 200, speed: 1 } };
export type Cylinder = World<typeof components>;

export const pistonPlugin = untyped({ name: "piston", components, before: [drivePistons] });

export const pistonsOf = (world: Cylinder): number[] =>
  queryInOrder(world, [world.components.Piston, world.components.WallRect]);

function drivePistons(world: Cylinder): void {
  const { Piston, WallRect, Velocity } = world.components;
  const { push, pull, pointer } = world.input as { push?: true; pull?: true; pointer?: { x: number; down: boolean } };
  for (const piston of pistonsOf(world)) {
    const [face, speed] = [WallRect.right[piston], Piston.speed[piston]];
    const wanted = pointer?.down ? pointer.x : face + (push ? speed : 0) - (pull ? speed : 0);
    addComponent(world, piston, Velocity);
    Velocity.x[piston] = clamp(clamp(wanted, Piston.min[piston], Piston.max[piston]) - face, -speed, speed);
  }
}
