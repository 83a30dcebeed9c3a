export interface Point {
  x: number;
  y: number;
}

/** y points down, so top is less than bottom. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const SIDES = ["left", "top", "right", "bottom"] as const;

/** A class, so that V8 gives it its own hidden class. A literal may share one in which every write allocates. */
class Box implements Rect {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
}

class Vector implements Point {
  x = 0.5;
  y = 0.5;
}

export const createPoint = (): Point => new Vector();

export function setPoint(point: Point, x: number, y: number): Point {
  point.x = x;
  point.y = y;
  return point;
}

export const emptyRect = (): Rect => new Box();
export const width = (rect: Rect): number => rect.right - rect.left;
export const height = (rect: Rect): number => rect.bottom - rect.top;
export const longSide = (rect: Rect): number => Math.max(width(rect), height(rect));
export const centre = (rect: Rect): Point => ({ x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 });
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** `Math.hypot` may differ between browsers; this does not. */
export const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** The square around a circle. Hot loops pass `out` to avoid allocating. */
export function square(x: number, y: number, r: number, out: Rect = emptyRect()): Rect {
  out.left = x - r;
  out.top = y - r;
  out.right = x + r;
  out.bottom = y + r;
  return out;
}

export function copyRect(rect: Rect, copy: Rect = emptyRect()): Rect {
  copy.left = rect.left;
  copy.top = rect.top;
  copy.right = rect.right;
  copy.bottom = rect.bottom;
  return copy;
}

/** Rectangles that merely touch intersect. */
export const intersects = (a: Rect, b: Rect): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const contains = (rect: Rect, x: number, y: number): boolean =>
  x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;

export const encloses = (outer: Rect, inner: Rect): boolean =>
  contains(outer, inner.left, inner.top) && contains(outer, inner.right, inner.bottom);

export const distanceTo = (rect: Rect, x: number, y: number): number =>
  length(x - clamp(x, rect.left, rect.right), y - clamp(y, rect.top, rect.bottom));

export const grow = (rect: Rect, by: number): Rect => ({
  left: rect.left - by,
  top: rect.top - by,
  right: rect.right + by,
  bottom: rect.bottom + by,
});

export const shifted = (rect: Rect, dx: number, dy: number): Rect => ({
  left: rect.left + dx,
  top: rect.top + dy,
  right: rect.right + dx,
  bottom: rect.bottom + dy,
});

export const union = (a: Rect, b: Rect): Rect => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

/** If the two do not meet, the result is inverted: its left exceeds its right, or its top its bottom. */
export const intersection = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const boundsOf = (rects: readonly Rect[]): Rect => rects.reduce(union, emptyRect());

/** Whether two rectangles share more than an edge. */
export const overlap = (a: Rect, b: Rect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
