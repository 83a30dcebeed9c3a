import { ballsNear, reindexBall } from "../broadPhase.ts";
import { ballBox } from "../entities.ts";
import { ballContactTime, bounceBalls } from "../exact/ballContact.ts";
import { BALL, type Contact, earlier, owePredictions, predict, schedule, takeDue } from "../exact/contacts.ts";
import type { Found } from "../grid/found.ts";
import { findNeighboursAfter } from "../grid/sortedGrid.ts";
import { collides, reflectOff } from "../lab/reflect.ts";
import type { World } from "../world.ts";

/** Ball-ball collision. Changes velocities only. */
export function collideBalls(world: World): void {
  if (world.settings.rules === "lab") {
    for (const ball of collidingBalls(world)) world.stats.ballBounces += reflectOff(world, "ball", ball);
    return;
  }
  const contact = takeDue(world, BALL);
  if (contact) {
    bounceBalls(world, contact);
    owePredictions(world, contact.ball, contact.other);
  }
  predict(world, BALL, predictAll, predictOne);
}

/** Lab rules: the balls whose next box meets another ball's current box. */
function collidingBalls(world: World): number[] {
  const { ballGrid, found, obstacle, listed } = world.tick;
  const colliding: number[] = [];
  const check = (ball: number, other: number): void => {
    if (ball === other || listed[ball] || !collides(world, ball, ballBox(world, other, obstacle))) return;
    listed[ball] = 1;
    colliding.push(ball);
  };
  for (let slot = 0; slot < ballGrid.count; slot++) {
    findNeighboursAfter(ballGrid, slot, found);
    for (let i = 0; i < found.count; i++) {
      check(ballGrid.ids[slot], found.ids[i]);
      check(found.ids[i], ballGrid.ids[slot]);
    }
  }
  listed.fill(0);
  return colliding;
}

function predictAll(world: World): void {
  const { ballGrid, found } = world.tick;
  for (let slot = 0; slot < ballGrid.count; slot++) {
    findNeighboursAfter(ballGrid, slot, found);
    if (found.count > 0) scheduleEarliest(world, ballGrid.ids[slot], found);
  }
}

function predictOne(world: World, ball: number): void {
  scheduleEarliest(world, ball, ballsNear(world, reindexBall(world, ball)));
}

function scheduleEarliest(world: World, ball: number, { ids, count }: Found): void {
  let best: Contact | undefined;
  for (let i = 0; i < count; i++) best = earlier(world, best, ballContactTime(world, ball, ids[i]), BALL, ball, ids[i]);
  schedule(world, best);
}
