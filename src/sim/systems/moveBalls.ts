import { STALL_DISTANCE } from "../exact/budget.ts";
import { BALL, nextContact } from "../exact/contacts.ts";
import { openWindow } from "../window.ts";
import type { World } from "../world.ts";

/** Movement: the only system that changes positions. */
export function moveBalls(world: World): void {
  if (world.settings.rules === "exact" && moveToNextContact(world)) return;
  const { x, y } = world.components.Position;
  const { balls, clock, motionX, motionY } = world.tick;
  for (let i = 0; i < balls.length; i++) {
    const ball = balls[i];
    x[ball] += motionX[ball] * (1 - clock[ball]);
    y[ball] += motionY[ball] * (1 - clock[ball]);
  }
  clock.fill(1);
  world.tick.over = true;
}

/** Exact rules: brings the balls of the earliest contact to it. Returns false once the tick holds no more. */
function moveToNextContact(world: World): boolean {
  const { tick } = world;
  if (tick.owed) return true;
  const contact = nextContact(world);
  if (contact) {
    const ballStalled = advance(world, contact.ball, contact.time);
    const otherStalled = contact.kind !== BALL || advance(world, contact.other, contact.time);
    contact.stalled = ballStalled && otherStalled;
    tick.due = contact;
  } else if (!tick.owed && tick.windowEnd < 1) openWindow(world, tick.windowEnd);
  return contact !== undefined || tick.owed !== 0;
}

/** Returns whether the ball hardly moved. */
function advance(world: World, ball: number, time: number): boolean {
  const { Position, Radius } = world.components;
  const { clock, motionX, motionY } = world.tick;
  const dx = motionX[ball] * (time - clock[ball]);
  const dy = motionY[ball] * (time - clock[ball]);
  Position.x[ball] += dx;
  Position.y[ball] += dy;
  clock[ball] = time;
  return Math.abs(dx) + Math.abs(dy) < STALL_DISTANCE * Radius.value[ball];
}
