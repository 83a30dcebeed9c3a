import type { Heap } from "../math/heap.ts";
import type { Body, Side } from "../math/impact.ts";
import { emptyRect, type Rect } from "../math/rect.ts";
import { type Contact, winsTie } from "./exact/contacts.ts";
import { type BoxGrid, createBoxGrid } from "./grid/boxGrid.ts";
import { createFound, type Found } from "./grid/found.ts";
import { createSortedGrid, type SortedGrid } from "./grid/sortedGrid.ts";

/** What the systems share during one tick. Time runs from 0 to 1. The typed arrays are indexed by entity id. */
export interface Tick {
  balls: readonly number[];
  over: boolean;

  /** The grids hold the balls' paths from `windowStart` to `windowEnd`: the whole tick, unless most balls are fast. */
  windowStart: number;
  windowEnd: number;
  windowLength: number;
  ballGrid: SortedGrid;
  wallGrid: BoxGrid;
  found: Found;
  listed: Uint8Array;

  /** The time at which each ball's Position holds. Under exact rules only the balls of a contact are moved to it. */
  clock: Float64Array;
  /** How much of its bounce budget each ball has used. It rises whenever the ball's path changes. */
  spent: Int32Array;
  /** How fast each ball really moves: its velocity, unless it is wedged, waiting or sunk. */
  motionX: Float64Array;
  motionY: Float64Array;
  sunk: Set<number>;
  /** The wall face that each ball last left, as sideX + 2 sideY; 0 after any other bounce. */
  lastFace: Int8Array;
  contacts: Heap<Contact>;
  /** The contact to which movement has brought its balls. */
  due: Contact | undefined;
  /** The balls that need new predictions (-1 for none), or all of them; and the kinds still owed, as bits. */
  changed: [number, number];
  allChanged: boolean;
  owed: number;

  /** Reused, so that the inner loops allocate nothing. */
  box: Rect;
  obstacle: Rect;
  body: Body;
  side: Side;
}

export const createTick = (capacity = 0): Tick => ({
  balls: [],
  over: true,
  windowStart: 0,
  windowEnd: 1,
  windowLength: 1,
  ballGrid: createSortedGrid(capacity),
  wallGrid: createBoxGrid(),
  found: createFound(),
  listed: new Uint8Array(capacity),
  clock: new Float64Array(capacity),
  spent: new Int32Array(capacity),
  motionX: new Float64Array(capacity),
  motionY: new Float64Array(capacity),
  sunk: new Set(),
  lastFace: new Int8Array(capacity),
  contacts: { times: [], items: [], winsTie },
  due: undefined,
  changed: [-1, -1],
  allChanged: false,
  owed: 0,
  box: emptyRect(),
  obstacle: emptyRect(),
  body: { x: 0, y: 0, vx: 0, vy: 0, r: 0 },
  side: { sideX: 0, sideY: 0 },
});
