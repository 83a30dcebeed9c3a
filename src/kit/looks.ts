// The public interface of a game's part on the page. The package passes it on as "carom/view".

import type { InputOf, Keys } from "../sim/input.ts";
import type { Input } from "../sim/world.ts";
import type { Looks as LooksOf } from "../view/looks.ts";
import type { Plugin as Rules, World } from "./rules.ts";

export type { Painter } from "../render/painter.ts";
export type { Button, Card } from "../view/looks.ts";

/**
 * A plugin, with its part on the page. `D` is its components and `I` its input. If it has `translate`, `K` is its keys.
 */
export type Plugin<D = Record<never, never>, I = Input, K = Keys> = Rules<D, I> & LooksOf<World<D, I>, I, InputOf<K>>;
