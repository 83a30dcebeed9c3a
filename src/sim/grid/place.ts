// A box in the terms of the balls' grid: the cells that it covers, and its four sides packed into one number.
import type { Rect } from "../../math/rect.ts";
import type { Cells } from "./cells.ts";

/** Sides are measured in 1/32 cell, and a packed one keeps its last eight bits. That wrap only adds a false neighbour. */
export const FINE_BITS = 5;
export const FINE = 1 << FINE_BITS;

/** A box this many of those units long could wrap all the way around a 32-bit number. */
const VAST = 1 << 28;

/** A class, for the same reason as the one behind `emptyRect`. */
export class Place implements Rect {
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  /** A byte each: left, top, and right and bottom inverted. */
  packed = 0;
  /** That of its top left corner. */
  bucket = 0;
  /** How many cells further it reaches. */
  columns = 0;
  rows = 0;
}

export const pack = (left: number, top: number, right: number, bottom: number): number =>
  (left & 255) | ((top & 255) << 8) | ((~right & 255) << 16) | (~bottom << 24);

/** Works out the rest of a place from its sides. */
export function locate({ scale, stride, mask }: Cells, place: Place): Place {
  const fine = scale * FINE;
  const left = (place.left * fine) | 0;
  const top = (place.top * fine) | 0;
  const right = (place.right * fine) | 0;
  const bottom = (place.bottom * fine) | 0;
  const isVast = !((place.right - place.left + (place.bottom - place.top)) * fine < VAST);
  place.packed = pack(left, top, right, bottom);
  place.bucket = (Math.imul(top >> FINE_BITS, stride) + (left >> FINE_BITS)) & mask;
  place.columns = isVast ? VAST : (right - (left & -FINE)) >> FINE_BITS;
  place.rows = isVast ? VAST : (bottom - (top & -FINE)) >> FINE_BITS;
  return place;
}

/** Whether it lies within two cells by two. Only such boxes can be compared packed. */
export const isSmall = ({ columns, rows }: Place): boolean => (columns | rows) < 2;

/** A packed box's `columns` and `rows`. */
export const columnsOf = (packed: number): number => ((packed ^ (~packed >> 16)) >> FINE_BITS) & 1;
export const rowsOf = (packed: number): number => columnsOf(packed >> 8);

/** Turns a packed box to face another: right meets left, and bottom top. The ones allow for borrowing between bytes. */
export const probeOf = (packed: number): number => (~((packed << 16) | (packed >>> 16)) + 0x01010100) | 0;

/** 1 if the boxes may intersect, else 0. One subtraction gives all four overlaps, and none may have its sign bit set. */
export const meets = (probe: number, packed: number): number => +(((probe - packed) & 0x80808080) === 0);
