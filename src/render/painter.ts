import type { Point, Rect } from "../math/rect.ts";

/** What one pane shows: a part of the table, at `scale` CSS pixels a unit. */
export interface Viewport extends Rect {
  scale: number;
  /** A quarter to the left, so that the table's x runs up the screen. */
  isTurned?: boolean;
}

/** Places are in table units, line widths in CSS pixels, and colours are 0xRRGGBB. What is out of view costs nothing. */
export interface Painter {
  viewport: Viewport;
  /** CSS pixels as table units. */
  pixels(count: number): number;
  disc(x: number, y: number, r: number, color: number, alpha?: number): void;
  /** A shaded disc. */
  sphere(x: number, y: number, r: number, color: number): void;
  /** Fades to nothing at `r`. */
  glow(x: number, y: number, r: number, color: number, alpha?: number): void;
  ring(centre: Point, r: number, color: number, width?: number, alpha?: number): void;
  fill(rect: Rect, color: number, alpha?: number): void;
  outline(rect: Rect, color: number, width?: number): void;
  /** Only the part inside `within` is drawn. */
  line(from: Point, to: Point, color: number, width?: number, alpha?: number, within?: Rect): void;
  arrow(from: Point, to: Point, color: number, width?: number): void;
  /** A tag is light on a dark backing; ink is dark, for use on something bright; a banner is large. A frame shows up to 120. */
  label(at: Point, text: string, style?: "tag" | "ink" | "banner"): void;
}
