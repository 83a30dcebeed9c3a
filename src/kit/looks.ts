// The public interface for a game's drawing, input and sound. The package exports it as "carom/view".

import type { InputOf, Keys } from "../sim/input.ts";
import type { Input } from "../sim/world.ts";
import type { Looks as LooksOf } from "../view/looks.ts";
import type { Plugin as Rules, World } from "./rules.ts";

export type { Painter } from "../render/painter.ts";
export type { Button, Card } from "../view/looks.ts";

/** A plugin with rules and looks. `D` is its components, `I` its input, and `K` its keys if it has `translate`. */
export type Plugin<D = Record<never, never>, I = Input, K = Keys> = Rules<D, I> & LooksOf<World<D, I>, I, InputOf<K>>;
