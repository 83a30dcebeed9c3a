// The table file, version 1. Each message completes a sentence that starts with the field's place and value.
import * as v from "valibot";
import type { Point } from "../math/rect.ts";
import type { Ball, Bodies, Kind, Pocket, Rail, Wall } from "../sim/bodies.ts";
import { type Declarations, NAME } from "../sim/registry.ts";
import {
  type Caption,
  type Cue,
  LOSS_REASONS,
  MAX_BALLS,
  MAX_COORDINATE,
  MAX_POCKETS,
  MAX_RAILS,
  MAX_VELOCITY,
  MAX_WALLS,
  type Puzzle,
  RULES,
  type Scatter,
  type Settings,
  type Stats,
  type StockItem,
} from "../sim/settings.ts";
import type { Input } from "../sim/world.ts";
import { formatCount } from "./error.ts";

export const VERSION = 1;

/** A checked table, with its defaults filled in. */
export interface Table extends Caption, Omit<Settings, "puzzleDraft"> {
  version: typeof VERSION;
  drag: number;
  gravity?: Point;
  restitution?: number;
  /** Those of the table's own entity. */
  components?: Declarations;
  /** That entity's Fence component. */
  fence?: Record<string, number>;
  /** A run to play back: its length, and the input from each tick at which that changes. */
  replay?: { ticks: number; inputs: [number, Input][] };
  walls: Wall[];
  rails?: Rail[];
  balls: Ball[];
  pockets: Pocket[];
  /** Entities that are none of those four. */
  entities?: { components: Declarations }[];
  /** Each is a ball's place in `balls`, the other body's in walls, rails and balls together, and an impulse. */
  loads?: [number, number, number][];
  stats: Stats;
}

type Optional<T, Keys extends keyof T> = Omit<T, Keys> & Partial<Pick<T, Keys>>;

export type WallInput = Optional<Wall, "factor">;
export type BallInput = Optional<Ball, "vx" | "vy">;

/** A table as a file may give it. */
export interface TableInput
  extends Partial<Omit<Table, "gravity" | "walls" | "rails" | "balls" | "scatter" | "cue" | "puzzle" | "stats">> {
  $schema?: string;
  gravity?: Partial<Point>;
  walls?: WallInput[];
  rails?: Optional<Rail, "factor">[];
  balls?: BallInput[];
  scatter?: Optional<Scatter, "seed" | "radius" | "speed">;
  cue?: Optional<Cue, "shots">;
  puzzle?: Optional<Omit<Puzzle, "stock">, "ticks" | "grid" | "preview"> & {
    stock: Optional<StockItem, "factor" | "count">[];
  };
  stats?: Partial<Stats>;
}

type NumberSchema = v.GenericSchema<number>;

const show = (value: number): string =>
  value !== 0 && (Math.abs(value) >= 1e10 || Math.abs(value) < 1e-4) ? value.toExponential() : formatCount(value);

function number(min: number, max: number): NumberSchema {
  const message = `must be from ${show(min)} to ${show(max)}`;
  return v.pipe(v.number("must be a number"), v.minValue(min, message), v.maxValue(max, message));
}

const whole = (min: number, max: number): NumberSchema => v.pipe(number(min, max), v.integer("must be a whole number"));

const text = (max: number): v.GenericSchema<string> =>
  v.pipe(v.string("must be text in quotes"), v.maxLength(max, `must be at most ${max} characters`));

const oneOf = <const T extends string>(options: readonly T[]): v.GenericSchema<T> =>
  v.picklist(options, `must be ${options.map((option) => `"${option}"`).join(" or ")}`);

const list = <T extends v.GenericSchema>(item: T, max: number): v.GenericSchema<unknown, v.InferOutput<T>[]> =>
  v.pipe(v.array(item, "must be a list in [ ]"), v.maxLength(max, `must hold at most ${formatCount(max)}`));

const range = (bound: NumberSchema): v.GenericSchema<[number, number]> =>
  v.pipe(
    v.strictTuple([bound, bound], "must be a pair [min, max]"),
    v.check(([min, max]) => min <= max, "must have the smaller number first"),
  );

export const isObject = (data: unknown): data is object =>
  typeof data === "object" && data !== null && !Array.isArray(data);

/** Valibot takes a list for an object, so one with no required field would accept [ ]. */
const noList = <T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> =>
  v.pipe(v.unknown(), v.check<unknown, string>(isObject, "must be an object in { }"), schema);

const finite = v.pipe(v.number("must be a number"), v.finite("must be a finite number"));
const word = v.pipe(v.string(), v.regex(NAME, "must be a word of up to 40 characters"));
const fields = noList(v.record(word, finite));
const components = noList(v.record(word, fields));

const coordinate = number(-MAX_COORDINATE, MAX_COORDINATE);
/** So wide that no velocity can carry a ball past it: the sum rounds back to the limit. */
const ballCoordinate = number(-1e36, 1e36);
const velocity = number(-MAX_VELOCITY, MAX_VELOCITY);
const speed = number(0, MAX_VELOCITY);
const size = number(1e-15, 1e15);
const factor = v.optional(number(0.001, 1000), 1);
const restitution = v.optional(number(0, 1));
const pull = v.optional(number(-1e15, 1e15), 0);
const tally = v.optional(whole(0, 1e18), 0);

