/** 0xRRGGBB, "#rrggbb" or "#rgb". */
export type Color = number | string;

export const COLOR_TEXT = /^#([0-9a-fA-F]{3}){1,2}$/;

/** The colour as the number 0xRRGGBB, which is how a component holds it. */
export function colorValue(color: Color): number {
  if (typeof color === "number") return color;
  if (!COLOR_TEXT.test(color))
    throw new Error(`the colour ${JSON.stringify(color)} must be written as "#ff8800" or 0xff8800`);
  return Number.parseInt((color.length === 4 ? color.replace(/\w/g, "$&$&") : color).slice(1), 16);
}

export const colorText = (color: Color): string => `#${colorValue(color).toString(16).padStart(6, "0")}`;
