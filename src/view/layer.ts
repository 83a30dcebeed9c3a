import type { Point } from "../math/rect.ts";
import type { Drawing } from "../render/scene.ts";
import type { World } from "../sim/world.ts";

/** The part of a plugin that needs a page: its controls, its drawing and its line of text. */
export interface Layer<W = World> extends Drawing<W> {
  /** Names of input, each with the keys that make it true while they are held: `{ left: ["ArrowLeft", "A"] }`. */
  keys?: Record<string, string[]>;
  /** Whether the input has `pointer: { x, y, down }`, in table units, while the pointer is in use. */
  pointer?: boolean;
  /** Such as the score. */
  status?(world: W): string;

  /** Called after each tick that is played, but not for those that a rewind repeats. */
  afterTick?(): void;
  /** What a press on the table begins. `reach` is how far the pointer may miss by. */
  gesture?(at: Point, reach: number): Gesture | undefined;
  /** A click of the right button. */
  secondaryTap?(): unknown;
  /** Whether a wide table is turned to fit a tall window. */
  turnsUpright?: boolean;
  /** The mouse has moved over the table with no button down, or has left it. */
  hover?(at: Point | undefined): void;
}

/** A press ends in `tap`, or in `drop` or `cancel` after some `drag`. Each may return a message. */
export interface Gesture {
  drag(to: Point): unknown;
  drop(): unknown;
  tap(): unknown;
  cancel?(): unknown;
}
