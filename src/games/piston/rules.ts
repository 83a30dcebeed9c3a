// The piston: a wall that the player drives left and right to squeeze a gas.
import { addComponent } from "bitecs";
import { clamp, type InputOf, type Plugin, queryInOrder, type World } from "../../kit/rules.ts";
import { components } from "./components.ts";

export const keys = { push: ["ArrowRight"], pull: ["ArrowLeft"] };
export type Controls = InputOf<typeof keys>;
type Cylinder = World<typeof components, Controls>;

export const rules: Plugin<typeof components, Controls> = { name: "piston", components, before: [drivePistons] };

export const pistonsOf = (world: Cylinder): number[] =>
  queryInOrder(world, [world.components.Piston, world.components.WallRect]);

function drivePistons(world: Cylinder): void {
  const { Piston, WallRect, Velocity } = world.components;
  const { push, pull, pointer } = world.input;
  for (const piston of pistonsOf(world)) {
    const [face, speed] = [WallRect.right[piston], Piston.speed[piston]];
    const wanted = pointer?.down ? pointer.x : face + (push ? speed : 0) - (pull ? speed : 0);
    addComponent(world, piston, Velocity);
    Velocity.x[piston] = clamp(clamp(wanted, Piston.min[piston], Piston.max[piston]) - face, -speed, speed);
  }
}
