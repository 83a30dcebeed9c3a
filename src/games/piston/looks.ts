import type { Plugin } from "../../kit/looks.ts";
import type { components } from "./components.ts";
import { type Controls, keys, pistonsOf, rules } from "./rules.ts";

export const plugin: Plugin<typeof components, Controls> = {
  ...rules,
  keys,
  pointer: true,
  help: (_, isTouch) => (isTouch ? "Hold a finger where the piston is to go" : "→: Push\n←: Pull"),

  /** Draws each piston's rod. */
  drawUnder(paint, world) {
    const { Piston, WallRect } = world.components;
    for (const piston of pistonsOf(world)) {
      const width = WallRect.right[piston] - WallRect.left[piston];
      const y = (WallRect.top[piston] + WallRect.bottom[piston]) / 2;
      const [left, right] = [Piston.min[piston] - 3 * width, WallRect.left[piston] + width / 2];
      paint.fill({ left, top: y - width / 3, right, bottom: y + width / 3 }, "#5b6b85");
    }
  },
};
