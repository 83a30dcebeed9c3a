import type { Point } from "../math/rect.ts";

/** The names of a plugin's actions, each with the keys that trigger it. */
export type Keys = Readonly<Record<string, readonly string[]>>;

type Flags<Name extends PropertyKey> = { readonly [Each in Name]?: boolean };

/** The input of a plugin with these `keys`. An action is true for as long as one of its keys is held. */
export type InputOf<K> = Flags<keyof K> & {
  /** True only in the tick in which the action or the pointer goes down (`pressed`) or comes up (`released`). */
  readonly pressed?: Flags<keyof K | "pointer">;
  readonly released?: Flags<keyof K | "pointer">;
  /** In table units. `start` is where the pointer went down, and is set up to the tick of its release. */
  readonly pointer?: Point & { down?: boolean; start?: Point };
  /** Every finger that is down, or the mouse while its button is. */
  readonly touches?: (Point & { id: number })[];
};
