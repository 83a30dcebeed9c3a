// The components, each with its fields and their defaults. One with no fields is a tag.
import type { Stores } from "./registry.ts";

export const NO_COLOR = -1;

export const COMPONENTS = {
  Position: { x: 0, y: 0 },
  /** Table units per tick. */
  Velocity: { x: 0, y: 0 },
  Radius: { value: 1 },
  /** 0 stands for the radius squared. */
  Mass: { value: 0 },
  /** 0xRRGGBB. */
  Color: { value: NO_COLOR },
  WallRect: { left: 0, top: 0, right: 1, bottom: 1 },
  /** Multiplies the velocity of a ball that bounces off. */
  SpeedFactor: { value: 1 },
  Pocket: { radius: 1, minSpeed: 0, maxSpeed: Infinity },
  /** On the table's own entity: the share of its speed that a ball loses each tick. */
  Drag: { value: 0 },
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
