// The data of the game. An entity is only a number, and what it is follows from the components that it has:
//
//   ball    Position, Velocity, Radius, and also Mass, Spin, Angle, Restitution, Friction, Layers and Color
//   wall    WallRect, and also SpeedFactor, Restitution, Friction, Layers and Color. With a Velocity it moves.
//   rail    Position, Rail, Spin, and the same five extras as a wall. With a Velocity it moves.
//   pocket  Position, Pocket, and also Layers and Color
//   zone    Zone, with Position and ZoneCircle or else with ZoneRect, and also Layers and Color
//
// Each field is an array indexed by entity, so a ball's x is `world.components.Position.x[ball]`. The y axis points
// down. A field is declared here and nowhere else: its `key` in a table file, its `label` in the editor, its default
// and its range. A component with no fields, such as `Sticky: {}`, is a tag. A table file gives one to a wall by
// `"components": { "Sticky": {} }`, and a system asks for it with bitecs's `hasComponent(world, wall, Sticky)`.
import type { Declarations, Stores } from "./registry.ts";

export const NO_COLOR = -1;
export const INHERITED = -1;

/** Limits on velocity along an axis and on a wall's edges, so that every state can be saved as a valid table. */
export const MAX_VELOCITY = 1e18;
export const MAX_COORDINATE = 1e18;

export const COORDINATES = [-MAX_COORDINATE, MAX_COORDINATE] as const;
export const SIZES = [1e-15, 1e15] as const;

// Parts that several field declarations share. PLACE's range is so wide that a ball cannot leave it: at the limit,
// adding even MAX_VELOCITY rounds back to the limit.
const PLACE = { default: 0, range: [-1e36, 1e36], inFiles: "required", isMotion: true } as const;
const EDGE = { ...PLACE, range: COORDINATES } as const;
const EDGES = {
  left: { ...EDGE, key: "left", label: "Left" },
  top: { ...EDGE, key: "top", label: "Top" },
  right: { ...EDGE, key: "right", label: "Right", default: 1, sizeFrom: "left" },
  bottom: { ...EDGE, key: "bottom", label: "Bottom", default: 1, sizeFrom: "top" },
} as const;
const VELOCITY = { default: 0, range: [-MAX_VELOCITY, MAX_VELOCITY], inFiles: "written", isMotion: true } as const;
const RADIUS = { key: "r", label: "Radius", default: 1, range: SIZES, inFiles: "required" } as const;
const SPEED_BAND = {
  key: "speed",
  label: "Speeds taken",
  range: [0, MAX_VELOCITY],
  placeholder: "any, or 2 to 4",
} as const;
const GRAVITY = { key: "gravity", default: 0, range: [-1e15, 1e15] } as const;

