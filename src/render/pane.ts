// One canvas, and the labels over it. It is painted anew each frame, so it holds no state of the table.
import { beginLabels, createLabels, finishLabels, type Labels } from "./labels.ts";
import "pixi.js/particle-container";
import "pixi.js/unsafe-eval";
import {
  autoDetectRenderer,
  CanvasSource,
  Container,
  type IParticle,
  ParticleContainer,
  type Renderer,
  Sprite,
  Texture,
} from "pixi.js";
import { type Color, colorValue } from "../sim/color.ts";
import { COLORS } from "./palette.ts";
import { createShapeShader, createShapeTextures, type ShapeTextures } from "./shapes.ts";

export interface Pane {
  element: HTMLElement;
  renderer: Renderer;
  stage: Container;
  textures: ShapeTextures;
  /** Consecutive shapes share a batch. An image or a text ends the batch, so a table without those needs only one. */
  batches: ParticleContainer[];
  sprites: Sprite[];
  /** By canvas: its texture, and the frame in which that was last used. */
  pictures: Map<HTMLCanvasElement, { texture: Texture; frame: number }>;
  frame: number;
  /** This frame's batches and sprites, from back to front, and the batch that the next shape goes into. */
  painted: (ParticleContainer | Sprite)[];
  batch: ParticleContainer | undefined;
  /** How many of each this frame has used so far. `shapeCount` counts only the present batch. */
  batchCount: number;
  spriteCount: number;
  shapeCount: number;
  labels: Labels;
  /** ANDed with each shape's colour, to limit how many different colours there are. */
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
    stage: new Container(),
    textures,
    batches: [],
    sprites: [],
    pictures: new Map(),
    frame: 0,
    painted: [],
    batch: undefined,
    batchCount: 0,
    spriteCount: 0,
    shapeCount: 0,
    labels: createLabels(element),
    colorMask,
  };
}

export function destroyPane({ element, renderer, stage, textures, batches, sprites, pictures }: Pane): void {
  element.remove();
  for (const each of [...batches, ...sprites, stage]) each.destroy();
  renderer.destroy();
  for (const texture of [...Object.values(textures), ...[...pictures.values()].map((each) => each.texture)])
    texture.destroy(true);
}

export function beginFrame(pane: Pane, background: Color): void {
  const { element, renderer } = pane;
  pane.batchCount = pane.spriteCount = pane.painted.length = 0;
  beginLabels(pane.labels);
  pane.batch = undefined;
  pane.frame++;
  renderer.background.color = colorValue(background);
  const [width, height] = [element.clientWidth, element.clientHeight].map(
    (size) => Math.round(size * devicePixelRatio) || 1,
  );
  if (renderer.width !== width || renderer.height !== height) renderer.resize(width, height);
}

const EVERY_PROPERTY = { vertex: true, position: true, rotation: true, uvs: true, color: true };

function beginBatch(pane: Pane): ParticleContainer {
  const { batches, textures } = pane;
  batches[pane.batchCount] ??= new ParticleContainer({
    texture: textures.disc,
    shader: createShapeShader(),
    dynamicProperties: EVERY_PROPERTY,
  });
  pane.batch = batches[pane.batchCount++];
  pane.shapeCount = 0;
  pane.painted.push(pane.batch);
  return pane.batch;
}

function endBatch(pane: Pane): void {
  if (pane.batch) pane.batch.particleChildren.length = pane.shapeCount;
  pane.batch = undefined;
}

export function nextSprite(pane: Pane, resource: HTMLCanvasElement): Sprite {
  const { sprites, pictures, frame } = pane;
  endBatch(pane);
  const texture =
    pictures.get(resource)?.texture ??
    new Texture({ source: new CanvasSource({ resource, autoGenerateMipmaps: true }) });
  pictures.set(resource, { texture, frame });
  sprites[pane.spriteCount] ??= new Sprite();
  const sprite = Object.assign(sprites[pane.spriteCount++], { texture });
  pane.painted.push(sprite);
  return sprite;
}

export function nextShape(pane: Pane): IParticle {
  const shapes = (pane.batch ?? beginBatch(pane)).particleChildren;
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

/** A texture that has not been drawn for this many frames is freed. Most such textures show text that has changed. */
const IDLE_FRAMES = 600;

export function finishFrame(pane: Pane): void {
  const { labels, renderer, stage, painted, pictures, sprites, spriteCount, frame } = pane;
  endBatch(pane);
  finishLabels(labels);
  if (painted.length !== stage.children.length || painted.some((each, i) => each !== stage.children[i])) {
    stage.removeChildren();
    stage.addChild(...painted);
  }
  for (const spare of sprites.splice(spriteCount)) spare.destroy();
  renderer.render(stage);
  for (const [canvas, { texture, frame: usedAt }] of pictures) {
    if (frame - usedAt > IDLE_FRAMES && pictures.delete(canvas)) texture.destroy(true);
  }
}
