import { removeEntity } from "bitecs";
import { length } from "../../math/rect.ts";
import { NO_COLOR } from "../components.ts";
import { recordEvent } from "../events.ts";
import { trueVelocity } from "../gravity.ts";
import type { LossReason } from "../settings.ts";
import { isDue, take } from "../tick.ts";
import type { World } from "../world.ts";

/** Removes each ball whose centre has entered a pocket that takes it. */
export function sinkBalls(world: World): void {
  while (isDue(world, "pocket")) {
    const contact = take(world);
    const { Velocity } = world.components;
    const { ball, other: pocket } = contact;
    const { x, y } = trueVelocity(world, ball);
    if (whyRefused(world, ball, pocket, length(x, y))) {
      recordEvent(world, "refusal", contact, { x: Velocity.x[ball], y: Velocity.y[ball] });
      continue;
    }
    recordEvent(world, "pocket", contact, { x: 0, y: 0 });
    world.tick.surplus.delete(ball);
    removeEntity(world, ball);
    world.stats.sunk++;
  }
}

/** A band is met if the speed is within this share of it: ×1.5 then ×2/3 need not give the very same number. */
const BAND_ROUNDING = 1e-9;

/** Why the pocket does not take this ball, if it does not. */
export function whyRefused(world: World, ball: number, pocket: number, speed: number): LossReason | undefined {
  const { Pocket, Color } = world.components;
  if (Color.value[pocket] !== NO_COLOR && Color.value[pocket] !== Color.value[ball]) return "wrong pocket";
  if (speed > Pocket.maxSpeed[pocket] * (1 + BAND_ROUNDING)) return "too fast for this pocket";
  if (speed < Pocket.minSpeed[pocket] * (1 - BAND_ROUNDING)) return "too slow for this pocket";
  return undefined;
}
