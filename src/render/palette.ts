import { NO_COLOR } from "../sim/components.ts";
import type { World } from "../sim/world.ts";

/** The page and legend colours are repeated in the style sheets. `mark` is for arrows, outlines and patterns. */
const DARK = {
  page: 0x0b1018,
  floor: 0x131d2b,
  grid: 0x24334a,
  plain: 0x5b6b85,
  red: 0xf0484f,
  blue: 0x3d8bfd,
  accent: 0x5eead4,
  hint: 0xffd166,
  warning: 0xff8f7d,
  pocket: 0x5eead4,
  hole: 0x03060a,
  mark: 0xffffff,
  debugWall: 0xc9d4e5,
  debugNow: 0x39ff88,
  debugNext: 0xffe14d,
  debugHit: 0xff4fd8,
};

/** The colours that differ in the light theme, which is meant for a projector. */
const LIGHT = {
  page: 0xffffff,
  floor: 0xf4f6fa,
  grid: 0xc5cedc,
  accent: 0x00705f,
  hint: 0x9a5b00,
  warning: 0xb3261e,
  pocket: 0x00705f,
  mark: 0x10161f,
  debugWall: 0x10161f,
  debugNow: 0x008a3c,
  debugNext: 0xc27400,
  debugHit: 0xc4009a,
};

export const COLORS = { ...DARK };

export const useLightColors = (isLight: boolean): unknown => Object.assign(COLORS, DARK, isLight && LIGHT);

const BALL_COLORS = [0xffd166, 0x7ee0a3, 0xf79ad3, 0x8fd3ff, 0xffa96b, 0xc3a6ff];

export const factorColor = (factor: number): number =>
  factor > 1 ? COLORS.red : factor < 1 ? COLORS.blue : COLORS.plain;

export function wallColor({ components: { Color, SpeedFactor } }: World, wall: number): number {
  return Color.value[wall] === NO_COLOR ? factorColor(SpeedFactor.value[wall]) : visible(Color.value[wall], 60);
}

/** A ball with no colour takes one from its radius, which neither saving nor rewinding changes. */
export function ballColor({ components: { Color, Radius } }: World, ball: number): number {
  const isLight = COLORS.page === LIGHT.page;
  const own = Color.value[ball];
  if (own !== NO_COLOR) return isLight ? darkened(own) : visible(own, 135);
  return (isLight ? DARKENED_BALL_COLORS : BALL_COLORS)[
    Math.floor(Math.abs(Math.log(Radius.value[ball])) * 1000) % BALL_COLORS.length
  ];
}

/** A pale ball would fade on a light table, and dark text must still show on it. */
function darkened(color: number): number {
  const pale = visible(color, 135);
  const deepen = (shift: number): number => Math.round(235 * (((pale >> shift) & 255) / 255) ** 1.7) << shift;
  return deepen(16) | deepen(8) | deepen(0);
}

const DARKENED_BALL_COLORS = BALL_COLORS.map(darkened);

/** Files made for white paper have black balls. This mixes in white until a colour shows on the dark table. */
function visible(color: number, minBrightness: number): number {
  const [red, green, blue] = [color >> 16, (color >> 8) & 255, color & 255];
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  if (brightness >= minBrightness) return color;
  const lift = (channel: number): number =>
    channel + ((255 - channel) * (minBrightness - brightness)) / (255 - brightness);
  return (lift(red) << 16) | (lift(green) << 8) | lift(blue);
}
