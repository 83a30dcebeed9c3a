// A game's own images, in place of the usual drawing.
import { centre, height, length, type Rect, square, width } from "../math/rect.ts";
import { pocketBox, wallRect, zoneBox } from "../sim/bodies.ts";
import { ballsOf, pocketsOf, railsOf, wallsOf } from "../sim/queries.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";
import type { Drawing, Scene } from "./scene.ts";
import { wallAt } from "./walls.ts";

export const backgroundOf = (drawings: Drawing[]): NonNullable<Drawing["background"]> =>
  drawings.findLast((drawing) => drawing.background)?.background ?? {};

const fillWith = (paint: Painter, image: string, box: Rect, angle = 0): void =>
  paint.image(image, centre(box), width(box), height(box), { angle });

export function drawFloor(paint: Painter, { drawings, outline }: Scene): void {
  const { color, floor = color ?? COLORS.floor, image } = backgroundOf(drawings);
  paint.fill(outline, floor);
  if (image) fillWith(paint, image, outline);
}

/**
 * Returns a function that draws an entity's own image, and says whether the usual drawing is to be skipped. An image
 * fills the box around its entity, and turns with it. A rail's first end is on the left of its image.
 */
export function ownLookDrawer(paint: Painter, { world, progress, drawings }: Scene): (entity: number) => boolean {
  const choosers = drawings.filter((drawing) => drawing.lookOf);
  if (choosers.length === 0) return () => false;
  return (entity) => {
    const look = choosers.reduce<string | false | undefined>(
      (found, each) => found ?? each.lookOf?.(world, entity),
      undefined,
    );
    if (!look) return look === false;
    if (ballsOf.has(world, entity)) {
      const { x, y, r, angle } = paint.ballAt(entity);
      fillWith(paint, look, square(x, y, r), angle);
    } else if (railsOf.has(world, entity)) {
      const { x, y, x2, y2, r } = paint.railAt(entity);
      const size = length(x2 - x, y2 - y);
      // A peg has no direction and stores no angle, so its angle is worked out from its spin and the time.
      const angle =
        size > 0 ? Math.atan2(y2 - y, x2 - x) : world.components.Spin.value[entity] * (world.stats.ticks + progress);
      paint.image(look, { x: (x + x2) / 2, y: (y + y2) / 2 }, size + 2 * r, 2 * r, { angle });
    } else if (wallsOf.has(world, entity))
      fillWith(paint, look, wallAt(world, entity, wallRect(world, entity), progress));
    else fillWith(paint, look, (pocketsOf.has(world, entity) ? pocketBox : zoneBox)(world, entity));
    return true;
  };
}
