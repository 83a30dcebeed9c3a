// One canvas, and the labels over it. It is painted anew each frame, so it holds no state of the table.
import "pixi.js/particle-container";
import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, type IParticle, ParticleContainer, type Renderer } from "pixi.js";
import { COLORS } from "./palette.ts";
import { createShapeShader, createShapeTextures, type ShapeTextures } from "./shapes.ts";

export interface Pane {
  element: HTMLElement;
  renderer: Renderer;
  stage: Container;
  batch: ParticleContainer;
  textures: ShapeTextures;
  /** How many of the batch's particles and of the labels this frame has used. */
  shapeCount: number;
  labelCount: number;
  labels: HTMLElement[];
  /** Masks a shape's colour. */
  colorMask: number;
}

export async function createPane(parent: HTMLElement, onRestored: () => void): Promise<Pane> {
  const renderer = await autoDetectRenderer({
    preference: ["webgl", "canvas"],
    background: COLORS.page,
    skipExtensionImports: true,
    // The picture is drawn only when it changes, and must last until then.
    preserveDrawingBuffer: true,
  });
  const isWebGl = renderer.name === "webgl";
  const textures = createShapeTextures(isWebGl);
  const dynamicProperties = { vertex: true, position: true, rotation: true, uvs: true, color: true };
  const batch = new ParticleContainer({ texture: textures.disc, shader: createShapeShader(), dynamicProperties });
  const stage = new Container({ children: [batch] });

  const element = parent.appendChild(Object.assign(document.createElement("div"), { className: "pane" }));
  // Styled here, and not by a sheet, so that a pane works in any page.
  element.style.cssText = "position: relative; flex: 1; overflow: hidden";
  renderer.canvas.style.cssText = "position: absolute; left: 0; top: 0; width: 100%; height: 100%";
  element.append(Object.assign(renderer.canvas, { role: "img", ariaLabel: "The table" }));
  renderer.canvas.addEventListener("webglcontextrestored", onRestored);
  // The canvas fallback keeps a copy of the texture for each colour, so it gets few colours.
  const colorMask = isWebGl ? 0xffffff : 0xf0f0f0;
  return {
    element,
    renderer,
    stage,
    batch,
    textures,
    shapeCount: 0,
    labelCount: 0,
    labels: [],
    colorMask,
  };
}

export function destroyPane({ element, renderer, stage, textures }: Pane): void {
  element.remove();
  stage.destroy({ children: true });
  renderer.destroy();
  for (const texture of Object.values(textures)) texture.destroy(true);
}

export function beginFrame(pane: Pane): void {
  const { element, renderer } = pane;
  pane.shapeCount = pane.labelCount = 0;
  renderer.background.color = COLORS.page;
  const [width, height] = [element.clientWidth, element.clientHeight].map(
    (size) => Math.round(size * devicePixelRatio) || 1,
  );
  if (renderer.width !== width || renderer.height !== height) renderer.resize(width, height);
}

export function nextShape(pane: Pane): IParticle {
  const shapes = pane.batch.particleChildren;
  if (pane.shapeCount === shapes.length) {
    const texture = pane.textures.disc;
    shapes.push({
      x: 0.5,
      y: 0.5,
      scaleX: 0.5,
      scaleY: 0.5,
      anchorX: 0.5,
      anchorY: 0.5,
      rotation: 0,
      color: 0,
      texture,
    });
  }
  return shapes[pane.shapeCount++];
}

const MAX_LABELS = 120;
const LABEL =
  "position: absolute; left: 0; top: 0; font: 700 var(--label-size, 12px) / 1.35 system-ui, sans-serif; white-space: pre; text-align: center; pointer-events: none;";
const LABEL_STYLES = {
  tag: `${LABEL} padding: 0 4px; border-radius: 4px; background: var(--tag, #0b1018d9); color: var(--tag-text, #e8eef7)`,
  banner: `${LABEL} padding: 6px 20px; border-radius: 12px; background: #0b1018d9; color: #5eead4; font-size: 26px`,
  ink: `${LABEL} color: #0b1018`,
};

/** Labels are HTML text: sharp, and no texture to manage. */
export function nextLabel(pane: Pane, style: keyof typeof LABEL_STYLES): HTMLElement | undefined {
  if (pane.labelCount === MAX_LABELS) return undefined;
  if (pane.labelCount === pane.labels.length) {
    pane.labels.push(pane.element.appendChild(Object.assign(document.createElement("span"), { ariaHidden: "true" })));
  }
  const span = pane.labels[pane.labelCount++];
  if (span.className !== style) span.style.cssText = LABEL_STYLES[style];
  span.className = style;
  return span;
}

export function finishFrame({ batch, labels, labelCount, shapeCount, renderer, stage }: Pane): void {
  batch.particleChildren.length = shapeCount;
  for (const spare of labels.splice(labelCount)) spare.remove();
  renderer.render(stage);
}
