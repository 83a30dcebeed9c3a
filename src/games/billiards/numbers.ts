import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";

/** A ball's number goes by its colour, so a table file needs nothing more. From 9 on they are paler shades of 1 to 7. */
const COLORS = [
  0xffd23f, 0x4d8dff, 0xff5a5f, 0xb07cff, 0xff9a3c, 0x3ecf8e, 0xc9744a, 0x7a8494, 0xffe9a1, 0xa9c8ff, 0xffadb0,
  0xd8bfff, 0xffcd9e, 0xa1e8c8, 0xe4bba6,
];

/** A colour that two balls share gives no number. */
export function numberOf(world: World, ball: number): string | undefined {
  const { value: color } = world.components.Color;
  const number = COLORS.indexOf(color[ball]) + 1;
  return number > 0 && !ballsOf(world).some((other) => other !== ball && color[other] === color[ball])
    ? String(number)
    : undefined;
}
