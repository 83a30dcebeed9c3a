// A tick's resting contacts. There are thousands, so each is a row of numbers in one array.
import type { Touch } from "../surfaces.ts";

export interface Support extends Touch {
  /** The gap that the solver keeps between the bodies. 0 for an elastic contact. */
  skin: number;
}

/** Offsets of a row's eight numbers. The first seven come from a Support, with `other` negated for an obstacle. */
export const BALL = 0;
export const OTHER = 1;
export const NORMAL_X = 2;
export const NORMAL_Y = 3;
export const GAP = 4;
export const SKIN_WIDTH = 5;
export const WALL_SPEED = 6;
/** The contact's normal impulse over half a tick. */
export const LOAD = 7;

export interface Supports {
  rows: Float64Array;
  count: number;
}

export const createSupports = (): Supports => ({ rows: new Float64Array(64), count: 0 });

export function addSupport(list: Supports, { ball, other, isBall, nx, ny, gap, skin, wallSpeed }: Support): void {
  const at = 8 * list.count++;
  if (at === list.rows.length) {
    const full = list.rows;
    list.rows = new Float64Array(2 * at);
    list.rows.set(full);
  }
  const { rows } = list;
  rows[at + BALL] = ball;
  rows[at + OTHER] = isBall ? other : -other;
  rows[at + NORMAL_X] = nx;
  rows[at + NORMAL_Y] = ny;
  rows[at + GAP] = gap;
  rows[at + SKIN_WIDTH] = skin;
  rows[at + WALL_SPEED] = wallSpeed;
  rows[at + LOAD] = 0;
}

/** The id of contact `i`'s other body, whether that is a ball or an obstacle. */
export const otherOf = (rows: Float64Array, i: number): number => Math.abs(rows[8 * i + OTHER]) | 0;
