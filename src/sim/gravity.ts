// Within a tick a ball flies straight, along the chord of its parabola: it gets half of gravity before the tick, and
// half after. So Velocity holds the true velocity of mid-tick, and a bounce must act on that of its own time.
import { length, type Point } from "../math/rect.ts";
import type { Contact } from "./contact.ts";
import { frictionOf, massOf, restitutionOf } from "./measures.ts";
import { velocityAt } from "./obstacles.ts";
import type { World } from "./world.ts";

/** An inelastic contact rests if it is slower than this many ticks of gravity. Its bounces would never end. */
export const RESTING_TICKS = 2;

/** What to add to a ball's Velocity, in mid-tick, to get the true one. */
export function fallSinceMidTick({ tick }: World, ball: number): Point {
  const time = tick.clock[ball] - 0.5;
  return { x: tick.pull.x * time, y: tick.pull.y * time };
}

export function trueVelocity(world: World, ball: number): Point {
  const { Velocity } = world.components;
  const fall = fallSinceMidTick(world, ball);
  return { x: Velocity.x[ball] + fall.x, y: Velocity.y[ball] + fall.y };
}

/** Whether bounces between these two die down. Without them, whether all do that have no values of their own. */
export function isSoft(world: World, ball?: number, other?: number): boolean {
  const { SpeedFactor, RollingResistance } = world.components;
  const { drag, hasFriction } = world.tick;
  if (drag > 0 || restitutionOf(world, ball, other) < 1 || (other !== undefined && SpeedFactor.value[other] < 1))
    return true;
  return hasFriction && (frictionOf(world, ball, other) > 0 || RollingResistance.value[world.table] > 0);
}

/**
 * For a contact with something that does not recoil. It rests only where gravity or other balls press it together, and an
 * elastic one only if its hop would last under a tick.
 */
export function isResting(world: World, { ball, other, nx, ny }: Contact): boolean {
  const { gravity, pull, clock, pileSize } = world.tick;
  if (gravity === 0) return false;
  const size = length(nx, ny);
  const { x, y } = world.components.Position;
  const [mine, its] = [trueVelocity(world, ball), velocityAt(world, other, x[ball], y[ball], clock[ball])];
  const approach = (nx * (its.x - mine.x) + ny * (its.y - mine.y)) / size;
  const pressing = pileSize[ball] > 0 ? gravity : Math.max(-(nx * pull.x + ny * pull.y) / size, 0);
  return approach < pressing * (isSoft(world, ball, other) ? RESTING_TICKS : 0.5);
}

/**
 * Turns the true velocity with which a ball leaves into its Velocity. `normal` is a unit vector, along which the ball
 * must keep up `least`. After a hop too small for the chord to show, the ball stays on the surface instead, and owes the
 * energy that this gives it until the end of the tick.
 */
export function leaveWith(world: World, ball: number, velocity: Point, normal: Point, least: number): Point {
  const fall = fallSinceMidTick(world, ball);
  const [x, y] = [velocity.x - fall.x, velocity.y - fall.y];
  const lift = least - (x * normal.x + y * normal.y);
  if (lift <= 0) return { x, y };
  const outward = velocity.x * normal.x + velocity.y * normal.y;
  const { debts, lying, gravity } = world.tick;
  if (outward >= least - gravity && gravity > 0) {
    const energy = massOf(world, ball) * lift * (outward - least + lift / 2);
    const debt = { ball, nx: normal.x, ny: normal.y, speed: least, energy };
    debts.push(debt);
    if (!isSoft(world, ball)) lying.set(ball, debt);
  }
  return { x: x + lift * normal.x, y: y + lift * normal.y };
}
