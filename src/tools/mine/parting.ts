// Where a student's rule and the lab's first give different results.
import { intersects, length, shifted } from "../../math/rect.ts";
import { startBox } from "../../sim/bodies.ts";
import { type BallEvent, eventsOf } from "../../sim/events.ts";
import { obstacleBox } from "../../sim/obstacles.ts";
import { ballsOf } from "../../sim/queries.ts";
import type { World } from "../../sim/world.ts";

export interface Parting {
  ball: number;
  other: number;
  /** The bounce on each side, if it had one. */
  lab?: BallEvent;
  mine?: BallEvent;
}

/** A rule may do its sums in another order, and so round differently. */
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * (Math.abs(a) + Math.abs(b));

/** Undefined unless the two worlds were alike as the last tick began, and now differ. */
export function findParting(lab: World, mine: World): Parting | undefined {
  const balls = ballsOf(lab);
  const wereAlike = balls.every(
    (ball) =>
      isNear(lab.tick.startX[ball], mine.tick.startX[ball]) && isNear(lab.tick.startY[ball], mine.tick.startY[ball]),
  );
  const [a, b] = [lab, mine].map(({ components }) => components.Velocity);
  const ball = wereAlike && balls.find((each) => !isNear(a.x[each], b.x[each]) || !isNear(a.y[each], b.y[each]));
  if (!ball) return undefined;
  const changes = (event: BallEvent): boolean =>
    event.ball === ball && (event.vx !== event.vxBefore || event.vy !== event.vyBefore);
  const [theirs, own] = [lab, mine].map((world) => eventsOf(world).filter(changes));
  const isAlike = (x?: BallEvent, y?: BallEvent): boolean =>
    !!x && x.other === y?.other && isNear(x.vx, y.vx) && isNear(x.vy, y.vy);
  let at = 0;
  while (isAlike(theirs[at], own[at])) at++;
  const other = (theirs[at] ?? own[at])?.other;
  return other ? { ball, other, lab: theirs[at], mine: own[at]?.other === other ? own[at] : undefined } : undefined;
}

/** The handout leaves the choice of face open at a corner and in an overlap. It never leaves the speed open. */
export function mayBothBeRight(world: World, { ball, other, lab, mine }: Parting): boolean {
  if (!lab || !mine || !isNear(length(lab.vx, lab.vy), length(mine.vx, mine.vy))) return false;
  const before = startBox(world, ball);
  const next = shifted(before, lab.vxBefore, lab.vyBefore);
  const obstacle = ballsOf(world).includes(other) ? startBox(world, other) : obstacleBox(world, other);
  const isAtFace =
    (next.left >= obstacle.left && next.right <= obstacle.right) ||
    (next.top >= obstacle.top && next.bottom <= obstacle.bottom);
  return !isAtFace || intersects(before, obstacle);
}
