import { ballsNear, reindexBall } from "../broadPhase.ts";
import { ballBox } from "../entities.ts";
import { ballContactTime, bounceBalls } from "../exact/ballContact.ts";
import { BALL, type Contact, earlier, owePredictions, predict, schedule, takeDue } from "../exact/contacts.ts";
import { forEachPairBatch } from "../grid/sortedGrid.ts";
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
  forEachPairBatch(ballGrid, found, ({ ids, count }) => {
    for (let i = 0; i < count; i++) {
      const ball = ids[i];
      const other = ids[i ^ 1];
      if (ball === other || listed[ball] || !collides(world, ball, ballBox(world, other, obstacle))) continue;
      listed[ball] = 1;
      colliding.push(ball);
    }
  });
  listed.fill(0);
  return colliding;
}

function predictAll(world: World): void {
  forEachPairBatch(world.tick.ballGrid, world.tick.found, ({ ids, count }) => {
    let best: Contact | undefined;
    for (let i = 0; i < count; i += 2) {
      if (best && best.ball !== ids[i]) {
        schedule(world, best);
        best = undefined;
      }
      best = earlier(world, best, ballContactTime(world, ids[i], ids[i + 1]), BALL, ids[i], ids[i + 1]);
    }
    schedule(world, best);
  });
}

function predictOne(world: World, ball: number): void {
  const { ids, count } = ballsNear(world, reindexBall(world, ball));
  let best: Contact | undefined;
  for (let i = 0; i < count; i++) {
    if (ids[i] !== ball) best = earlier(world, best, ballContactTime(world, ball, ids[i]), BALL, ball, ids[i]);
  }
  schedule(world, best);
}
