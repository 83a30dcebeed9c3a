// The short trail behind each running ball.
import type { Painter } from "../render/painter.ts";
import { ballColor } from "../render/palette.ts";
import { ballsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { wantsCalm } from "./flashes.ts";
import type { View } from "./view.ts";

const TICKS = 9;
const MAX_BALLS = 100;

export function extendWake({ wakes, timeline: { revision }, running }: View, world: World): void {
  if (!running || ballsOf(world).length > MAX_BALLS || wantsCalm()) return void wakes.delete(world);
  const { x, y } = world.components.Position;
  const old = wakes.get(world);
  // Places are kept by serial number. By id, a new ball would take over the trail of one that has gone.
  const places = new Map(ballsOf(world).map((ball) => [world.serial.value[ball], { x: x[ball], y: y[ball] }]));
  wakes.set(world, { revision, ticks: [places, ...(old?.revision === revision ? old.ticks.slice(0, TICKS) : [])] });
}

/** `progress` is how far through the last tick the balls are drawn. */
export function drawWake(
  { wakes, timeline, running, debug }: View,
  progress: number,
  paint: Painter,
  world: World,
): void {
  const wake = wakes.get(world);
  if (!running || debug || wake?.revision !== timeline.revision) return;
  for (const ball of ballsOf(world)) {
    const [serial, color] = [world.serial.value[ball], ballColor(world, ball)];
    for (let age = 1; age < wake.ticks.length; age++) {
      const [from, to] = [wake.ticks[age].get(serial), wake.ticks[age - 1].get(serial)];
      const fade = 1 - age / (TICKS + 1);
      if (!from || !to) break;
      const [x, y] = [from.x + (to.x - from.x) * progress, from.y + (to.y - from.y) * progress];
      paint.disc(x, y, world.components.Radius.value[ball] * (0.3 + 0.6 * fade), color, 0.16 * fade);
    }
  }
}
