// The arrays that the inner loops work on. V8 reads a typed array about three times as fast if it knows it to be a
// constant, so there is only one set, and all worlds take turns with it. A tick fills them before it reads them. Memory
// that no table is large enough to reach is never touched.
import type { Pairs } from "./results.ts";

const create = (balls: number, ids: number) => ({
  /** By id: see paths.ts. */
  x: new Float64Array(ids),
  y: new Float64Array(ids),
  vx: new Float64Array(ids),
  vy: new Float64Array(ids),
  r: new Float64Array(ids),
  clock: new Float64Array(ids),
  /** By id: its slot; and its packed box, until it has one. */
  slots: new Int32Array(ids),
  staged: new Int32Array(ids),
  /** By slot: the id, its packed box, and the bucket that the slot is in. */
  ids: new Int32Array(balls),
  boxes: new Int32Array(balls),
  homes: new Int32Array(balls),
  /** By bucket: its first slot, and its marks. */
  starts: new Int32Array(balls + 1),
  marks: new Uint8Array(balls + 1),
  /** What the last search has found. One for pairs puts the first ball of each in `firsts`. */
  found: new Int32Array(2 * balls),
  firsts: new Int32Array(2 * balls),
});

/** There is room for the largest table that a file can hold. */
export const arena = create(1 << 18, 292_000);
type Arrays = typeof arena;

export interface Tenant {
  /** How many ids it has, while its tick is under way. */
  inUse: number;
  /** Its part of the arrays, if another has taken over in the middle of that tick. */
  parked?: Partial<Arrays>;
  /** Its window on `found` and `firsts`. */
  found: Pairs;
}

const tenancy: { holder?: Tenant } = {};

/** Call it before filling the grid, and after each pause in a tick. */
export function claimArena(tenant: Tenant, ids: number = tenant.inUse, balls = 0): void {
  const { holder } = tenancy;
  if (holder && holder !== tenant && holder.inUse > 0) {
    const parts = Object.entries(arena).map(([name, array]) => [name, array.slice(0, 4 * holder.inUse + 64)]);
    holder.parked = Object.fromEntries(parts);
  }
  // A program can make a still larger world. They are then ordinary arrays from there on, and slower.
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
