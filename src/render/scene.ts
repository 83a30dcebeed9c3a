import type { Point, Rect } from "../math/rect.ts";
import type { Ball, Pocket, Wall } from "../sim/entities.ts";
import type { BallEvent } from "../sim/events.ts";
import type { World } from "../sim/world.ts";
import type { Camera } from "./camera.ts";

/** All that the render system reads: a world, and what the page lays over it. */
export interface Scene {
  world: World;
  /** How far through the last tick to draw the balls, from 0 to 1. */
  progress: number;
  camera: Camera;
  outline: Rect;
  /** The editor's grid step, if it is to show. */
  grid?: number;
  title?: string;
  debug: boolean;
  flashes: Flash[];
  paths: BallPath[];
  ghost?: Wall & { legal: boolean };
  /** The selected thing, or the one being dragged out. */
  selected?: Wall | Ball | Pocket;
  /** The cue: the ball to strike, and how. */
  aim?: Ball & { angle: number; power: number };
  tunnel?: { before: Rect; after: Rect; skipped: Rect };
}

export interface Flash extends Point {
  color: number;
  /** CSS pixels. */
  size: number;
  /** From 0 to 1. */
  age: number;
  /** A spark flies this way, in radians. Without it, the flash is a ring that spreads. */
  heading?: number;
}

export interface BallPath {
  ball: number;
  /** A point with no event is where a tick ends. */
  points: (Point & { event?: BallEvent })[];
  /** Shown at its end. */
  note?: string;
}

/** A velocity is drawn as the way covered in this many ticks. */
export const ARROW_TICKS = 8;

export const arrowTip = ({ x, y, vx, vy }: Ball): Point => ({ x: x + ARROW_TICKS * vx, y: y + ARROW_TICKS * vy });
