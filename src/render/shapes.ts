// Everything on the table is a disc or a box, so one Pixi ParticleContainer draws it all in one batch.
import { GlProgram, Matrix, Rectangle, Shader, Texture, TextureStyle } from "pixi.js";

/** The side of both textures, in pixels. */
export const SHAPE_SIZE = 128;

export interface ShapeTextures {
  disc: Texture;
  box: Texture;
}

/** Both come from a canvas, so they survive a lost WebGL context. */
export function createShapeTextures(forWebGl: boolean): ShapeTextures {
  const half = SHAPE_SIZE / 2;
  const disc = paintTexture((context) => context.arc(half, half, half, 0, 2 * Math.PI));
  // The shader reads no texture, and knows a box by its frame. Pixi's canvas renderer needs every frame at the origin.
  const box = forWebGl
    ? new Texture({ source: disc.source, frame: new Rectangle(2 * SHAPE_SIZE, 0, SHAPE_SIZE, SHAPE_SIZE) })
    : paintTexture((context) => context.rect(0, 0, SHAPE_SIZE, SHAPE_SIZE));
  return { disc, box };
}

function paintTexture(trace: (context: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: SHAPE_SIZE, height: SHAPE_SIZE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "white";
  trace(context);
  context.fill();
  return Texture.from(canvas);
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
varying float vIsBox;
varying vec4 vColor;

void main() {
  vHalfSize = abs(aVertex);
  vPoint = aVertex + sign(aVertex) * 0.5;
  vIsBox = step(1.5, aUV.x);
  vColor = vec4(aColor.rgb * aColor.a, aColor.a);
  float c = cos(aRotation), s = sin(aRotation);
  gl_Position = vec4((uTranslationMatrix * vec3(aPosition + mat2(c, s, -s, c) * vPoint, 1.0)).xy, 0.0, 1.0);
}`;

const fragment = `
varying vec2 vPoint;
varying vec2 vHalfSize;
varying float vIsBox;
varying vec4 vColor;

void main() {
  vec2 inside = vHalfSize - abs(vPoint);
  float depth = mix(vHalfSize.x - length(vPoint), min(inside.x, inside.y), vIsBox);
  gl_FragColor = vColor * clamp(depth + 0.5, 0.0, 1.0);
}`;

/** Finds each edge from the shape's size in device pixels, so it is crisp at any zoom. */
export const createShapeShader = (): Shader =>
  new Shader({
    glProgram: GlProgram.from({ vertex, fragment, preferredFragmentPrecision: "highp" }),
    // Pixi swaps its own in for these at each draw.
    resources: {
      uTexture: Texture.WHITE.source,
      uSampler: new TextureStyle(),
      uniforms: { uTranslationMatrix: { value: new Matrix(), type: "mat3x3<f32>" } },
    },
  });
