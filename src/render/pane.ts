// One canvas, and the labels over it. It is painted anew each frame, so it holds no state of the table.
import "pixi.js/particle-container";
import "pixi.js/unsafe-eval";
import { autoDetectRenderer, Container, type IParticle, ParticleContainer, type Renderer } from "pixi.js";
import type { View } from "./camera.ts";
import { COLORS } from "./palette.ts";
import { createShapeShader, createShapeTextures, type ShapeTextures } from "./shapes.ts";

export interface Pane {
  element: HTMLElement;
  renderer: Renderer;
  stage: Container;
  batch: ParticleContainer;
  textures: ShapeTextures;
  view: View;
  /** Device pixels per CSS pixel. */
  density: number;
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
  element.append(Object.assign(renderer.canvas, { role: "img", ariaLabel: "The table" }));
  renderer.canvas.addEventListener("webglcontextrestored", onRestored);
  const view = { left: 0, top: 0, right: 1, bottom: 1, scale: 1 };
  // The canvas fallback keeps a copy of the texture for each colour, so it gets few colours.
  const colorMask = isWebGl ? 0xffffff : 0xf0f0f0;
  return {
    element,
    renderer,
    stage,
    batch,
    textures,
    view,
    density: 1,
    shapeCount: 0,
    labelCount: 0,
    labels: [],
    colorMask,
  };
}

export function beginPainting(pane: Pane, view: View): void {
  const { element, renderer } = pane;
  Object.assign(pane, { view, density: devicePixelRatio, shapeCount: 0, labelCount: 0 });
  const [width, height] = [element.clientWidth, element.clientHeight].map(
    (size) => Math.round(size * pane.density) || 1,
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

export function finishPainting({ batch, labels, labelCount, shapeCount, renderer, stage }: Pane): void {
  batch.particleChildren.length = shapeCount;
  for (const spare of labels.splice(labelCount)) spare.remove();
  renderer.render(stage);
}
