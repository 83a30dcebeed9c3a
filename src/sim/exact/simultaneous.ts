// Contacts that are approaching at the same instant bounce together, so a ball that hits two things squarely treats
// them alike. Contacts that approach only as a result are solved afterwards, which makes a Newton's cradle work.
import { SLIDING } from "../../math/capsule.ts";
import { length } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { fallSinceMidTick, isResting } from "../gravity.ts";
import { massOf, restitutionOf } from "../measures.ts";
import { TOUCHING, type Touch } from "../surfaces.ts";
import { charge } from "./budget.ts";
import {
  applyImpulse,
  approachOf,
  contactOf,
  dropCrumbs,
  findCluster,
  kicked,
  solveCluster,
  topSpeed,
} from "./cluster.ts";
import { softened } from "./collapse.ts";
import { rubTogether } from "./friction.ts";
import type { Cluster, Prediction, Sweep } from "./sweep.ts";

const MOST_BALLS = 64;

/** The approach speed. Against an obstacle, it is corrected for gravity from mid-tick to `time`: see gravity.ts. */
function trueApproach(sweep: Sweep, touch: Touch, time: number): number {
  const { x, y } = sweep.world.tick.pull;
  return approachOf(touch) - (touch.isBall ? 0 : (touch.nx * x + touch.ny * y) * (time - 0.5));
}

export function simultaneousCluster(sweep: Sweep, contact: Prediction): Cluster | undefined {
  const isWanted = (touch: Touch): boolean =>
    Math.min(approachOf(touch), trueApproach(sweep, touch, contact.time)) > SLIDING * topSpeed([touch.ball]);
  return findCluster(sweep, contact, { tolerance: TOUCHING, mostBalls: MOST_BALLS, isWanted, resolve: bounceTogether });
}

function bounceTogether(sweep: Sweep, { time }: Prediction, cluster: Cluster): boolean {
  const { world } = sweep;
  const { balls, touches } = cluster;
  const speed = topSpeed(balls);
  const changes = touches.map((touch) => {
    const { ball, other, isBall } = touch;
    const given = restitutionOf(world, ball, other);
    const restitution = given < 1 ? softened(sweep, given, ball, isBall ? other : ball) : 1;
    // An inelastic bounce gets a small margin, so that rounding error cannot leave the bodies approaching.
    return (1 + restitution) * trueApproach(sweep, touch, time) + (restitution < 1 ? SLIDING * speed : 0);
  });
  const { impulses, kicks } = solveCluster(sweep, cluster, changes);
  // The solver is approximate, so all the impulses are scaled by the one factor that gives the right energy.
  const wanted = impulses.reduce((sum, impulse, i) => sum + impulse * changes[i], 0);
  const scale = wanted / kicks.reduce((sum, { x, y }, i) => sum + massOf(world, balls[i]) * (x * x + y * y), 0);
  // A scale far from 1 means that there is no solution, as when two moving walls close on a ball.
  if (!(scale > 0.5 && scale < 2)) return false;

  const pushed = touches.flatMap((touch, i) => {
    const isSlow = !touch.isBall && isResting(world, contactOf(sweep, touch));
    return impulses[i] > 0 ? { touch, impulse: scale * impulses[i], isSlow } : [];
  });
  for (const { touch, impulse } of pushed) if (touch.isBall) applyImpulse(sweep, touch, impulse, false);
  for (const ball of balls) {
    const walls = pushed.filter(({ touch }) => touch.ball === ball && !touch.isBall);
    const factor = walls.reduce((all, { touch, isSlow }) => all * (isSlow ? 1 : factorOf(sweep, touch)), 1);
    for (const [i, { touch, impulse, isSlow }] of walls.entries()) {
      // The walls' speed factors multiply the whole new velocity, so they are applied with the last impulse.
      if (i < walls.length - 1 || factor === 1) applyImpulse(sweep, touch, impulse, isSlow);
      else bounceWithFactor(sweep, touch, impulse, factor, isSlow);
    }
    charge(sweep, ball, time, speed);
  }
  if (world.tick.hasFriction) rubTogether(world, pushed);
  dropCrumbs(balls, 1e-14 * speed);
  return true;
}

const factorOf = ({ world }: Sweep, { other }: Touch): number => world.components.SpeedFactor.value[other];

function bounceWithFactor(sweep: Sweep, touch: Touch, impulse: number, factor: number, isSlow: boolean): void {
  const { world } = sweep;
  const [after, fall] = [kicked(sweep, touch, impulse), fallSinceMidTick(world, touch.ball)];
  const [x, y] = [after.x + fall.x, after.y + fall.y];
  const allowed = Math.min(factor, Math.max(1, world.settings.maxSpeed / length(x, y)));
  const contact = Object.assign(contactOf(sweep, touch), { isResting: isSlow });
  bounce(world, contact, { x: x * allowed - fall.x, y: y * allowed - fall.y });
}
