import { centre, width } from "../math/rect.ts";
import { isRoundZone, zoneBox } from "../sim/bodies.ts";
import { NO_COLOR } from "../sim/components.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { COLORS } from "./palette.ts";

/** A zone is drawn see-through, because it stops nothing. */
export function drawZone(paint: Painter, world: World, zone: number): void {
  const own = world.components.Color.value[zone];
  const [box, color] = [zoneBox(world, zone), own === NO_COLOR ? COLORS.hint : own];
  if (isRoundZone(world, zone)) {
    paint.disc(centre(box).x, centre(box).y, width(box) / 2, color, 0.14);
    paint.ring(centre(box), width(box) / 2, color, 1);
  } else {
    paint.fill(box, color, 0.14);
    paint.outline(box, color);
  }
}
