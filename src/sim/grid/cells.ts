/** An endless grid wound onto a fixed number of buckets, so that neither the table's size nor a stray ball matters. */
export interface Cells {
  /** Cells per table unit. */
  scale: number;
  /** The bucket count, a power of two, less one. */
  mask: number;
  /** Buckets from one row to the next. Odd, so that a tall table uses them all. */
  stride: number;
}

/** Lays the cells out with one or two buckets an item, and returns the bucket count. */
export function layOut(cells: Cells, cellSize: number, items: number): number {
  const buckets = 1 << (32 - Math.clz32(Math.max(items, 15)));
  cells.scale = 1 / cellSize;
  cells.mask = buckets - 1;
  cells.stride = Math.sqrt(buckets) | 1;
  return buckets;
}

export const bucketOf = (cells: Cells, column: number, row: number): number =>
  (Math.imul(row, cells.stride) + (column | 0)) & cells.mask;