export const COMPONENTS = {
  /** The centre of a ball or a pocket, or the first end of a rail. */
  Position: {
    x: { ...PLACE, key: "x", label: "Position x" },
    y: { ...PLACE, key: "y", label: "Position y" },
  },
  /** Table units per tick. */
  Velocity: {
    x: { ...VELOCITY, key: "vx", label: "Velocity x" },
    y: { ...VELOCITY, key: "vy", label: "Velocity y" },
  },
  Radius: { value: RADIUS },
  /** Spin is in radians per tick, Angle in radians. Positive is clockwise. A rail turns about its Position. */
  Spin: { value: { key: "spin", label: "Spin", default: 0, range: [-1e36, 1e36], isMotion: true } },
  Angle: { value: { key: "angle", label: "Angle", default: 0, range: [-1e54, 1e54], isMotion: true } },
  /** 0 means that the mass is the radius squared. */
  Mass: { value: { key: "mass", label: "Mass", default: 0, range: [1e-30, 1e31] } },
  /** 0xRRGGBB, or NO_COLOR to let the renderer choose. It then makes a wall red or blue by its SpeedFactor. */
  Color: {
    value: {
      key: "color",
      label: "Colour",
      default: NO_COLOR,
      range: [0, 0xffffff],
      isColor: true,
      isWhole: true,
      placeholder: "#ff8800",
    },
  },
  WallRect: EDGES,
  /** Multiplies the velocity of a ball that bounces off: 1 for a plain wall, more for red, less for blue. */
  SpeedFactor: {
    value: { key: "factor", label: "Speed factor", default: 1, range: [0.001, 1000], inFiles: "written" },
  },
  /** The fraction of the approach speed that a bounce gives back. INHERITED means that the table's value applies. */
  Restitution: {
    value: {
      key: "restitution",
      label: "Own restitution",
      default: INHERITED,
      range: [0, 1],
      placeholder: "the table's",
    },
  },
  /** The coefficient of Coulomb friction. INHERITED means that the table's value applies. */
  Friction: {
    value: { key: "friction", label: "Own friction", default: INHERITED, range: [0, 100], placeholder: "the table's" },
  },
  /** A bit mask. Two things collide only if their masks share a bit. */
  Layers: { value: { key: "layers", label: "Layers", default: 1, range: [0, 0xffffffff], isWhole: true } },
  /** All points within `radius` of the segment from Position to (x2, y2). */
  Rail: {
    x2: { key: "x2", label: "To x", default: 0, range: COORDINATES, sizeFrom: "x", isMotion: true },
    y2: { key: "y2", label: "To y", default: 0, range: COORDINATES, sizeFrom: "y", isMotion: true },
    radius: RADIUS,
  },
  /** Removes a ball whose centre enters it at a speed from `minSpeed` to `maxSpeed`. */
  Pocket: {
    radius: RADIUS,
    minSpeed: { ...SPEED_BAND, part: 0, default: 0 },
    maxSpeed: { ...SPEED_BAND, part: 1, default: Infinity },
  },
  /** A sensor, which reports the balls whose centres cross its edge. ZoneCircle or ZoneRect gives its shape. */
  Zone: {},
  ZoneCircle: { radius: RADIUS },
  ZoneRect: EDGES,

  // These are on `world.table`, the entity that stands for the table as a whole.
  /** Table units per tick squared. */
  Gravity: {
    x: { ...GRAVITY, part: "x", label: "Gravity x" },
    y: { ...GRAVITY, part: "y", label: "Gravity y" },
  },
  /** The fraction of its speed that a ball loses each tick. */
  Drag: { value: { key: "drag", label: "Drag", default: 0, range: [0, 1], inFiles: "written" } },
  /** A ball that rolls on level ground slows by this fraction of gravity. */
  RollingResistance: { value: { key: "rollingResistance", label: "Rolling resistance", default: 0, range: [0, 1] } },
  /** The state of the random number generator that plugins use through `random`. */
  Random: { state: { key: "seed", label: "Seed for games", default: 1, range: [0, 0xffffffff], isWhole: true } },
} as const satisfies Declarations;

/** Components that a table file does not list. They are derived when it is loaded. */
export const IMPLIED = {
  /** The WallRect as the physics last saw it. If the two differ, the wall was moved and must push balls aside. */
  PlacedRect: { left: Infinity, top: Infinity, right: Infinity, bottom: Infinity },
  /** Like PlacedRect, for a rail's ends. */
  PlacedRail: { x: Infinity, y: Infinity, x2: Infinity, y2: Infinity },
  /** One of the walls around the table. */
  Border: {},
  /** A ball that the table's `scatter` has placed at random. */
  Scattered: {},
};

/** State that one tick leaves for the next. A table file saves it under the entity's `components`. */
export const CARRIED = {
  /** How far a system has lowered a wall, by writing its WallRect, since the physics last ran. */
  Lowered: { x: 0, y: 0 },
  /** Where a ball was before a wall shoved it at the very end of a tick. The next tick tests that path against the zones. */
  ShovedFrom: { x: 0, y: 0 },
};

export type Components = Stores<typeof COMPONENTS & typeof IMPLIED & typeof CARRIED>;
