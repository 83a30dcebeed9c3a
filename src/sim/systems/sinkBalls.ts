import { removeEntity } from "bitecs";
import { NEVER, timeToReach } from "../../math/impact.ts";
import { length, square } from "../../math/rect.ts";
import { ballsNear } from "../broadPhase.ts";
import { NO_COLOR } from "../components.ts";
import { speedOf } from "../entities.ts";
import { recordEvent } from "../events.ts";
import { earlier, POCKET, predict, schedule, takeDue } from "../exact/contacts.ts";
import type { LossReason } from "../settings.ts";
import { pocketsOf, type World } from "../world.ts";

/** Removes each ball whose centre enters a pocket that takes it. Lab rules look only at where the tick ends. */
export function sinkBalls(world: World): void {
  if (world.settings.rules === "lab") return void forEachNearPocket(world, enterIfInside);
  const contact = takeDue(world, POCKET);
  if (contact) enter(world, contact.ball, contact.other);
  predict(world, POCKET, predictAll, predictOne);
}

/** A band is met if the speed is within this share of it: ×1.5 then ×2/3 need not give the very same number. */
const BAND_ROUNDING = 1e-9;

/** Why the pocket does not take this ball, if it does not. */
export function refusal(world: World, ball: number, pocket: number, speed: number): LossReason | undefined {
  const { Pocket, Color } = world.components;
  if (Color.value[pocket] !== NO_COLOR && Color.value[pocket] !== Color.value[ball]) return "wrong pocket";
  if (speed > Pocket.maxSpeed[pocket] * (1 + BAND_ROUNDING)) return "too fast for this pocket";
  if (speed < Pocket.minSpeed[pocket] * (1 - BAND_ROUNDING)) return "too slow for this pocket";
  return undefined;
}

function enter(world: World, ball: number, pocket: number): void {
  const { sunk, spent, motionX, motionY } = world.tick;
  if (sunk.has(ball)) return;
  if (refusal(world, ball, pocket, speedOf(world, ball))) {
    recordEvent(world, "refusal", ball, pocket);
    return;
  }
  sunk.add(ball);
  motionX[ball] = motionY[ball] = 0;
  recordEvent(world, "pocket", ball, pocket);
  spent[ball]++;
  world.stats.sunk++;
  removeEntity(world, ball);
}

function enterIfInside(world: World, ball: number, pocket: number): void {
  const { Position, Pocket } = world.components;
  const distance = length(Position.x[ball] - Position.x[pocket], Position.y[ball] - Position.y[pocket]);
  if (distance <= Pocket.radius[pocket]) enter(world, ball, pocket);
}

function predictEntry(world: World, ball: number, pocket: number): void {
  const { Position, Pocket } = world.components;
  const { clock, motionX, motionY } = world.tick;
  const x = Position.x[ball] - Position.x[pocket];
  const y = Position.y[ball] - Position.y[pocket];
  const radius = Pocket.radius[pocket];
  const time = length(x, y) <= radius ? 0 : timeToReach(x, y, motionX[ball], motionY[ball], radius);
  if (time < NEVER) schedule(world, earlier(world, undefined, clock[ball] + time, POCKET, ball, pocket));
}

function predictAll(world: World): void {
  forEachNearPocket(world, predictEntry);
}

function predictOne(world: World, ball: number): void {
  for (const pocket of pocketsOf(world)) predictEntry(world, ball, pocket);
}

function forEachNearPocket(world: World, visit: (world: World, ball: number, pocket: number) => void): void {
  const { Position, Pocket } = world.components;
  for (const pocket of pocketsOf(world)) {
    const near = ballsNear(world, square(Position.x[pocket], Position.y[pocket], Pocket.radius[pocket]));
    for (const ball of new Set(near.count > 0 ? near.ids.subarray(0, near.count) : [])) visit(world, ball, pocket);
  }
}
