/** A spatial hash: an endless grid wrapped onto a fixed number of buckets, so the table's extent does not matter. */
export interface Cells {
  /** Cells per table unit. */
  scale: number;
  /** The bucket count, a power of two, less one. */
  mask: number;
  /** Buckets from one row to the next. It is odd, so that a tall, narrow table still uses every bucket. */
  stride: number;
}

/** Sizes the grid for one or two buckets per item, and returns the bucket count. */
export function layOut(cells: Cells, cellSize: number, items: number): number {
  const buckets = 1 << (32 - Math.clz32(Math.max(items, 15)));
  cells.scale = 1 / cellSize;
  cells.mask = buckets - 1;
  cells.stride = Math.sqrt(buckets) | 1;
  return buckets;
}

export const bucketOf = (cells: Cells, column: number, row: number): number =>
  (Math.imul(row, cells.stride) + (column | 0)) & cells.mask;
