// The kinds of entity that a table file lists, and which of the declared fields each of them has.
import { type Point, SIDES } from "../math/rect.ts";
import { COMPONENTS, COORDINATES, SIZES } from "./components.ts";
import { ballsOf, pocketsOf, type Query, railsOf, wallsOf, zonesOf } from "./queries.ts";
import type { Field } from "./registry.ts";
import { MAX_BALLS, MAX_POCKETS, MAX_RAILS, MAX_WALLS, MAX_ZONES } from "./settings.ts";

const FIXED_PLACE = { range: COORDINATES, isMotion: false };
const DRIVEN = { inFiles: undefined, isMotion: false };

/** A zone has the fields of one of its two shapes. */
const OF_ONE_SHAPE = { range: COORDINATES, inFiles: undefined, isMotion: false, isShape: true };

/** Each kind's components. `differs` overrides field declarations, by key. `table` is the table's own entity. */
const LAYOUTS = {
  wall: {
    components: ["WallRect", "SpeedFactor", "Restitution", "Friction", "Velocity", "Layers", "Color"],
    differs: { vx: DRIVEN, vy: DRIVEN },
  },
  rail: {
    components: ["Position", "Rail", "SpeedFactor", "Restitution", "Friction", "Velocity", "Spin", "Layers", "Color"],
    differs: {
      x: { range: COORDINATES, label: "From x" },
      y: { range: COORDINATES, label: "From y" },
      vx: DRIVEN,
      vy: DRIVEN,
      // The time that it takes to find a contact grows with the number of turns in a tick.
      spin: { ...DRIVEN, range: [-1000, 1000] },
    },
  },
  pocket: { components: ["Position", "Pocket", "Layers", "Color"], differs: { x: FIXED_PLACE, y: FIXED_PLACE } },
  zone: {
    components: ["Zone", "Position", "ZoneCircle", "ZoneRect", "Layers", "Color"],
    differs: {
      ...Object.fromEntries(["x", "y", ...SIDES].map((key) => [key, OF_ONE_SHAPE])),
      r: { ...OF_ONE_SHAPE, range: SIZES },
    },
  },
  ball: {
    components: [
      "Position",
      "Velocity",
      "Radius",
      "Mass",
      "Spin",
      "Angle",
      "Restitution",
      "Friction",
      "Layers",
      "Color",
    ],
    differs: {},
  },
  table: {
    components: ["Drag", "Gravity", "Restitution", "Friction", "RollingResistance", "Random"],
    differs: {
      restitution: { label: "Restitution", default: 1, placeholder: undefined },
      friction: { label: "Friction", default: 0, placeholder: undefined },
    },
  },
} as const;

/** Whatever has fields: a body of some kind, or the table. */
export type Holder = keyof typeof LAYOUTS;
export type Kind = Exclude<Holder, "table">;

/** In the order in which a table file lists them. */
export const KINDS: Record<Kind, { list: `${Kind}s`; max: number; entitiesOf: Query }> = {
  wall: { list: "walls", max: MAX_WALLS, entitiesOf: wallsOf },
  rail: { list: "rails", max: MAX_RAILS, entitiesOf: railsOf },
  pocket: { list: "pockets", max: MAX_POCKETS, entitiesOf: pocketsOf },
  zone: { list: "zones", max: MAX_ZONES, entitiesOf: zonesOf },
  ball: { list: "balls", max: MAX_BALLS, entitiesOf: ballsOf },
};

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export interface HeldField extends Field {
  component: keyof typeof COMPONENTS;
  /** The field's name in the component. */
  name: string;
  /** Whether the field belongs to one of a zone's two shapes, so that zones of the other shape lack it. */
  isShape?: boolean;
}

export const componentsOf = (holder: Holder): readonly HeldField["component"][] => LAYOUTS[holder].components;

function fieldsOf(holder: Holder): HeldField[] {
  const differs: Record<string, Partial<Field>> = LAYOUTS[holder].differs;
  return componentsOf(holder).flatMap((component) =>
    Object.entries<Field>(COMPONENTS[component]).map(([name, field]) => ({
      ...field,
      ...differs[field.key],
      component,
      name,
    })),
  );
}

export const FIELDS = Object.fromEntries(
  (Object.keys(LAYOUTS) as Holder[]).map((holder) => [holder, fieldsOf(holder)]),
) as Record<Holder, HeldField[]>;

// The TypeScript types of the plain data are derived from the declarations too.
type ValuesOf<T> = T extends unknown ? T[keyof T] : never;
type Declared<H extends Holder> = Extract<
  ValuesOf<(typeof COMPONENTS)[(typeof LAYOUTS)[H]["components"][number]]>,
  Field
>;
type Unwritten<H extends Holder> = H extends "wall" | "rail" ? "vx" | "vy" : H extends "zone" ? string : never;
type AlwaysThere<H extends Holder> = Exclude<Extract<Declared<H>, { inFiles: string }>["key"], Unwritten<H>>;
type ValueOf<F> = F extends { isColor: true }
  ? string
  : F extends { part: number }
    ? [number, number]
    : F extends { part: string }
      ? Point
      : number;
type Values<H extends Holder> = { [F in Declared<H> as F["key"]]: ValueOf<F> };

/** A holder's fields, as a table file gives them. */
export type DataOf<H extends Holder> = Partial<Values<H>> & Pick<Values<H>, AlwaysThere<H> & keyof Values<H>>;
