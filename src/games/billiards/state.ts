import { hasComponent } from "bitecs";
import { colorValue, hypot, type Point, queryInOrder, type World } from "../../kit/rules.ts";
import type { components } from "./components.ts";

export type AimFields = Record<"angle" | "power" | "follow" | "side", number>;

export interface Controls {
  /** Sets these parts of the aim. */
  aim?: Partial<AimFields>;
  /** Held keys, as -1 or 1. With the ball in hand, `turn` and `harder` move it. */
  turn?: number;
  harder?: number;
  finely?: boolean;
  /** Plays the shot as aimed, or puts down the ball in hand. */
  shoot?: boolean;
  /** A shot given as a velocity. `number` must be Cue.shots + 1, so that repeated input cannot strike twice. */
  shot?: { number: number; vx: number; vy: number; follow?: number; side?: number };
  /** Where to hold the ball in hand. */
  place?: Point;
  people?: number;
}

export type Pool = World<typeof components, Controls>;

export const CUE_COLOR = "#ffffff";

/** Indexed by ball number, so a table file numbers its balls by colour alone. 0 is the cue ball; stripes are paler. */
export const COLORS = [
  CUE_COLOR,
  ..."#ffd23f #4d8dff #ff5a5f #b07cff #ff9a3c #3ecf8e #c9744a #7a8494".split(" "),
  ..."#ffe9a1 #a9c8ff #ffadb0 #d8bfff #ffcd9e #a1e8c8 #e4bba6".split(" "),
];
const NUMBERS = new Map(COLORS.map((color, number) => [colorValue(color), number]));

/** The ball's number, or -1 if its colour is not in COLORS. */
export const numberOf = (world: Pool, ball: number): number => NUMBERS.get(world.components.Color.value[ball]) ?? -1;

export const has = (world: Pool, component: keyof typeof components): boolean =>
  hasComponent(world, world.table, world.components[component]);

export const ballsOf = (world: Pool): number[] => queryInOrder(world, [world.components.Radius]);
export const cueBallOf = (world: Pool): number | undefined =>
  ballsOf(world).find((ball) => numberOf(world, ball) === 0);
/** A bit mask of the numbers of the balls on the table. */
export const numbersLeft = (world: Pool): number =>
  ballsOf(world).reduce((bits, ball) => bits | (1 << numberOf(world, ball)), 0);

export const objectBalls = (world: Pool): number => ballsOf(world).length - +(cueBallOf(world) !== undefined);
export const placeOf = ({ components: { Position } }: Pool, entity: number): Point => ({
  x: Position.x[entity],
  y: Position.y[entity],
});

/** Drag never quite stops a ball, so a ball counts as stopped with less than this fraction of its radius to go. */
const CREEP = 0.25;

export function isAtRest(world: Pool): boolean {
  const { Velocity, Radius, Drag, Roll } = world.components;
  return ballsOf(world).every(
    (ball) =>
      hypot(Velocity.x[ball], Velocity.y[ball]) <= CREEP * Radius.value[ball] * Drag.value[world.table] &&
      Roll.x[ball] === 0 &&
      Roll.y[ball] === 0,
  );
}

export function aimOf({ components: { Aim }, table }: Pool): AimFields {
  return { angle: Aim.angle[table], power: Aim.power[table], follow: Aim.follow[table], side: Aim.side[table] };
}
