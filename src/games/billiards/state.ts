import { hasComponent } from "bitecs";
import { colorValue, hypot, type Point, queryInOrder, type World } from "../../kit/rules.ts";

export const components = {
  /** On `world.table`, and `cue` in a table file: the cue ball's spot and radius, the shots played, and par or 0. */
  Cue: { x: 0, y: 0, r: 1, shots: 0, par: 0 },
  /**
   * The next shot: its angle in radians and its power from 0 to 1. `follow` (topspin, or backspin if negative) and
   * `side` (sidespin) run from -1 to 1. `held` counts the ticks for which an aiming key has been down.
   */
  Aim: { angle: 0, power: 1, follow: 0, side: 0, held: 0 },
  /** On the table: the speed that a ball loses per tick when sliding and when rolling, and the sidespin it loses. */
  Cloth: { sliding: 0.171, rolling: 0.02, spinning: 0.005 },
  /** On a ball: its forward spin, as the velocity it would roll at. The ball slides while Velocity differs. */
  Roll: { x: 0, y: 0 },
  /** On a ball: the unit vector from its centre to its printed number, with z towards the viewer. */
  Pole: { x: 0, y: 0, z: 1 },

  /** On the table, for eight-ball. The players are 0 and 1, and -1 is nobody. */
  EightBall: {
    /** The number of human players, or 0 until that is chosen. With 1, the computer is player 1. */
    people: 0,
    turn: 0,
    stripes: -1,
    winner: -1,
    /** 1 for ball in hand: the player may put the cue ball anywhere. `foul` is the last shot's index in FOULS. */
    isInHand: 0,
    foul: 0,
  },
  /**
   * On the table during a shot. `first` is the number of the first ball hit. `left` and `sunk` are bit masks of ball
   * numbers: the balls on the table before the shot, and the balls that it has sunk.
   */
  Stroke: { first: -1, left: 0, sunk: 0, hasMetCushion: 0 },
  /** The computer's search: the number of shots tried, then the best shot's score, aim and cue ball position. */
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
