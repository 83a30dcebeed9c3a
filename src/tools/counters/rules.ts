import { contains, type Rect } from "../../math/rect.ts";
import { ballsOf } from "../../sim/queries.ts";
import { untyped, type World } from "../../sim/world.ts";

/** An area whose balls are counted, such as a bin of the Galton board. */
const components = { Counter: { left: 0, top: 0, right: 1, bottom: 1 } };
export type Counted = World<typeof components>;

export const counterPlugin = untyped({ name: "counters", components });

export function areaOfCounter({ components: { Counter } }: Counted, counter: number): Rect {
  return {
    left: Counter.left[counter],
    top: Counter.top[counter],
    right: Counter.right[counter],
    bottom: Counter.bottom[counter],
  };
}

export function countIn(world: World, area: Rect): number {
  const { x, y } = world.components.Position;
  return ballsOf(world).reduce((count, ball) => count + +contains(area, x[ball], y[ball]), 0);
}
