import { hasComponent } from "bitecs";
import { colorValue, hypot, type Point, queryInOrder, type World } from "../../kit/rules.ts";

export const components = {
  /** On the table's own entity, with a par of 0 for none. A table file has it as `cue`. */
  Cue: { x: 0, y: 0, r: 1, shots: 0, par: 0 },
  /**
   * The next shot: its direction in radians, its power from 0 to 1, and where the cue strikes the ball, from -1 to 1.
   * `held` counts the ticks for which a key has been changing it.
   */
  Aim: { angle: 0, power: 1, follow: 0, side: 0, held: 0 },
  /** On the table. How much a ball slows in a tick while it slides, and while it rolls; and how much its side spin does. */
  Cloth: { sliding: 0.171, rolling: 0.02, spinning: 0.005 },
  /** On a ball: the velocity that its spin would roll it at. It slides for as long as that differs from its Velocity. */
  Roll: { x: 0, y: 0 },
  /** On a ball: where its number is, as a unit vector with z towards the viewer. */
  Pole: { x: 0, y: 0, z: 1 },

  /** On the table, for eight-ball. The players are 0 and 1, and -1 is nobody. */
  EightBall: {
    /** 0 until it is chosen; then 1 against the computer, which is player 1, or 2. */
    people: 0,
    turn: 0,
    stripes: -1,
    winner: -1,
    /** Whether the player may put the cue ball anywhere, and the place of the last foul among FOULS. */
    isInHand: 0,
    foul: 0,
  },
  /** The shot under way: the first number hit, and a bit for each number that was left before it, and that it has sunk. */
  Stroke: { first: -1, left: 0, sunk: 0, hasMetCushion: 0 },
  /** The computer's search: how many shots it has tried, the best of them so far, and where that is played from. */
  Plan: { tried: 0, worth: -1e9, angle: 0, power: 0, follow: 0, x: 0, y: 0 },
};

export type AimFields = Record<"angle" | "power" | "follow" | "side", number>;

export interface Controls {
  /** Sets these parts of the aim. */
  aim?: Partial<AimFields>;
  /** Held keys, as -1 or 1. With the ball in hand, `turn` and `harder` move it. */
  turn?: number;
  harder?: number;
  finely?: boolean;
  /** Plays the aim, or puts the ball in hand down. */
  shoot?: boolean;
  /** A shot with a velocity of its own. Its number keeps input that lasts for several ticks from striking twice. */
  shot?: { number: number; vx: number; vy: number; follow?: number; side?: number };
  /** Where to hold the ball in hand. */
  place?: Point;
  people?: number;
}

export type Pool = World<typeof components, Controls>;

export const CUE_COLOR = "#ffffff";

/** A ball's number goes by its colour, so a table file needs nothing more. The cue ball is 0, and stripes are paler. */
export const COLORS = [
  CUE_COLOR,
  ..."#ffd23f #4d8dff #ff5a5f #b07cff #ff9a3c #3ecf8e #c9744a #7a8494".split(" "),
  ..."#ffe9a1 #a9c8ff #ffadb0 #d8bfff #ffcd9e #a1e8c8 #e4bba6".split(" "),
];
const NUMBERS = new Map(COLORS.map((color, number) => [colorValue(color), number]));

/** -1 for a ball of any other colour. */
export const numberOf = (world: Pool, ball: number): number => NUMBERS.get(world.components.Color.value[ball]) ?? -1;

export const has = (world: Pool, component: keyof typeof components): boolean =>
  hasComponent(world, world.table, world.components[component]);

export const ballsOf = (world: Pool): number[] => queryInOrder(world, [world.components.Radius]);
export const cueBallOf = (world: Pool): number | undefined =>
  ballsOf(world).find((ball) => numberOf(world, ball) === 0);
/** A bit for each number that is on the table. */
export const numbersLeft = (world: Pool): number =>
  ballsOf(world).reduce((bits, ball) => bits | (1 << numberOf(world, ball)), 0);

export const objectBalls = (world: Pool): number => ballsOf(world).length - +(cueBallOf(world) !== undefined);
export const placeOf = ({ components: { Position } }: Pool, entity: number): Point => ({
  x: Position.x[entity],
  y: Position.y[entity],
});

/** Under drag, a ball has as good as stopped with less than this share of its radius left to go. */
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
