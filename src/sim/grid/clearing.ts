// Most tables are a few walls around an open space, the clearing. A ball that stays inside it need not look for walls.
import { emptyRect, type Rect } from "../../math/rect.ts";
import type { BoxGrid } from "./boxGrid.ts";

export interface Clearing {
  box: Rect;
  /** The balls whose paths may leave the box. Undefined if such balls, or the walls, are too many for it to help. */
  leaving: number[] | undefined;
}

export const createClearing = (): Clearing => ({ box: emptyRect(), leaving: undefined });

/** Makes `clearing` a rectangle around (x, y) that none of the grid's boxes reaches into. */
export function findClearing({ sides, count }: BoxGrid, x: number, y: number, clearing: Rect): void {
  clearing.left = clearing.top = -Infinity;
  clearing.right = clearing.bottom = Infinity;
  for (let at = 0; at < 4 * count; at += 4) {
    const toLeft = x - sides[at + 2];
    const toTop = y - sides[at + 3];
    const toRight = sides[at] - x;
    const furthest = Math.max(toLeft, toTop, toRight, sides[at + 1] - y);
    if (furthest === toLeft) clearing.left = Math.max(clearing.left, sides[at + 2]);
    else if (furthest === toTop) clearing.top = Math.max(clearing.top, sides[at + 3]);
    else if (furthest === toRight) clearing.right = Math.min(clearing.right, sides[at]);
    else clearing.bottom = Math.min(clearing.bottom, sides[at + 1]);
  }
}
