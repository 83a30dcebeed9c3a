import { SLOWEST_APPROACH } from "../../math/impact.ts";
import type { Point } from "../../math/rect.ts";
import { massOf } from "../bodies.ts";
import { allowedFactor } from "../bounce.ts";
import type { Contact } from "../tick.ts";
import type { World } from "../world.ts";

/** How fast the ball closes in along the contact's normal, times the normal's length. */
export function approachOf({ components: { Velocity } }: World, { kind, ball, other, nx, ny }: Contact): number {
  if (kind !== "ball") return -(nx * Velocity.x[ball] + ny * Velocity.y[ball]);
  return nx * (Velocity.x[other] - Velocity.x[ball]) + ny * (Velocity.y[other] - Velocity.y[ball]);
}

/** An elastic bounce reverses the approach along the normal. A wall leaves all of that to the ball; two balls share it. */
export function exactReflection(world: World, contact: Contact): Point {
  const { Velocity } = world.components;
  const { ball, other, nx, ny } = contact;
  const push = (2 * approachOf(world, contact)) / (nx * nx + ny * ny);
  if (contact.kind === "ball") {
    const otherMass = massOf(world, other);
    const share = push * (otherMass / (massOf(world, ball) + otherMass));
    return { x: sum(Velocity.x[ball], share * nx), y: sum(Velocity.y[ball], share * ny) };
  }
  const vx = Velocity.x[ball] + push * nx;
  const vy = Velocity.y[ball] + push * ny;
  const factor = allowedFactor(world, other, vx, vy);
  return { x: vx * factor, y: vy * factor };
}

/** A ball that hands over all its speed stops dead: a crumb of rounding error would nudge its neighbours. */
const sum = (v: number, push: number): number => (Math.abs(v + push) < SLOWEST_APPROACH * Math.abs(v) ? 0 : v + push);
