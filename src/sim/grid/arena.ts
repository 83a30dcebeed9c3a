// The arrays of the balls' grid. All worlds take turns with this one set, because V8 reads a typed array some three times
// as fast if it is a constant: a field of a module's own constant that has never been written to. They are scratch: a tick
// fills them before it reads them, and pages that no table reaches are never touched.

const create = (ids: number) => ({
  /** By id, each ball's straight line: where it would be at time 0, and its velocity. The radius allows for rounding. */
  lineX: new Float64Array(ids),
  lineY: new Float64Array(ids),
  lineVx: new Float64Array(ids),
  lineVy: new Float64Array(ids),
  radii: new Float64Array(ids),
  /** By id: its box, as left, top, right and bottom; and its slot. */
  staged: new Int32Array(4 * ids),
  slots: new Int32Array(ids),
  /** By slot: the id, and its box. */
  ids: new Int32Array(ids),
  boxes: new Int32Array(4 * ids),
  /** By bucket: its first slot, and whether a small search with its corner there may meet an outlier. */
  starts: new Int32Array(2 * ids + 1),
  isNearOutlier: new Uint8Array(2 * ids + 1),
  /** What a search has found, before it is sieved. */
  found: new Int32Array(5 * ids),
});

export const ARENA = create(1 << 17);
type Arrays = typeof ARENA;

export interface Tenant {
  /** How many ids it has, while its tick is under way. */
  inUse: number;
  /** Its part of the arrays, if another has taken over in the middle of that tick. */
  parked?: Partial<Arrays>;
}

const tenancy: { holder?: Tenant } = {};

/** Call it before filling the grid, and after each breather. */
export function claimArena(tenant: Tenant, ids: number = tenant.inUse): void {
  const { holder } = tenancy;
  const size = ARENA.ids.length;
  if (holder && holder !== tenant && holder.inUse > 0) {
    const share = Math.min((2 * holder.inUse + 16) / size, 1);
    const parts = Object.entries(ARENA).map(([name, array]) => [
      name,
      array.slice(0, name === "found" ? 0 : array.length * share + 2),
    ]);
    holder.parked = Object.fromEntries(parts);
  }
  // A larger world makes them ordinary arrays from then on, and slower.
  if (ids > size) Object.assign(ARENA, create(1 << (32 - Math.clz32(ids))));
  for (const [name, array] of tenant.parked ? Object.entries(tenant.parked) : [])
    ARENA[name as keyof Arrays].set(array);
  tenant.parked = undefined;
  tenant.inUse = ids;
  tenancy.holder = tenant;
}
