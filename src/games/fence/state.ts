import { hasComponent } from "bitecs";
import { queryInOrder, type Rect, type World } from "../../kit/rules.ts";
import { type Cover, coverOf } from "./field.ts";

export const components = {
  /** On the table's own entity. A table file has it as `fence`. */
  Fence: {
    level: 1,
    lives: 3,
    /** The share of the field. */
    claimed: 0,
    score: 0,
    seed: 1,
    /** Ticks left in the level; ticks until the next, once it is cleared; and ticks since the last life was lost. */
    time: 3600,
    interval: 0,
    sinceLoss: 1000,
    /** The cursor, the ticks for which it has been moving, and the next fence: its direction and its place in FENCE_KINDS. */
    x: 246,
    y: 198,
    moving: 0,
    upright: 1,
    kind: 0,
    blues: 2,
    /** 1 while the other half of a fence that has cost a life is still growing. */
    hasCost: 0,
    /** 1 in a run that sets no record. */
    practice: 0,
  },
  /** Half of a fence, which grows this way from (x, y). */
  Growing: { dx: 0, dy: 0, x: 0, y: 0 },
  /** A finished fence, or ground that one has closed off. It was won at this tick, from (x, y). */
  Claimed: { tick: 0, x: 0, y: 0 },
};

/** The four directions are held keys. The others last one tick. */
export interface Controls extends Partial<Record<"left" | "right" | "up" | "down" | "turn" | "start", boolean>> {
  /** A cell for the cursor to jump to. */
  at?: number;
  upright?: boolean;
  kind?: number;
}

export type Fenced = World<typeof components, Controls>;
export type Game = typeof components.Fence;

/** `worth` multiplies the points for the ground that it closes off. */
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

/** All but the halves that are growing. */
export const solidGround = (world: Fenced): Cover =>
  coverOf(rectsOf(world, (wall) => !hasComponent(world, wall, world.components.Growing)));
