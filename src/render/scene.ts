import type { Body } from "../math/impact.ts";
import type { Point, Rect } from "../math/rect.ts";
import type { Color } from "../sim/color.ts";
import type { World } from "../sim/world.ts";
import type { Painter, Viewport } from "./painter.ts";

/** What a plugin adds to the picture. Drawing only reads the world. */
export interface Drawing<W = World> {
  /** The URLs of pictures, by name. */
  images?: Record<string, string>;
  /** The colour of the whole window, that of the table's floor, and the name of an image to lay over that. */
  background?: { color?: Color; floor?: Color; image?: string };
  /** The name of the image for a ball, wall, rail, pocket or zone. False hides it; undefined keeps its usual look. */
  lookOf?(world: W, entity: number): string | false | undefined;
  /** False hides the teaching aids: the walls' numbers, patterns and arrows, and the marks of bounces. */
  isTeaching?: boolean;
  /** `drawUnder` runs after the floor is drawn, and `draw` after the balls. `progress` is as in `Scene`. */
  drawUnder?(paint: Painter, world: W, progress: number): void;
  draw?(paint: Painter, world: W, progress: number): void;
}

/** All that the render system reads. */
export interface Scene {
  world: World;
  /** How far through the last tick to draw the balls, from 0 to 1. */
  progress: number;
  viewport: Viewport;
  outline: Rect;
  debug: boolean;
  drawings: (Drawing & { labelOf?(world: World, ball: number): string | undefined })[];
  pointer?: Point;
  isCalm: boolean;
}

/** A velocity's arrow is as long as the distance covered in this many ticks. */
export const ARROW_TICKS = 8;

export const arrowTip = ({ x, y, vx, vy }: Body): Point => ({ x: x + ARROW_TICKS * vx, y: y + ARROW_TICKS * vy });
