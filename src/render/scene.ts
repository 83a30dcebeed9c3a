import type { Body } from "../math/impact.ts";
import type { Point, Rect } from "../math/rect.ts";
import type { World } from "../sim/world.ts";
import type { Painter, Viewport } from "./painter.ts";

/** What a plugin adds to the picture. Drawing only reads the world. */
export interface Drawing<W = World> {
  /** In place of the usual ones. */
  colors?: { floor?: number; pocket?: number };
  /** What is written on a ball, where there are few. */
  labelOf?(world: W, ball: number): string | undefined;
  /** Called after the floor is drawn, and after the balls. `progress` is how far through the last tick those are drawn. */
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
  drawings: Drawing[];
}

/** A velocity is drawn as the way covered in this many ticks. */
export const ARROW_TICKS = 8;

export const arrowTip = ({ x, y, vx, vy }: Body): Point => ({ x: x + ARROW_TICKS * vx, y: y + ARROW_TICKS * vy });
