// The part of a plugin that needs a page. docs/library.md describes each field.

import type { Rect } from "../math/rect.ts";
import type { Drawing } from "../render/scene.ts";
import type { InputOf, Keys } from "../sim/input.ts";
import type { Input, World } from "../sim/world.ts";

/** `I` is the input that a tick takes. `Raw` is the input from the keys and the pointer, before `translate`. */
export interface Looks<W = World, I = Input, Raw = InputOf<Keys>> extends Drawing<W> {
  /** Input names, each with the keys that make it true while held: `{ left: ["ArrowLeft", "A", "PadLeft"] }`. */
  keys?: Keys;
  /** Whether the input has `pointer`, and `touches`. */
  pointer?: boolean;
  touches?: boolean;
  /** Buttons on the screen, which are held like keys. */
  buttons?(world: W): Button[];
  /** Turns the player's raw input into what is logged and played. For `isTurned`, see `Shot.turns`. */
  translate?(input: Raw, world: W, isTurned: boolean): I;

  /** By name: the address of a sound file, or the numbers of a ZzFX sound. */
  sounds?: Record<string, string | readonly (number | undefined)[]>;
  camera?(world: W): Shot;

  /** A line of text. Parts separated by " · " get a line each where there is room. */
  status?(world: W): string;
  /** How to play, for a keyboard or for a touch screen. */
  help?(world: W, isTouch: boolean): string;
  score?: Score<W>;
  card?(world: W): Card | undefined;
}

export interface Button {
  label: string;
  /** The input name that is true while the button is held. */
  input: string;
  /** Shows the button as switched on. */
  isOn?: boolean;
  /** Whether only a touch screen needs it. */
  isForTouch?: boolean;
}

/** The part of the table to show. */
export interface Shot extends Rect {
  /** A ball to keep in the middle, with `span` units of the rectangle in view across the window's shorter side. */
  follow?: number;
  span?: number;
  /** Whether a wide table is turned a quarter to the left, to fit a tall window. */
  turns?: boolean;
}

export interface Score<W> {
  /** The score, or undefined to hide it. */
  of(world: W): number | undefined;
  /** What the score counts, such as "shots". */
  unit?: string;
  lowestWins?: boolean;
  /** Whether the present score may count as a best. By default it always does. */
  counts?(world: W): boolean;
}

/** A message over the table. The game runs on under it, unless it has a `result`. */
export interface Card {
  title: string;
  text?: string;
  buttons?: Button[];
  /** The game is over. The page stops it, adds the best score, and offers a new game and a link to the replay. */
  result?: "won" | "lost";
}
