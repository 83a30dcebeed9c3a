// Pictures and text as canvases, ready to become textures. Every pane shares them.
import { clamp } from "../math/rect.ts";
import { type Color, colorText } from "../sim/color.ts";
import type { Drawing } from "./scene.ts";

/** The loaded images, by URL. */
const images = new Map<string, HTMLCanvasElement>();

/** An SVG is rasterised at this many pixels for each of its units. No image's side exceeds LONGEST_SIDE. */
const SVG_SCALE = 4;
const LONGEST_SIDE = 2048;

function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const size = { width: Math.ceil(width) || 1, height: Math.ceil(height) || 1 };
  return Object.assign(document.createElement("canvas"), size).getContext("2d") as CanvasRenderingContext2D;
}

export async function loadImage(name: string, url: string): Promise<void> {
  if (images.has(url)) return;
  const image = Object.assign(new Image(), { crossOrigin: "anonymous" });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url })).catch(() => {
    throw new Error(`the image "${name}" could not be loaded from ${String(url).slice(0, 200)}`);
  });
  const scale = Math.min(
    /\.svg\b|^data:image\/svg/.test(url) ? SVG_SCALE : 1,
    LONGEST_SIDE / Math.max(image.width, image.height),
  );
  const context = canvasOf(scale * image.width, scale * image.height);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  images.set(url, context.canvas);
}

/** Returns undefined until the image has loaded, and throws if no plugin has an image of this name. */
export function imageNamed(drawings: Drawing[], name: string): HTMLCanvasElement | undefined {
  const all = drawings.find((drawing) => drawing.images && Object.hasOwn(drawing.images, name))?.images;
  if (all) return images.get(all[name]);
  const names = drawings.flatMap((drawing) => Object.keys(drawing.images ?? {}));
  throw new Error(
    `there is no image named "${String(name).slice(0, 40)}" among the plugin's images (${names.join(", ") || "none"})`,
  );
}

const letterings = new Map<string, HTMLCanvasElement>();
const MOST_LETTERINGS = 300;

/** Draws the text at about `size` device pixels. The result's `height` is the size that was really used. */
export function lettering(text: string, size: number, color: Color): { source: HTMLCanvasElement; height: number } {
  // Sizes go in steps of 20%, so that text which grows or shrinks is not drawn anew in every frame.
  const height = Math.round(clamp(1.2 ** Math.ceil(Math.log(size) / Math.log(1.2)) || 0, 6, 400));
  const key = `${height} ${color} ${text}`;
  if (!letterings.has(key)) {
    if (letterings.size >= MOST_LETTERINGS) letterings.clear();
    const font = `700 ${height}px system-ui, sans-serif`;
    const { width } = Object.assign(canvasOf(1, 1), { font }).measureText(text);
    const context = Object.assign(canvasOf(Math.min(width + 2, 2 * LONGEST_SIDE), 1.4 * height), {
      font,
      fillStyle: colorText(color),
      textBaseline: "middle",
    });
    context.fillText(text, 1, 0.74 * height);
    letterings.set(key, context.canvas);
  }
  return { source: letterings.get(key) as HTMLCanvasElement, height };
}
