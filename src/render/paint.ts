// The drawing primitives. Places are in table units, line widths in CSS pixels. What is out of view costs nothing.
import type { Texture } from "pixi.js";
import { timeToEnter, timeToLeave } from "../math/impact.ts";
import { clamp, contains, length, type Point, type Rect } from "../math/rect.ts";
import { nextShape, type Pane } from "./pane.ts";
import { SHAPE_SIZE } from "./shapes.ts";

/** Nothing is drawn thinner than this many device pixels, or it would vanish. */
const THINNEST = 1.2;
const MAX_LABELS = 120;

/** CSS pixels as table units. */
export const pixels = (pane: Pane, count: number): number => count / pane.view.scale;

/** Doubles become device pixels here, so a table far from the origin loses nothing to the GPU's floats. */
function shape(
  pane: Pane,
  texture: Texture,
  x: number,
  y: number,
  w: number,
  h: number,
  color: number,
  alpha: number,
  turn = 0,
): void {
  const { view, density, colorMask } = pane;
  const scale = view.scale * density;
  const particle = nextShape(pane);
  const rgb = color & colorMask;
  particle.texture = texture;
  particle.x = (x - view.left) * scale;
  particle.y = (y - view.top) * scale;
  particle.scaleX = Math.max(w * scale, THINNEST) / SHAPE_SIZE;
  particle.scaleY = Math.max(h * scale, THINNEST) / SHAPE_SIZE;
  particle.rotation = turn;
  particle.color = ((alpha * 255) << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

export function disc(pane: Pane, x: number, y: number, r: number, color: number, alpha = 1): void {
  const { left, top, right, bottom } = pane.view;
  if (x + r < left || x - r > right || y + r < top || y - r > bottom) return;
  shape(pane, pane.textures.disc, x, y, 2 * r, 2 * r, color, alpha);
}

/** Its edges fall on whole device pixels, so flush walls show no seam. */
export function fill(pane: Pane, rect: Rect, color: number, alpha = 1): void {
  const { view, density } = pane;
  if (rect.right < view.left || rect.left > view.right || rect.bottom < view.top || rect.top > view.bottom) return;
  const scale = view.scale * density;
  const edge = (at: number, from: number, to: number): number =>
    from + Math.round((clamp(at, from, to) - from) * scale) / scale;
  const [left, right] = [edge(rect.left, view.left, view.right), edge(rect.right, view.left, view.right)];
  const [top, bottom] = [edge(rect.top, view.top, view.bottom), edge(rect.bottom, view.top, view.bottom)];
  shape(pane, pane.textures.box, (left + right) / 2, (top + bottom) / 2, right - left, bottom - top, color, alpha);
}

export function outline(pane: Pane, { left, top, right, bottom }: Rect, color: number, width = 1): void {
  const half = pixels(pane, width / 2);
  for (const y of [top, bottom])
    fill(pane, { left: left - half, top: y - half, right: right + half, bottom: y + half }, color);
  for (const x of [left, right]) fill(pane, { left: x - half, top, right: x + half, bottom }, color);
}

/** Only the part inside `within` is drawn. */
export function line(
  pane: Pane,
  from: Point,
  to: Point,
  color: number,
  width = 1,
  alpha = 1,
  within: Rect = pane.view,
): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const { left, top, right, bottom } = within;
  const start = Math.max(0, timeToEnter(from.x, dx, left, right), timeToEnter(from.y, dy, top, bottom));
  const end = Math.min(1, timeToLeave(from.x, dx, left, right), timeToLeave(from.y, dy, top, bottom));
  if (start >= end || (dx === 0 && dy === 0)) return;
  const middle = (start + end) / 2;
  const size = length(dx, dy) * (end - start);
  const [x, y] = [from.x + dx * middle, from.y + dy * middle];
  shape(pane, pane.textures.box, x, y, size, pixels(pane, width), color, alpha, Math.atan2(dy, dx));
}

export function arrow(pane: Pane, from: Point, to: Point, color: number, width = 1.5): void {
  line(pane, from, to, color, width);
  const head = Math.min(pixels(pane, 4 * width), length(to.x - from.x, to.y - from.y) / 2);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  for (const side of [angle - 0.5, angle + 0.5]) {
    line(pane, to, { x: to.x - head * Math.cos(side), y: to.y - head * Math.sin(side) }, color, width);
  }
}

export function ring(pane: Pane, { x, y }: Point, r: number, color: number, width = 1.5, alpha = 1): void {
  const SEGMENTS = 36;
  const at = (i: number): Point => {
    const angle = (2 * Math.PI * i) / SEGMENTS;
    return { x: x + r * Math.cos(angle), y: y + r * Math.sin(angle) };
  };
  for (let i = 0; i < SEGMENTS; i++) line(pane, at(i), at(i + 1), color, width, alpha);
}

/** HTML text: sharp, and no texture to manage. A tag has a dark backing; ink is dark, for use on a ball. */
export function label(pane: Pane, { x, y }: Point, text: string, style: "tag" | "ink" = "tag"): void {
  const { view, labels } = pane;
  if (pane.labelCount === MAX_LABELS || !contains(view, x, y)) return;
  if (pane.labelCount === labels.length) {
    labels.push(pane.element.appendChild(Object.assign(document.createElement("span"), { ariaHidden: "true" })));
  }
  const span = labels[pane.labelCount++];
  if (span.textContent !== text) span.textContent = text;
  span.className = style;
  const margin = style === "tag" ? 4 * text.length : 0;
  const left = clamp((x - view.left) * view.scale, margin, (view.right - view.left) * view.scale - margin);
  span.style.transform = `translate(${left}px, ${(y - view.top) * view.scale}px)`;
}

/** A number short enough for a label. */
export const brief = (value: number): string => String(Number(value.toPrecision(3)));
