// The types and queries that pinball's systems share.
import { addComponent, hasComponent } from "bitecs";
import { type Point, queryInOrder, type World } from "../../kit/rules.ts";
import type { components } from "./components.ts";

/** Each is true while its button is held, except `practice`, which is true for one tick and toggles practice mode. */
export type Controls = Partial<Record<"left" | "right" | "launch" | "nudge" | "practice", boolean>>;
export type Machine = World<typeof components, Controls>;
export type Part = keyof typeof components;

export const partsOf = (world: Machine, part: Part): number[] => queryInOrder(world, [world.components[part]]);
export const ballsOf = (world: Machine): number[] => queryInOrder(world, [world.components.Radius]);

export function light(world: Machine, part: number, isOn: boolean): void {
  addComponent(world, part, world.components.Light);
  world.components.Light.isOn[part] = +isOn;
}

/** The middle of a rail or a zone. */
export function placeOf(world: Machine, part: number): Point {
  const { Position, Rail, ZoneRect, ZoneCircle } = world.components;
  if (hasComponent(world, part, ZoneRect)) {
    return { x: (ZoneRect.left[part] + ZoneRect.right[part]) / 2, y: (ZoneRect.top[part] + ZoneRect.bottom[part]) / 2 };
  }
  const [x, y] = [Position.x[part], Position.y[part]];
  return hasComponent(world, part, ZoneCircle) ? { x, y } : { x: (x + Rail.x2[part]) / 2, y: (y + Rail.y2[part]) / 2 };
}
