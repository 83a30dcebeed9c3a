// What a pocket does with a ball whose centre has entered it.
import { removeEntity } from "bitecs";
import { length } from "../math/rect.ts";
import { NO_COLOR } from "./components.ts";
import { createContact, setContact } from "./contact.ts";
import { recordEvent } from "./events.ts";
import { trueVelocity } from "./gravity.ts";
import { spinEnergyOf } from "./measures.ts";
import type { World } from "./world.ts";

/** Removes the ball, unless the pocket refuses it. Returns whether it is sunk. */
export function enterPocket(world: World, ball: number, pocket: number): boolean {
  const { Velocity } = world.components;
  const contact = setContact(createContact(), "pocket", ball, pocket);
  const { x, y } = trueVelocity(world, ball);
  if (whyRefused(world, ball, pocket, length(x, y))) {
    recordEvent(world, "refusal", contact, { x: Velocity.x[ball], y: Velocity.y[ball] });
    return false;
  }
  recordEvent(world, "pocket", contact, { x: 0, y: 0 });
  world.events.spinEnergySunk += spinEnergyOf(world, ball);
  world.tick.sunk.add(ball);
  removeEntity(world, ball);
  world.stats.sunk++;
  return true;
}

/** Relative tolerance on a pocket's speed limits: a speed × 1.5 × 2/3 need not come back to the same number. */
const BAND_ROUNDING = 1e-9;

/** Why the pocket refuses this ball, or undefined if it takes the ball. */
export function whyRefused(
  world: World,
  ball: number,
  pocket: number,
  speed: number,
): "color" | "fast" | "slow" | undefined {
  const { Pocket, Color } = world.components;
  if (Color.value[pocket] !== NO_COLOR && Color.value[pocket] !== Color.value[ball]) return "color";
  if (speed > Pocket.maxSpeed[pocket] * (1 + BAND_ROUNDING)) return "fast";
  return speed < Pocket.minSpeed[pocket] * (1 - BAND_ROUNDING) ? "slow" : undefined;
}
