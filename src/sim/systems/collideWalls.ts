import { ballsNearWalls, sweptBox, wallsNear } from "../broadPhase.ts";
import { type Contact, earlier, owePredictions, predict, schedule, takeDue, WALL } from "../exact/contacts.ts";
import { bounceOffWall, wallContactTime } from "../exact/wallContact.ts";
import { reflectOff } from "../lab/reflect.ts";
import type { World } from "../world.ts";

/** Ball-wall collision. Changes velocities only. */
export function collideWalls(world: World): void {
  if (world.settings.rules === "lab") {
    for (const ball of ballsNearWalls(world)) world.stats.wallBounces += reflectOff(world, "wall", ball);
    return;
  }
  const contact = takeDue(world, WALL);
  if (contact) {
    bounceOffWall(world, contact);
    owePredictions(world, contact.ball);
  }
  predict(world, WALL, predictAll, predictOne);
}

function predictAll(world: World): void {
  for (const ball of ballsNearWalls(world)) predictOne(world, ball);
}

function predictOne(world: World, ball: number): void {
  const near = wallsNear(world, sweptBox(world, ball));
  let best: Contact | undefined;
  for (let i = 0; i < near.count; i++) {
    const time = wallContactTime(world, ball, near.ids[i], near, best?.time ?? 1);
    best = earlier(world, best, time, WALL, ball, near.ids[i]);
  }
  schedule(world, best);
}
