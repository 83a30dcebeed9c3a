import type { Point } from "../math/rect.ts";
import type { World } from "../sim/world.ts";
import type { Looks } from "./looks.ts";

/** A plugin's part on the page, or a tool's. The members here are for tools only. */
export interface Layer<W = World> extends Looks<W> {
  /** What is written on a ball, where there are few. */
  labelOf?(world: W, ball: number): string | undefined;
  /** Called after each tick that is played, but not for those that a rewind repeats. */
  afterTick?(): void;
  /** What a press on the table begins. `reach` is how far the pointer may miss by. */
  gesture?(at: Point, reach: number): Gesture | undefined;
}

/** A press ends in `tap`, or in `drop` or `cancel` after some `drag`. Each may return a message. */
export interface Gesture {
  drag(to: Point): unknown;
  drop(): unknown;
  tap(): unknown;
  cancel?(): unknown;
}
