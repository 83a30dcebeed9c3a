// The table file. Each message completes a sentence that starts with the field's place and value.
import * as v from "valibot";
import type { Point, Rect } from "../math/rect.ts";
import type { Ball, Bodies, ComponentValues, Listed, Pocket, Rail, Wall } from "../sim/bodies.ts";
import { COORDINATES, MAX_VELOCITY, SIZES } from "../sim/components.ts";
import { type DataOf, FIELDS, type Holder, type Kind } from "../sim/kinds.ts";
import { type Field, NAME } from "../sim/registry.ts";
import {
  type Cue,
  LOSS_REASONS,
  MAX_BALLS,
  MAX_POCKETS,
  MAX_RAILS,
  MAX_WALLS,
  type Puzzle,
  RULES,
  type Settings,
  type Stats,
  type StockItem,
} from "../sim/settings.ts";
import type { Input } from "../sim/world.ts";
import { formatCount, formatRange } from "./error.ts";

export const VERSION = 2;

/** A checked table, with its defaults filled in. */
export interface Table extends Settings, DataOf<"table"> {
  version: typeof VERSION;
  /** Those of the table's own entity. */
  components?: ComponentValues;
  /** That entity's Fence component. */
  fence?: Record<string, number>;
  /** A run to play back: its length, and the input from each tick at which that changes. */
  replay?: { ticks: number; inputs: [number, Input][] };
  walls: Wall[];
  rails?: Rail[];
  balls: Ball[];
  scatter?: Scatter;
  pockets: Pocket[];
  /** Entities that are none of those four. */
  entities?: Listed[];
  /** Each is a ball's place in `balls`, the other body's in walls, rails and balls together, and an impulse. */
  loads?: [number, number, number][];
  stats: Stats;
}

/** Random balls, which come after the listed ones. */
export interface Scatter {
  count: number;
  seed: number;
  radius: [number, number];
  speed: [number, number];
  area?: Rect;
}

type Optional<T, Keys extends keyof T> = Omit<T, Keys> & Partial<Pick<T, Keys>>;

export type WallInput = Optional<Wall, "factor">;
export type BallInput = Optional<Ball, "vx" | "vy">;

/** A table as a file may give it. */
export interface TableInput
  extends Partial<
    Omit<Table, "version" | "gravity" | "walls" | "rails" | "balls" | "scatter" | "cue" | "puzzle" | "stats">
  > {
  $schema?: string;
  version?: 1 | 2;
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

function number(min: number, max: number): NumberSchema {
  const message = `must be ${formatRange([min, max])}`;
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
const components = noList(v.record(word, v.nullable(fields)));

const coordinate = number(...COORDINATES);
const speed = number(0, MAX_VELOCITY);
const size = number(...SIZES);
const tally = v.optional(whole(0, 1e18), 0);

const COLOR_MESSAGE = 'must be a colour such as "#ff8800"';
const color = v.pipe(
  v.string(COLOR_MESSAGE),
  v.regex(/^#([0-9a-fA-F]{3}){1,2}$/, COLOR_MESSAGE),
  v.transform((hex) => (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex).toLowerCase()),
);

function schemaOf({ range: [min, max], part, isColor, inFiles, default: fallback }: Field): v.GenericSchema {
  const value = isColor ? color : number(min, max);
  if (typeof part === "number") return v.optional(range(number(min, max)));
  if (part)
    return v.optional(noList(v.strictObject({ x: v.optional(value, fallback), y: v.optional(value, fallback) })));
  return inFiles === "required" ? value : v.optional(value, inFiles && fallback);
}

/** The holder's fields, as their declarations in sim/components.ts describe them. */
const entriesOf = (holder: Holder): v.ObjectEntries =>
  Object.fromEntries(FIELDS[holder].map((field) => [field.key, schemaOf(field)]));

const MAX_ID = 200_000_000;
const listed = { components: v.optional(components), id: v.optional(whole(1, MAX_ID)) };

const bodyOf = <K extends Kind>(kind: K): v.GenericSchema<unknown, Bodies[K]> =>
  v.strictObject({ ...entriesOf(kind), ...listed }) as unknown as v.GenericSchema<unknown, Bodies[K]>;

const withPositiveSize = <T extends Rect>(rect: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> =>
  v.pipe(rect as v.GenericSchema<unknown, Edges>, isBeyond("right", "left"), isBeyond("bottom", "top")) as typeof rect;

type Edges = Record<keyof Rect, number>;

const isBeyond = (far: keyof Rect, near: keyof Rect): v.GenericValidation<Edges> =>
  v.forward(
    v.check(
      (rect: Edges) => rect[far] > rect[near],
      ({ input }) => `must be greater than ${near} (${input[near]})`,
    ),
    [far],
  );

export const BODY_SCHEMAS: { [K in Kind]: v.GenericSchema<unknown, Bodies[K]> } = {
  wall: withPositiveSize(bodyOf("wall")),
  rail: v.pipe(
    bodyOf("rail"),
    v.check(({ x2, y2 }) => (x2 === undefined) === (y2 === undefined), "needs both x2 and y2, or neither for a peg"),
  ),
  pocket: bodyOf("pocket"),
  ball: bodyOf("ball"),
};

const scatter = v.strictObject({
  count: whole(0, MAX_BALLS),
  seed: v.optional(whole(0, 0xffffffff), 1),
  radius: v.optional(range(size), (): [number, number] => [5, 12]),
  speed: v.optional(range(speed), (): [number, number] => [1, 4]),
  area: v.optional(
    withPositiveSize(v.strictObject({ left: coordinate, top: coordinate, right: coordinate, bottom: coordinate })),
  ),
});

const factor = v.optional(number(0.001, 1000), 1);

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

export const tableSchema = v.strictObject({
  $schema: v.optional(text(2000)),
  version: v.optional(v.picklist([1, VERSION], `must be 1 or ${VERSION}`), VERSION),
  name: v.optional(text(200)),
  hint: v.optional(text(500)),
  rules: v.optional(oneOf(RULES), "exact"),
  tickMs: v.optional(number(0.1, 60_000), 1000 / 60),
  maxSpeed: v.optional(number(1e-15, MAX_VELOCITY), 1000),
  ...entriesOf("table"),
  pauseOnTunnel: v.optional(v.boolean("must be true or false")),
  walls: v.optional(list(BODY_SCHEMAS.wall, MAX_WALLS), () => []),
  rails: v.optional(list(BODY_SCHEMAS.rail, MAX_RAILS)),
  balls: v.optional(list(BODY_SCHEMAS.ball, MAX_BALLS), () => []),
  scatter: v.optional(scatter),
  pockets: v.optional(list(BODY_SCHEMAS.pocket, MAX_POCKETS), () => []),
  cue: v.optional(
    v.strictObject({ x: coordinate, y: coordinate, r: size, shots: tally, par: v.optional(whole(1, 1000)) }),
  ),
  puzzle: v.optional(puzzle),
  components: v.optional(components),
  fence: v.optional(fields),
  replay: v.optional(replay),
  entities: v.optional(list(v.strictObject(listed), MAX_BALLS)),
  loads: v.optional(list(load, MAX_LOADS)),
  stats: v.optional(noList(stats), () => ({})),
}) as unknown as v.GenericSchema<unknown, Table & { $schema?: string }>;
