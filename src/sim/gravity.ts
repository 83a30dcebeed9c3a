// Within a tick a ball flies straight, along the chord of its parabola: it gets half of gravity before it moves, and
// half after. Meanwhile Velocity holds the velocity at the middle of the tick. A bounce must instead use the "true"
// velocity, which is the one that the ball would have on the parabola at the time of the bounce.
import { length, type Point } from "../math/rect.ts";
import type { Contact } from "./contact.ts";
import { frictionOf, massOf, restitutionOf } from "./measures.ts";
import { velocityAt } from "./obstacles.ts";
import type { World } from "./world.ts";

/** An inelastic contact slower than the speed gravity adds in this many ticks rests, or it would bounce for ever. */
export const RESTING_TICKS = 2;

/** What to add to a ball's Velocity during a tick, to get its true velocity at the time on its clock. */
export function fallSinceMidTick({ tick }: World, ball: number): Point {
  const time = tick.clock[ball] - 0.5;
  return { x: tick.pull.x * time, y: tick.pull.y * time };
}

export function trueVelocity(world: World, ball: number): Point {
  const { Velocity } = world.components;
  const fall = fallSinceMidTick(world, ball);
  return { x: Velocity.x[ball] + fall.x, y: Velocity.y[ball] + fall.y };
}

/** Whether bounces between these two lose energy. If both are omitted, only the table's own settings are judged. */
export function isSoft(world: World, ball?: number, other?: number): boolean {
  const { SpeedFactor, RollingResistance } = world.components;
  const { drag, hasFriction } = world.tick;
  if (drag > 0 || restitutionOf(world, ball, other) < 1 || (other !== undefined && SpeedFactor.value[other] < 1))
    return true;
  return hasFriction && (frictionOf(world, ball, other) > 0 || RollingResistance.value[world.table] > 0);
}

/**
 * Whether a contact with an immovable body is slow enough to rest instead of bouncing. Gravity or other balls must be
 * pressing the two together, and an elastic contact rests only if its hop would last under a tick.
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
 * Converts a ball's true velocity after a bounce into the value to store in Velocity. Along the unit vector `normal`,
 * the result is raised to at least `least`: after a very small hop, the chord would otherwise lead into the surface.
 * Under gravity, the energy that this adds is recorded in `tick.debts`, for `repayEnergy` to take back.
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
