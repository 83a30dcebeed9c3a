// Labels are HTML text over the canvas, which is sharp and needs no texture. Everything here is in CSS pixels.
import { clamp, intersects, type Point, type Rect, shifted } from "../math/rect.ts";

export interface Labels {
  parent: HTMLElement;
  spans: HTMLElement[];
  /** How many spans this frame has used so far, and the boxes of those that are tags. */
  count: number;
  tags: Rect[];
  /** The size of the parent, and of its font. */
  area: Point;
  fontSize: number;
}

const MAX_LABELS = 120;
const LINE_HEIGHT = 1.35;

/** The width of a typical letter, as a fraction of the font's size. Measuring each label would be slow. */
export const LETTER_WIDTH = 0.6;

const LABEL = `position: absolute; left: 0; top: 0; font: 700 1em / ${LINE_HEIGHT} system-ui, sans-serif; white-space: pre; text-align: center; pointer-events: none;`;
const STYLES = {
  tag: `${LABEL} padding: 0 4px; border-radius: 4px; background: var(--tag, #0b1018d9); color: var(--tag-text, #e8eef7)`,
  banner: `${LABEL} padding: 6px 20px; border-radius: 12px; background: #0b1018d9; color: #5eead4; font-size: 26px`,
  ink: `${LABEL} color: #0b1018`,
};

export function createLabels(parent: HTMLElement): Labels {
  parent.style.fontSize = "var(--label-size, 12px)";
  return { parent, spans: [], count: 0, tags: [], area: { x: 0, y: 0 }, fontSize: 12 };
}

export function beginLabels(labels: Labels): void {
  const { parent } = labels;
  labels.count = labels.tags.length = 0;
  labels.area = { x: parent.clientWidth, y: parent.clientHeight };
  labels.fontSize = Number.parseFloat(getComputedStyle(parent).fontSize);
}

export function addLabel(labels: Labels, at: Point, text: string, style: keyof typeof STYLES): void {
  const { spans, parent, count } = labels;
  if (count === MAX_LABELS) return;
  spans[count] ??= parent.appendChild(Object.assign(document.createElement("span"), { ariaHidden: "true" }));
  const span = spans[labels.count++];
  if (span.className !== style) span.style.cssText = STYLES[style];
  span.className = style;
  if (span.textContent !== text) span.textContent = text;
  const { x, y } = style === "tag" ? placeTag(labels, at, text) : at;
  span.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
}

/** Keeps a tag inside the pane, and moves it up or down by its own height if it would cover an earlier one. */
function placeTag({ tags, area, fontSize }: Labels, at: Point, text: string): Point {
  const lines = text.split("\n");
  const halfWidth = (Math.max(...lines.map(({ length }) => length)) * LETTER_WIDTH * fontSize) / 2 + 4;
  const height = lines.length * LINE_HEIGHT * fontSize;
  const x = clamp(at.x, halfWidth, area.x - halfWidth);
  const box = { left: x - halfWidth, top: at.y - height / 2 + 1, right: x + halfWidth, bottom: at.y + height / 2 - 1 };
  const isFree = (by: number): boolean => {
    const moved = shifted(box, 0, by);
    return (by === 0 || (moved.top > 0 && moved.bottom < area.y)) && !tags.some((tag) => intersects(tag, moved));
  };
  const down = [0, height, -height].find(isFree) ?? 0;
  tags.push(shifted(box, 0, down));
  return { x, y: at.y + down };
}

export function finishLabels({ spans, count }: Labels): void {
  for (const spare of spans.splice(count)) spare.remove();
}
