import type { Capsule } from "../math/capsule.ts";
import type { Point, Rect } from "../math/rect.ts";
import type { Color } from "../sim/color.ts";

/** What one pane shows: a part of the table, at `scale` CSS pixels a unit. */
export interface Viewport extends Rect {
  scale: number;
  /** Whether the table is turned a quarter to the left, so that its x runs up the screen. */
  isTurned?: boolean;
}

export interface TextStyle {
  size?: number;
  color?: Color;
  align?: "left" | "center" | "right";
  alpha?: number;
}

/**
 * Places are in table units, line widths in CSS pixels, and colours are 0xRRGGBB or "#rrggbb". Shapes that are out of
 * view cost nothing.
 */
export interface Painter {
  viewport: Viewport;
  /** Where the mouse is, while it is over the table and no key has been pressed since it moved. */
  pointer?: Point;
  /** Whether the user prefers less motion. Then draw nothing that moves or blinks for its own sake. */
  isCalm: boolean;
  /** Where a ball or a rail is drawn in this frame, which mostly falls between two ticks. */
  ballAt(ball: number): Point & { r: number; angle: number };
  railAt(rail: number): Capsule;
  /** Converts CSS pixels to table units. */
  pixels(count: number): number;
  /** The size of a label's letters, in table units. */
  labelSize(): number;
  disc(x: number, y: number, r: number, color: Color, alpha?: number): void;
  /** A shaded disc. */
  sphere(x: number, y: number, r: number, color: Color): void;
  /** Fades to nothing at `r`. */
  glow(x: number, y: number, r: number, color: Color, alpha?: number): void;
  ring(centre: Point, r: number, color: Color, width?: number, alpha?: number): void;
  fill(rect: Rect, color: Color, alpha?: number): void;
  outline(rect: Rect, color: Color, width?: number): void;
  /** Only the part inside `within` is drawn. */
  line(from: Point, to: Point, color: Color, width?: number, alpha?: number, within?: Rect): void;
  arrow(from: Point, to: Point, color: Color, width?: number): void;
  /** Everything within `r` of a segment. */
  capsule(capsule: Capsule, color: Color): void;
  /** One of the plugin's `images`, around this centre. */
  image(name: string, centre: Point, width: number, height: number, style?: { angle?: number; alpha?: number }): void;
  /** One line, which always stands upright on the screen. `size` is its height in table units. */
  text(at: Point, text: string, style?: TextStyle): void;
  /**
   * A "tag" is light text on a dark backing, "ink" is dark text for a bright surface, and a "banner" is large. A tag
   * moves up or down a line rather than cover an earlier one. A frame shows up to 120 labels.
   */
  label(at: Point, text: string, style?: "tag" | "ink" | "banner"): void;
}
