// Everything on the table is a disc, a box, a sphere or a glow, so one Pixi ParticleContainer can draw it all.
import { CanvasSource, GlProgram, Matrix, Rectangle, Shader, Texture, TextureStyle } from "pixi.js";

/** The side of each texture, in pixels. */
export const SHAPE_SIZE = 128;

/** The shader tells them apart by their place in this list. */
const SHAPES = ["disc", "box", "sphere", "glow"] as const;
export type ShapeTextures = Record<(typeof SHAPES)[number], Texture>;

/** The textures come from a canvas, so they survive a lost WebGL context. */
export function createShapeTextures(forWebGl: boolean): ShapeTextures {
  const first = paintTexture("disc");
  // The shader reads no texture, and tells a shape by the position of its frame. Pixi's canvas renderer needs every
  // frame at the origin, so it gets a real texture for each shape.
  const frameOf = (i: number): Texture =>
    new Texture({ source: first.source, frame: new Rectangle(2 * i * SHAPE_SIZE, 0, SHAPE_SIZE, SHAPE_SIZE) });
  const textures = SHAPES.map((shape, i) => [shape, i === 0 ? first : forWebGl ? frameOf(i) : paintTexture(shape)]);
  return Object.fromEntries(textures);
}

function paintTexture(shape: keyof ShapeTextures): Texture {
  const half = SHAPE_SIZE / 2;
  const canvas = Object.assign(document.createElement("canvas"), { width: SHAPE_SIZE, height: SHAPE_SIZE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = context.createRadialGradient(half, half, 0, half, half, half);
  fade.addColorStop(shape === "sphere" ? 0.5 : 0, "#fff");
  fade.addColorStop(1, shape === "glow" ? "#fff0" : shape === "sphere" ? "#bbb" : "#fff");
  context.fillStyle = fade;
  if (shape === "box") context.rect(0, 0, SHAPE_SIZE, SHAPE_SIZE);
  else context.arc(half, half, half, 0, 2 * Math.PI);
  context.fill();
  return new Texture({ source: new CanvasSource({ resource: canvas }) });
}

const vertex = `
attribute vec2 aVertex;
attribute vec2 aUV;
attribute vec4 aColor;
attribute vec2 aPosition;
attribute float aRotation;
uniform mat3 uTranslationMatrix;
varying vec2 vPoint;
varying vec2 vHalfSize;
varying vec3 vIs;
varying vec4 vColor;

void main() {
  vHalfSize = abs(aVertex);
  vPoint = aVertex + sign(aVertex) * 0.5;
  // Whether it is a box, a sphere or a glow.
  vIs = vec3(equal(vec3(floor((aUV.x + 0.5) / 2.0)), vec3(1.0, 2.0, 3.0)));
  vColor = vec4(aColor.rgb * aColor.a, aColor.a);
  float c = cos(aRotation), s = sin(aRotation);
  gl_Position = vec4((uTranslationMatrix * vec3(aPosition + mat2(c, s, -s, c) * vPoint, 1.0)).xy, 0.0, 1.0);
}`;

const fragment = `
varying vec2 vPoint;
varying vec2 vHalfSize;
varying vec3 vIs;
varying vec4 vColor;

void main() {
  vec2 inside = vHalfSize - abs(vPoint);
  float depth = mix(vHalfSize.x - length(vPoint), min(inside.x, inside.y), vIs.x);
  vec2 fromLight = vPoint / vHalfSize.x + vec2(0.35, 0.4);
  float shade = dot(fromLight, fromLight);
  vec3 lit = vColor.rgb * (1.0 - 0.3 * max(shade - 0.45, 0.0)) + 0.5 * max(1.0 - 7.0 * shade, 0.0);
  float fade = max(depth / vHalfSize.x, 0.0);
  gl_FragColor = vec4(mix(vColor.rgb, lit, vIs.y), vColor.a) * mix(clamp(depth + 0.5, 0.0, 1.0), fade * fade, vIs.z);
}`;

/** This shader computes each edge from the shape's size in device pixels, so edges are crisp at any zoom. */
export const createShapeShader = (): Shader =>
  new Shader({
    glProgram: GlProgram.from({ vertex, fragment, preferredFragmentPrecision: "highp" }),
    // These are placeholders, which Pixi replaces at each draw.
    resources: {
      uTexture: Texture.WHITE.source,
      uSampler: new TextureStyle(),
      uniforms: { uTranslationMatrix: { value: new Matrix(), type: "mat3x3<f32>" } },
    },
  });
