import { centre, clamp, encloses, height, type Point, type Rect, union, width } from "../math/rect.ts";
import type { Viewport } from "../render/painter.ts";

/** Zoom 1 fits the table to the pane. (x, y) is how far the view's middle is from the table's, in table units. */
export interface Camera extends Point {
  zoom: number;
}

const MARGIN_PIXELS = 12;
const MIN_ZOOM = 0.25;
const MAX_ZOOM = 500;

export const fittedCamera = (): Camera => ({ x: 0, y: 0, zoom: 1 });

export function viewportOf(camera: Camera, outline: Rect, paneWidth: number, paneHeight: number): Viewport {
  const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN_PIXELS, 1);
  const scale = camera.zoom * Math.min(room(paneWidth) / width(outline), room(paneHeight) / height(outline));
  const left = centre(outline).x + camera.x - paneWidth / 2 / scale;
  const top = centre(outline).y + camera.y - paneHeight / 2 / scale;
  return { left, top, right: left + paneWidth / scale, bottom: top + paneHeight / scale, scale };
}

/** Zooms so that the table's point `fixed` stays where it is on the screen. */
export function zoomAbout(camera: Camera, view: Viewport, fixed: Point, factor: number): void {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  const pull = 1 - camera.zoom / zoom;
  camera.x += (fixed.x - centre(view).x) * pull;
  camera.y += (fixed.y - centre(view).y) * pull;
  camera.zoom = zoom;
}

/** The middle of the view stays over the table, so the table cannot be panned out of sight. */
export function keepOnTable(camera: Camera, outline: Rect): void {
  camera.x = clamp(camera.x, -width(outline) / 2, width(outline) / 2);
  camera.y = clamp(camera.y, -height(outline) / 2, height(outline) / 2);
}

/** Pans just enough to bring a point well inside a zoomed view. */
export function keepInView(camera: Camera, view: Viewport, { x, y }: Point): void {
  if (camera.zoom <= 1) return;
  const margin = Math.min(width(view), height(view)) / 6;
  camera.x += x - clamp(x, view.left + margin, view.right - margin);
  camera.y += y - clamp(y, view.top + margin, view.bottom - margin);
}

/** Zooms out, if need be, until a box beyond the table's outline is in view too. */
export function makeRoomFor(camera: Camera, outline: Rect, box: Rect): void {
  if (camera.zoom > 1 || encloses(outline, box)) return;
  const both = union(outline, box);
  const zoomFor = (size: (rect: Rect) => number): number => size(outline) / (2 * size(both) - size(outline));
  camera.zoom = clamp(Math.min(zoomFor(width), zoomFor(height)), MIN_ZOOM, camera.zoom);
}

/** The part of `bounds` to show around a point. It has the pane's `aspect`, and `span` across its shorter side. */
export function around({ x, y }: Point, span: number, bounds: Rect, aspect: number): Rect {
  const [w, h] = [
    Math.min(span * Math.max(aspect, 1), width(bounds)),
    Math.min(span / Math.min(aspect, 1), height(bounds)),
  ];
  const [left, top] = [
    clamp(x - w / 2, bounds.left, bounds.right - w),
    clamp(y - h / 2, bounds.top, bounds.bottom - h),
  ];
  return { left, top, right: left + w, bottom: top + h };
}
