import { hasComponent } from "bitecs";
import { queryInOrder, type Rect, type World } from "../../kit/rules.ts";
import type { components } from "./components.ts";
import { type Cover, coverOf } from "./field.ts";

/** The four directions are held keys. The others last one tick. */
export interface Controls extends Partial<Record<"left" | "right" | "up" | "down" | "turn" | "start", boolean>> {
  /** A cell for the cursor to jump to. */
  at?: number;
  upright?: boolean;
  kind?: number;
}

export type Fenced = World<typeof components, Controls>;
export type Game = typeof components.Fence;

/** `factor` multiplies the speed of a ball that bounces off the fence, and `worth` the points that it earns. */
export const FENCE_KINDS = [
  { name: "plain", factor: 1, worth: 1, color: "#2aa896" },
  { name: "red", factor: 1.15, worth: 2, color: undefined },
  { name: "blue", factor: 0.8, worth: 1, color: undefined },
] as const;

export const GOAL = 0.75;

/** The table's Fence component as an object, whose fields can be read and written. */
export function fenceOf({ components: { Fence }, table }: Fenced): Game {
  return new Proxy({} as Game, {
    get: (_, field: keyof Game) => Fence[field][table],
    set: (_, field: keyof Game, value: number) => Reflect.set(Fence[field], table, value),
  });
}

export const isFence = (world: Fenced): boolean => hasComponent(world, world.table, world.components.Fence);

export const ballsOf = (world: Fenced): number[] => queryInOrder(world, [world.components.Radius]);
export const wallsOf = (world: Fenced): number[] => queryInOrder(world, [world.components.WallRect]);

export function wallRect({ components: { WallRect } }: Fenced, wall: number): Rect {
  return {
    left: WallRect.left[wall],
    top: WallRect.top[wall],
    right: WallRect.right[wall],
    bottom: WallRect.bottom[wall],
  };
}

export const rectsOf = (world: Fenced, isWanted: (wall: number) => boolean): Rect[] =>
  wallsOf(world).flatMap((wall) => (isWanted(wall) ? wallRect(world, wall) : []));

/** The cells covered by walls, not counting fences that are still growing. */
export const solidGround = (world: Fenced): Cover =>
  coverOf(rectsOf(world, (wall) => !hasComponent(world, wall, world.components.Growing)));
