// Friction at a bounce. It acts along the tangent (-ny, nx) and tries to stop the two surfaces slipping. Coulomb's law
// limits its impulse to the coefficient of friction times the normal impulse.
import { clamp } from "../../math/rect.ts";
import { bounce } from "../bounce.ts";
import { createContact, setContact } from "../contact.ts";
import { fallSinceMidTick } from "../gravity.ts";
import { frictionOf, INERTIA, inertiaOf, massOf, spinEnergyOf } from "../measures.ts";
import { obstacleVelocity, velocityAt } from "../obstacles.ts";
import type { Touch } from "../surfaces.ts";
import type { World } from "../world.ts";

type Meeting = Pick<Touch, "ball" | "other" | "isBall" | "nx" | "ny">;

/** How fast the ball's surface slides over the other's. */
function slipOf(world: World, { ball, other, isBall, nx, ny }: Meeting): number {
  const { Position, Velocity, Radius, Spin } = world.components;
  const own = nx * Velocity.y[ball] - ny * Velocity.x[ball] - Spin.value[ball] * Radius.value[ball];
  if (isBall) return own - (nx * Velocity.y[other] - ny * Velocity.x[other]) - Spin.value[other] * Radius.value[other];
  const time = world.tick.clock[ball];
  const [its, fall] = [
    velocityAt(world, other, Position.x[ball], Position.y[ball], time),
    fallSinceMidTick(world, ball),
  ];
  return (
    own + nx * (fall.y - its.y) - ny * (fall.x - its.x) + obstacleVelocity(world, other, time).spin * Radius.value[ball]
  );
}

/** The impulse that would end the slip. */
function gripOf(world: World, meeting: Meeting): number {
  const give = 1 / massOf(world, meeting.ball) + (meeting.isBall ? 1 / massOf(world, meeting.other) : 0);
  return -slipOf(world, meeting) / ((1 + 1 / INERTIA) * give);
}

/** Changes the spins, and returns the impulse on the ball. The caller adds that to the velocities. */
export function rub(world: World, meeting: Meeting, normalImpulse: number): number {
  const most = frictionOf(world, meeting.ball, meeting.other) * normalImpulse;
  const impulse = most > 0 ? clamp(gripOf(world, meeting), -most, most) : 0;
  spinBoth(world, meeting, impulse);
  return impulse;
}

function spinBoth(world: World, { ball, other, isBall }: Meeting, impulse: number): void {
  const { Radius, Spin } = world.components;
  for (const each of isBall ? [ball, other] : [ball]) {
    const change = (-impulse * Radius.value[each]) / inertiaOf(world, each);
    const energy = spinEnergyOf(world, each);
    Spin.value[each] += change;
    world.tick.turned[each] -= change * world.tick.clock[each];
    world.events.energyLostToFriction += energy - spinEnergyOf(world, each);
  }
}

const ROUNDS = 6;

/** Friction for simultaneous bounces. Each round applies part of every impulse, so their order does not matter. */
export function rubTogether(world: World, pushed: { touch: Touch; impulse: number }[]): void {
  const { Velocity } = world.components;
  const counts = new Map<number, number>();
  for (const { touch } of pushed) {
    for (const ball of touch.isBall ? [touch.ball, touch.other] : [touch.ball])
      counts.set(ball, (counts.get(ball) ?? 0) + 1);
  }
  const totals = pushed.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const changes = pushed.map(({ touch, impulse }, i) => {
      const most = frictionOf(world, touch.ball, touch.other) * impulse;
      const shares = Math.max(counts.get(touch.ball) ?? 1, counts.get(touch.other) ?? 1);
      return clamp(totals[i] + gripOf(world, touch) / shares, -most, most) - totals[i];
    });
    for (const [i, { touch }] of pushed.entries()) {
      if (changes[i] === 0) continue;
      totals[i] += changes[i];
      spinBoth(world, touch, changes[i]);
      const { ball, other, isBall, nx, ny } = touch;
      for (const [each, its, way] of isBall
        ? [
            [ball, other, 1],
            [other, ball, -1],
          ]
        : [[ball, other, 1]]) {
        const contact = setContact(createContact(), isBall ? "ball" : "wall", each, its, way * nx, way * ny);
        Object.assign(contact, { isResting: true, rubbed: changes[i] / massOf(world, each) });
        bounce(world, contact, {
          x: Velocity.x[each] - contact.rubbed * contact.ny,
          y: Velocity.y[each] + contact.rubbed * contact.nx,
        });
      }
    }
  }
}
