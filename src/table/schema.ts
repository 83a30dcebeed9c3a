// The types and the schema of a table file.
import * as v from "valibot";
import { type Point, type Rect, SIDES } from "../math/rect.ts";
import type { Ball, Bodies, ComponentValues, Listed, Pocket, Rail, Wall, Zone } from "../sim/bodies.ts";
import { COLOR_TEXT, type Color, colorText } from "../sim/color.ts";
import { COMPONENTS, MAX_VELOCITY } from "../sim/components.ts";
import { type DataOf, FIELDS, type Holder, type Kind } from "../sim/kinds.ts";
import type { Field } from "../sim/registry.ts";
import {
  DEFAULT_MAX_SPEED,
  MAX_BALLS,
  MAX_POCKETS,
  MAX_RAILS,
  MAX_WALLS,
  MAX_ZONES,
  RULES,
  type Settings,
  type Stats,
} from "../sim/settings.ts";
import type { Input } from "../sim/world.ts";
import type { Section, SectionInputs, Sections } from "./section.ts";
import {
  components,
  coordinate,
  list,
  noList,
  number,
  type Optional,
  oneOf,
  range,
  size,
  speed,
  tally,
  text,
  whole,
  word,
} from "./values.ts";

export const VERSION = 2;

/** A checked table, with its defaults filled in. */
export interface Table extends Settings, DataOf<"table">, Partial<Sections> {
  version: typeof VERSION;
  /** The components of the table's own entity. */
  components?: ComponentValues;
  /** A run to play back: the tick at which it ends, and each tick at which the input changes, with the new input. */
  replay?: { ticks: number; inputs: [number, Input][] };
  walls: Wall[];
  rails?: Rail[];
  balls: Ball[];
  scatter?: Scatter;
  pockets: Pocket[];
  zones?: Zone[];
  /** Entities that are of none of the kinds above. */
  entities?: Listed[];
  /** Resting contacts. Each has an index into `balls`, an index into walls, rails and balls joined, and impulses. */
  loads?: [number, number, number, ...number[]][];
  stats: Stats;
}

/** Random balls, which come after the listed ones. */
export interface Scatter {
  count: number;
  seed: number;
  radius: [number, number];
  speed: [number, number];
  mass?: number;
  area?: Rect;
}

/** A file may give a colour as "#rrggbb" or as a number. */
export type Colored<T> = T extends unknown ? Omit<T, "color"> & { color?: Color } : never;

export type WallInput = Colored<Optional<Wall, "factor">>;
export type RailInput = Colored<Optional<Rail, "factor">>;
export type BallInput = Colored<Optional<Ball, "vx" | "vy">>;

/** A table as a file may give it. */
export interface TableInput
  extends Partial<
      Omit<
        Table,
        "version" | "gravity" | "walls" | "rails" | "balls" | "pockets" | "zones" | "scatter" | "stats" | keyof Sections
      >
    >,
    Partial<SectionInputs> {
  $schema?: string;
  version?: 1 | 2;
  gravity?: Partial<Point>;
  walls?: WallInput[];
  rails?: RailInput[];
  balls?: BallInput[];
  pockets?: Colored<Pocket>[];
  zones?: Colored<Zone>[];
  scatter?: Optional<Scatter, "seed" | "radius" | "speed">;
  stats?: Partial<Stats>;
}

const COLOR_MESSAGE = 'must be a colour such as "#ff8800"';
const color = v.pipe(
  v.union([v.pipe(v.string(), v.trim(), v.regex(COLOR_TEXT, COLOR_MESSAGE)), whole(0, 0xffffff)], COLOR_MESSAGE),
  v.transform(colorText),
);

function schemaOf({ range: [min, max], part, isColor, isWhole, inFiles, default: fallback }: Field): v.GenericSchema {
  const value = isColor ? color : (isWhole ? whole : number)(min, max);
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
      (rect: Edges) => !(rect[far] <= rect[near]),
      ({ input }) => `must be greater than ${near} (${input[near]})`,
    ),
    [far],
  );

