// The components, each with its fields and their defaults. One with no fields is a tag.
import type { Stores } from "./registry.ts";

export const NO_COLOR = -1;
export const INHERITED = -1;

export const COMPONENTS = {
  Position: { x: 0, y: 0 },
  /** Table units per tick. A wall that has one moves. */
  Velocity: { x: 0, y: 0 },
  Radius: { value: 1 },
  /** 0 stands for the radius squared. */
  Mass: { value: 0 },
  /** 0xRRGGBB. */
  Color: { value: NO_COLOR },
  WallRect: { left: 0, top: 0, right: 1, bottom: 1 },
  /** The WallRect that the balls last made way for. If the two differ, something has moved the wall. */
  PlacedRect: { left: Infinity, top: Infinity, right: Infinity, bottom: Infinity },
  /** All points within `radius` of the segment from Position to (x2, y2). */
  Rail: { x2: 0, y2: 0, radius: 0 },
  /** Multiplies the velocity of a ball that bounces off. */
  SpeedFactor: { value: 1 },
  /** The share of the approach speed that a bounce gives back. The table's own entity has the one that others inherit. */
  Restitution: { value: INHERITED },
  Pocket: { radius: 1, minSpeed: 0, maxSpeed: Infinity },
  /** On the table's own entity: the share of its speed that a ball loses each tick. */
  Drag: { value: 0 },
  /** On the table's own entity: table units per tick squared. */
  Gravity: { x: 0, y: 0 },
};

/** Tags that a table file implies and never spells out. table/roles.ts gives them on loading. */
export const ROLES = {
  Border: {},
  CueBall: {},
  PlayerWall: {},
  /** Placed at random by the table's `scatter`, and not by hand. */
  Scattered: {},
};

export type Components = Stores<typeof COMPONENTS & typeof ROLES>;
export type ComponentName = keyof Components;
