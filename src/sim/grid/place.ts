// A Place is a box as the balls' grid sees it: the cells that it covers, and its four sides packed into one integer.
import type { Rect } from "../../math/rect.ts";
import type { Cells } from "./cells.ts";

/** Sides are measured in fine units of 1/32 cell. Packing keeps the low 8 bits, which can only add false positives. */
export const FINE_BITS = 5;
export const FINE = 1 << FINE_BITS;

/** A box this many fine units long could overflow 32-bit arithmetic. */
const VAST = 1 << 28;

/** A class, so that V8 gives it a shape of its own. An object literal may share one whose every write allocates. */
export class Place implements Rect {
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  /** One byte for each side: left, top, ~right and ~bottom. */
  packed = 0;
  /** The bucket of the box's top left corner. */
  bucket = 0;
  /** How many columns and rows the box reaches beyond the cell of that corner. */
  columns = 0;
  rows = 0;
}

export const pack = (left: number, top: number, right: number, bottom: number): number =>
  (left & 255) | ((top & 255) << 8) | ((~right & 255) << 16) | (~bottom << 24);

/** Fills in the place's other fields from its four sides. */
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

/** Whether the box lies within two cells by two. Only such boxes can be compared in packed form. */
export const isSmall = ({ columns, rows }: Place): boolean => (columns | rows) < 2;

/** A packed box's `columns` and `rows`. */
export const columnsOf = (packed: number): number => ((packed ^ (~packed >> 16)) >> FINE_BITS) & 1;
export const rowsOf = (packed: number): number => columnsOf(packed >> 8);

/** Swaps a packed box's opposite sides, ready for `meets`. The added ones make up for borrows between bytes. */
export const probeOf = (packed: number): number => (~((packed << 16) | (packed >>> 16)) + 0x01010100) | 0;

/** 1 if the boxes may intersect, else 0. One subtraction compares all four sides, and a negative byte is a miss. */
export const meets = (probe: number, packed: number): number => +(((probe - packed) & 0x80808080) === 0);
