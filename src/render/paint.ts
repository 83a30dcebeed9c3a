import type { Texture } from "pixi.js";
import { timeToEnter, timeToLeave } from "../math/impact.ts";
import { clamp, contains, grow, length, type Point } from "../math/rect.ts";
import { type Color, colorValue } from "../sim/color.ts";
import { angleAt, placeAt } from "./balls.ts";
import { imageNamed, lettering } from "./images.ts";
import { addLabel } from "./labels.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";
import { nextShape, nextSprite, type Pane } from "./pane.ts";
import { railAt } from "./rails.ts";
import type { Scene } from "./scene.ts";
import { SHAPE_SIZE } from "./shapes.ts";

/** Nothing is drawn thinner than this many device pixels, or it would vanish. */
const THINNEST = 1.2;
const RING_SEGMENTS = 36;

/** A painter for one frame of the pane. */
export function createPainter(pane: Pane, { world, progress, viewport, drawings, pointer, isCalm }: Scene): Painter {
  const { textures, colorMask } = pane;
  const scale = viewport.scale * devicePixelRatio;
  const { isTurned } = viewport;
  const acrossOf = (x: number, y: number): number => (isTurned ? y - viewport.top : x - viewport.left);
  const downOf = (x: number, y: number): number => (isTurned ? viewport.right - x : y - viewport.top);

  /** Doubles become device pixels here, so a table far from the origin loses nothing to the GPU's floats. */
  function shape(
    texture: Texture,
    x: number,
    y: number,
    w: number,
    h: number,
    color: Color,
    alpha: number,
    turn = 0,
  ): void {
    const particle = nextShape(pane);
    const rgb = colorValue(color) & colorMask;
    particle.texture = texture;
    particle.x = acrossOf(x, y) * scale;
    particle.y = downOf(x, y) * scale;
    particle.scaleX = Math.max(w * scale, THINNEST) / SHAPE_SIZE;
    particle.scaleY = Math.max(h * scale, THINNEST) / SHAPE_SIZE;
    particle.rotation = isTurned && texture === textures.box ? turn - Math.PI / 2 : turn;
    particle.color = ((clamp(alpha, 0, 1) * 255) << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
  }

  function round(texture: Texture, x: number, y: number, r: number, color: Color, alpha: number): void {
    const { left, top, right, bottom } = viewport;
    if (x + r >= left && x - r <= right && y + r >= top && y - r <= bottom)
      shape(texture, x, y, 2 * r, 2 * r, color, alpha);
  }

  /** Rounds an edge to a whole device pixel, so that flush walls show no seam. */
  const edge = (at: number, from: number, to: number): number =>
    from + Math.round((clamp(at, from, to) - from) * scale) / scale;

  function sprite(
    source: HTMLCanvasElement,
    { x, y }: Point,
    w: number,
    h: number,
    angle: number,
    alpha: number,
    anchor = 0.5,
  ): void {
    const shown = nextSprite(pane, source);
    shown.anchor.set(anchor, 0.5);
    shown.position.set(acrossOf(x, y) * scale, downOf(x, y) * scale);
    shown.scale.set((w * scale) / source.width, (h * scale) / source.height);
    Object.assign(shown, { rotation: angle, alpha });
  }

  let placeOf: ReturnType<typeof placeAt> | undefined;

  const paint: Painter = {
    viewport,
    pointer,
    isCalm,
    ballAt(ball) {
      placeOf ??= placeAt(world, progress);
      return { ...placeOf(ball), r: world.components.Radius.value[ball], angle: angleAt(world, ball, progress) };
    },
    railAt: (rail) => railAt(world, rail, progress),
    pixels: (count) => count / viewport.scale,
    labelSize: () => pane.labels.fontSize / viewport.scale,

    disc: (x, y, r, color, alpha = 1) => round(textures.disc, x, y, r, color, alpha),
    sphere: (x, y, r, color) => round(textures.sphere, x, y, r, color, 1),
    glow: (x, y, r, color, alpha = 1) => round(textures.glow, x, y, r, color, alpha),

    ring({ x, y }, r, color, width = 1.5, alpha = 1) {
      const at = (i: number): Point => {
        const angle = (2 * Math.PI * i) / RING_SEGMENTS;
        return { x: x + r * Math.cos(angle), y: y + r * Math.sin(angle) };
      };
      for (let i = 0; i < RING_SEGMENTS; i++) paint.line(at(i), at(i + 1), color, width, alpha);
    },

    fill(rect, color, alpha = 1) {
      const view = viewport;
      if (rect.right < view.left || rect.left > view.right || rect.bottom < view.top || rect.top > view.bottom) return;
      const [left, right] = [edge(rect.left, view.left, view.right), edge(rect.right, view.left, view.right)];
      const [top, bottom] = [edge(rect.top, view.top, view.bottom), edge(rect.bottom, view.top, view.bottom)];
      shape(textures.box, (left + right) / 2, (top + bottom) / 2, right - left, bottom - top, color, alpha);
    },

    outline({ left, top, right, bottom }, color, width = 1) {
      const half = paint.pixels(width / 2);
      for (const y of [top, bottom]) {
        paint.fill({ left: left - half, top: y - half, right: right + half, bottom: y + half }, color);
      }
      for (const x of [left, right]) paint.fill({ left: x - half, top, right: x + half, bottom }, color);
    },

    line(from, to, color, width = 1, alpha = 1, { left, top, right, bottom } = viewport) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const start = Math.max(0, timeToEnter(from.x, dx, left, right), timeToEnter(from.y, dy, top, bottom));
      const end = Math.min(1, timeToLeave(from.x, dx, left, right), timeToLeave(from.y, dy, top, bottom));
      if (start >= end || (dx === 0 && dy === 0)) return;
      const middle = (start + end) / 2;
      const size = length(dx, dy) * (end - start);
      const [x, y] = [from.x + dx * middle, from.y + dy * middle];
      shape(textures.box, x, y, size, paint.pixels(width), color, alpha, Math.atan2(dy, dx));
    },

    arrow(from, to, color, width = 1.5) {
      paint.line(from, to, color, width);
      const head = Math.min(paint.pixels(4 * width), length(to.x - from.x, to.y - from.y) / 2);
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      for (const side of [angle - 0.5, angle + 0.5]) {
        paint.line(to, { x: to.x - head * Math.cos(side), y: to.y - head * Math.sin(side) }, color, width);
      }
    },

    capsule({ x, y, x2, y2, r }, color) {
      paint.disc(x, y, r, color);
      paint.line({ x, y }, { x: x2, y: y2 }, color, 2 * r * viewport.scale, 1, grow(viewport, r));
      paint.disc(x2, y2, r, color);
    },

    image(name, centre, w, h, { angle = 0, alpha = 1 } = {}) {
      const source = imageNamed(drawings, name);
      if (source) sprite(source, centre, w, h, isTurned ? angle - Math.PI / 2 : angle, alpha);
    },

    text(at, text, { size = paint.pixels(16), color = COLORS.mark, align = "center", alpha = 1 } = {}) {
      if (text === "") return;
      const { source, height } = lettering(String(text), size * scale, color);
      const share = size / height;
      sprite(
        source,
        at,
        source.width * share,
        source.height * share,
        0,
        alpha,
        { left: 0, center: 0.5, right: 1 }[align],
      );
    },

    label({ x, y }, text, style = "tag") {
      const at = { x: acrossOf(x, y) * viewport.scale, y: downOf(x, y) * viewport.scale };
      if (contains(viewport, x, y)) addLabel(pane.labels, at, text, style);
    },
  };
  return paint;
}
