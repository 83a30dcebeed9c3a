import type { Point } from "../math/rect.ts";
import type { World } from "../sim/world.ts";
import type { Looks } from "./looks.ts";

/** What a plugin or a tool adds to the view. The members beyond `Looks` are only for the site's own code. */
export interface Layer<W = World> extends Looks<W> {
  /** The text to write on a ball, on a table with few balls. */
  labelOf?(world: W, ball: number): string | undefined;
  /** Called after each tick that is played, but not for those that a rewind repeats. */
  afterTick?(): void;
  /** The gesture that a press at this point begins, if any. `reach` is how far the pointer may miss by. */
  gesture?(at: Point, reach: number): Gesture | undefined;
}

/** A press ends in `tap`, or in `drop` or `cancel` after some `drag`. Each may return a message. */
export interface Gesture {
  drag(to: Point): unknown;
  drop(): unknown;
  tap(): unknown;
  cancel?(): unknown;
}

/** A game has a score or a card. Anything else is a simulation to watch. */
export const hasGame = (layers: Layer[]): boolean => layers.some(({ score, card }) => score || card);