function hasOneShape(zone: Edges): boolean {
  const given = Object.entries(zone).flatMap(([key, value]) => (value === undefined ? [] : key));
  return ["x,y,r", SIDES.join()].includes(["x", "y", "r", ...SIDES].filter((key) => given.includes(key)).join());
}

export const BODY_SCHEMAS: { [K in Kind]: v.GenericSchema<unknown, Bodies[K]> } = {
  wall: withPositiveSize(bodyOf("wall")),
  rail: v.pipe(
    bodyOf("rail"),
    v.check(({ x2, y2 }) => (x2 === undefined) === (y2 === undefined), "needs both x2 and y2, or neither for a peg"),
  ),
  pocket: bodyOf("pocket"),
  zone: v.pipe(
    bodyOf("zone") as v.GenericSchema<unknown, Edges>,
    v.check(hasOneShape, "needs either x, y and r, or left, top, right and bottom"),
    isBeyond("right", "left"),
    isBeyond("bottom", "top"),
  ),
  ball: bodyOf("ball"),
};

const scatter = v.strictObject({
  count: whole(0, MAX_BALLS),
  seed: v.optional(whole(0, 0xffffffff), 1),
  radius: v.optional(range(size), (): [number, number] => [5, 12]),
  speed: v.optional(range(speed), (): [number, number] => [1, 4]),
  mass: v.optional(number(...COMPONENTS.Mass.value.range)),
  area: v.optional(
    withPositiveSize(v.strictObject({ left: coordinate, top: coordinate, right: coordinate, bottom: coordinate })),
  ),
});

export const MAX_LOADS = 4 * MAX_BALLS;
const place = whole(0, MAX_BALLS + MAX_WALLS + MAX_RAILS);
const signed = number(-1e90, 1e90);
const load = v.pipe(
  v.tupleWithRest([place, place, number(0, 1e60)], signed, "must be three or five numbers in [ ]"),
  v.check(({ length }) => length === 3 || length === 5, "must be three or five numbers in [ ]"),
);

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
  reason: v.optional(text(200)),
});

/** The schema of a table that may have these sections. */
export const tableSchema = (sections: Section[]): v.GenericSchema<unknown, Table & { $schema?: string }> =>
  v.strictObject({
    $schema: v.optional(text(2000)),
    version: v.optional(v.picklist([1, VERSION], `must be 1 or ${VERSION}`), VERSION),
    name: v.optional(text(200)),
    hint: v.optional(text(500)),
    rules: v.optional(oneOf(RULES), "exact"),
    tickMs: v.optional(number(0.1, 60_000), 1000 / 60),
    maxSpeed: v.optional(number(1e-15, MAX_VELOCITY), DEFAULT_MAX_SPEED),
    ...entriesOf("table"),
    pauseOnTunnel: v.optional(v.boolean("must be true or false")),
    walls: v.optional(list(BODY_SCHEMAS.wall, MAX_WALLS), () => []),
    rails: v.optional(list(BODY_SCHEMAS.rail, MAX_RAILS)),
    balls: v.optional(list(BODY_SCHEMAS.ball, MAX_BALLS), () => []),
    scatter: v.optional(scatter),
    pockets: v.optional(list(BODY_SCHEMAS.pocket, MAX_POCKETS), () => []),
    zones: v.optional(list(BODY_SCHEMAS.zone, MAX_ZONES)),
    ...Object.fromEntries(sections.map(({ key, schema }) => [key, v.optional(schema)])),
    components: v.optional(components),
    replay: v.optional(replay),
    entities: v.optional(list(v.strictObject(listed), MAX_BALLS)),
    loads: v.optional(list(load, MAX_LOADS)),
    stats: v.optional(noList(stats), () => ({})),
  }) as unknown as v.GenericSchema<unknown, Table & { $schema?: string }>;