const COLOR_MESSAGE = 'must be a colour such as "#ff8800"';
const color = v.optional(
  v.pipe(
    v.string(COLOR_MESSAGE),
    v.regex(/^#([0-9a-fA-F]{3}){1,2}$/, COLOR_MESSAGE),
    v.transform((hex) => (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex).toLowerCase()),
  ),
);

const common = { color, components: v.optional(components) };

const wall = v.pipe(
  v.strictObject({
    left: coordinate,
    top: coordinate,
    right: coordinate,
    bottom: coordinate,
    factor,
    restitution,
    vx: v.optional(velocity),
    vy: v.optional(velocity),
    ...common,
  }),
  v.forward(
    v.check(
      ({ left, right }) => right > left,
      ({ input }) => `must be greater than left (${input.left})`,
    ),
    ["right"],
  ),
  v.forward(
    v.check(
      ({ top, bottom }) => bottom > top,
      ({ input }) => `must be greater than top (${input.top})`,
    ),
    ["bottom"],
  ),
);

const rail = v.pipe(
  v.strictObject({
    x: coordinate,
    y: coordinate,
    x2: v.optional(coordinate),
    y2: v.optional(coordinate),
    r: size,
    factor,
    restitution,
    ...common,
  }),
  v.check(({ x2, y2 }) => (x2 === undefined) === (y2 === undefined), "needs both x2 and y2, or neither for a peg"),
);

const ball = v.strictObject({
  x: ballCoordinate,
  y: ballCoordinate,
  vx: v.optional(velocity, 0),
  vy: v.optional(velocity, 0),
  r: size,
  mass: v.optional(number(1e-30, 1e31)),
  ...common,
});

const pocket = v.strictObject({ x: coordinate, y: coordinate, r: size, speed: v.optional(range(speed)), ...common });

export const BODY_SCHEMAS: { [K in Kind]: v.GenericSchema<unknown, Bodies[K]> } = { wall, rail, pocket, ball };

const scatter = v.strictObject({
  count: whole(0, MAX_BALLS),
  seed: v.optional(whole(0, 0xffffffff), 1),
  radius: v.optional(range(size), (): [number, number] => [5, 12]),
  speed: v.optional(range(speed), (): [number, number] => [1, 4]),
});

const puzzle = v.strictObject({
  stock: list(v.strictObject({ width: size, height: size, factor, count: v.optional(whole(1, 99), 1) }), 9),
  bounces: whole(0, 1000),
  ticks: v.optional(whole(1, 10_000), 3000),
  grid: v.optional(size, 20),
  preview: v.optional(oneOf(["whole", "short"]), "short"),
  par: v.optional(whole(0, 1000)),
  fixedWalls: v.optional(whole(0, MAX_WALLS)),
});

export const MAX_LOADS = 4 * MAX_BALLS;
const place = whole(0, MAX_BALLS + MAX_WALLS + MAX_RAILS);
const load = v.strictTuple([place, place, number(0, 1e60)], "must be three numbers in [ ]");

const replay = v.strictObject({
  ticks: whole(0, 1e9),
  inputs: v.pipe(
    list(
      v.strictTuple([whole(0, 1e9), noList(v.record(word, v.unknown()))], "must be a tick and its input"),
      MAX_BALLS,
    ),
    v.check((inputs) => inputs.every(([tick], i) => i === 0 || tick >= inputs[i - 1][0]), "must be in order of tick"),
  ),
});

const stats = v.strictObject({
  ticks: tally,
  ballBounces: tally,
  wallBounces: tally,
  sunk: tally,
  outcome: v.optional(oneOf(["playing", "won", "lost"])),
  reason: v.optional(oneOf(LOSS_REASONS)),
});

export const tableSchema: v.GenericSchema<unknown, Table & { $schema?: string }> = v.strictObject({
  $schema: v.optional(text(2000)),
  version: v.optional(v.literal(VERSION, `must be ${VERSION}`), VERSION),
  name: v.optional(text(200)),
  hint: v.optional(text(500)),
  rules: v.optional(oneOf(RULES), "exact"),
  tickMs: v.optional(number(0.1, 60_000), 1000 / 60),
  maxSpeed: v.optional(number(1e-15, MAX_VELOCITY), 1000),
  drag: v.optional(number(0, 1), 0),
  gravity: v.optional(noList(v.strictObject({ x: pull, y: pull }))),
  restitution,
  pauseOnTunnel: v.optional(v.boolean("must be true or false")),
  walls: v.optional(list(wall, MAX_WALLS), () => []),
  rails: v.optional(list(rail, MAX_RAILS)),
  balls: v.optional(list(ball, MAX_BALLS), () => []),
  scatter: v.optional(scatter),
  pockets: v.optional(list(pocket, MAX_POCKETS), () => []),
  cue: v.optional(
    v.strictObject({ x: coordinate, y: coordinate, r: size, shots: tally, par: v.optional(whole(1, 1000)) }),
  ),
  puzzle: v.optional(puzzle),
  components: v.optional(components),
  fence: v.optional(fields),
  replay: v.optional(replay),
  entities: v.optional(list(v.strictObject({ components }), MAX_BALLS)),
  loads: v.optional(list(load, MAX_LOADS)),
  stats: v.optional(noList(stats), () => ({})),
});
