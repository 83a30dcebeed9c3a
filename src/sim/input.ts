import type { Point } from "../math/rect.ts";

/** Names of input, each with the keys that make it true. */
export type Keys = Readonly<Record<string, readonly string[]>>;

type Flags<Name extends PropertyKey> = { readonly [Each in Name]?: boolean };

/** The input that follows from a plugin's `keys`. A name is true for as long as one of its keys is held. */
export type InputOf<K> = Flags<keyof K> & {
  /** For the one tick in which it goes down, and comes up. */
  readonly pressed?: Flags<keyof K | "pointer">;
  readonly released?: Flags<keyof K | "pointer">;
  /** In table units. `start` is where it went down, from then until the tick of its release. */
  readonly pointer?: Point & { down?: boolean; start?: Point };
  /** Every finger that is down, or the mouse while its button is. */
  readonly touches?: (Point & { id: number })[];
};
