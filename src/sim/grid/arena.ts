// The arrays that the inner loops work on. V8 reads a typed array about three times as fast if it knows the array to be
// a constant, so there is only one set, and all worlds take turns with it. A tick fills the arrays before it reads
// them. They are large, but a small table never touches most of that memory.
import type { Pairs } from "./results.ts";

const create = (balls: number, ids: number) => ({
  /** By id: see paths.ts. */
  x: new Float64Array(ids),
  y: new Float64Array(ids),
  vx: new Float64Array(ids),
  vy: new Float64Array(ids),
  r: new Float64Array(ids),
  clock: new Float64Array(ids),
  /** By id: the ball's slot, or index in sorted order; and its packed box (see place.ts) while awaiting a slot. */
  slots: new Int32Array(ids),
  staged: new Int32Array(ids),
  /** By slot: the ball's id, its packed box, and the bucket that the slot is in. */
  ids: new Int32Array(balls),
  boxes: new Int32Array(balls),
  homes: new Int32Array(balls),
  /** By bucket: its first slot, and its NEAR_OUTLIER and NEAR_WALL flags. */
  starts: new Int32Array(balls + 1),
  marks: new Uint8Array(balls + 1),
  /** The ids that the last search found. A search for pairs puts each pair's first ball in `firsts`. */
  found: new Int32Array(2 * balls),
  firsts: new Int32Array(2 * balls),
});

/** There is room for the largest table that a file can hold. */
export const arena = create(1 << 18, 292_000);
type Arrays = typeof arena;

export interface Tenant {
  /** The number of entity ids that this world's grid uses while its tick is under way, and otherwise 0. */
  inUse: number;
  /** A copy of this world's data, saved if another world takes over the arena in the middle of the tick. */
  parked?: Partial<Arrays>;
  /** The arena's `found` and `firsts`, with the count of this world's last search. */
  found: Pairs;
}

const tenancy: { holder?: Tenant } = {};

/** Takes over the arena, saving any other world's unfinished tick. Call it before filling the grid, and on resuming. */
export function claimArena(tenant: Tenant, ids: number = tenant.inUse, balls = 0): void {
  const { holder } = tenancy;
  if (holder && holder !== tenant && holder.inUse > 0) {
    const parts = Object.entries(arena).map(([name, array]) => [name, array.slice(0, 4 * holder.inUse + 64)]);
    holder.parked = Object.fromEntries(parts);
  }
  // A program can make a larger world than a file can. The arrays are then replaced, and lose V8's speed-up.
  if (ids > arena.slots.length || balls >= arena.ids.length) {
    const size = 1 << (32 - Math.clz32(Math.max(ids, arena.slots.length - 1)));
    Object.assign(arena, create(size, size));
  }
  if (tenant.parked) for (const [name, array] of Object.entries(tenant.parked)) arena[name as keyof Arrays].set(array);
  tenant.parked = undefined;
  tenant.inUse = ids;
  tenant.found.ids = arena.found;
  tenant.found.firsts = arena.firsts;
  tenancy.holder = tenant;
}
