// A squeezed ball can bounce without end, so each has a budget for the tick. Past it the ball waits in place, keeping
// its velocity, and so does any ball that reaches it. Nothing overlaps, and no energy is lost.
import { length } from "../../math/rect.ts";
import { JAMMED_X, JAMMED_Y } from "../tick.ts";
import { BALL, type Prediction, type Sweep } from "./sweep.ts";

const BOUNCES_PER_TICK = 10_000;

/** A bounce that follows no movement is a stall. It counts as this many, so that a jam is noticed after 100. */
const STALL_COST = 100;

/** Moving less than this share of its radius, a ball has not got anywhere. */
const STALL_DISTANCE = 1e-8;

/** This many stalls at one instant, with flight afterwards, were a corner or a row of balls, and no jam. */
const HARMLESS_STALLS = 2;

/** Whether its balls get nowhere on their way to the contact. */
export const stalls = (sweep: Sweep, { kind, ball, other, time }: Prediction): boolean =>
  staysPut(sweep, ball, time) && (kind !== BALL || staysPut(sweep, other, time));

function staysPut({ paths: { vx, vy, r, clock, jammed } }: Sweep, ball: number, time: number): boolean {
  const dx = jammed[ball] & JAMMED_X ? 0 : vx[ball] * (time - clock[ball]);
  const dy = jammed[ball] & JAMMED_Y ? 0 : vy[ball] * (time - clock[ball]);
  return Math.abs(dx) + Math.abs(dy) < STALL_DISTANCE * r[ball];
}

export function hasSpent({ spent, bursts }: Sweep, ball: number, budget = BOUNCES_PER_TICK): boolean {
  return spent[ball] >= budget && spent[ball] - (bursts.get(ball)?.refund ?? 0) >= budget;
}

/** Charges the contact to its balls, and says whether they may bounce. If not, they now wait. */
export function payFor(sweep: Sweep, contact: Prediction, isApproaching: boolean): boolean {
  const { ball, time } = contact;
  const other = contact.kind === BALL ? contact.other : ball;
  // A wall allows one bounce more. A ball squeezed by another then stops at that one, and the gap is kept.
  const budget = BOUNCES_PER_TICK + (contact.kind === BALL ? 0 : 1);
  // A wedged ball can drift into something that its velocity does not point at. It waits too.
  const bounces = isApproaching && !hasSpent(sweep, ball, budget) && !hasSpent(sweep, other, budget);
  const cost = bounces ? (sweep.isStall ? STALL_COST : 1) : budget;
  sweep.spent[ball] += cost;
  if (other !== ball) sweep.spent[other] += cost;
  if (cost === STALL_COST) {
    const { vx, vy } = sweep.paths;
    const speed = Math.max(length(vx[ball], vy[ball]), length(vx[other], vy[other]));
    noteStall(sweep, ball, time, speed);
    if (other !== ball) noteStall(sweep, other, time, speed);
  }
  sweep.paths.jammed[ball] = sweep.paths.jammed[other] = bounces ? 0 : JAMMED_X | JAMMED_Y;
  return bounces;
}

/** The stalls before this one are refunded if they were few, and the time since is enough to fly a radius. */
function noteStall({ bursts, paths: { r } }: Sweep, ball: number, time: number, speed: number): void {
  const burst = bursts.get(ball) ?? { time, stalls: 0, refund: 0 };
  if ((time - burst.time) * speed >= r[ball]) {
    if (burst.stalls <= HARMLESS_STALLS) burst.refund += burst.stalls * (STALL_COST - 1);
    burst.stalls = 0;
  }
  burst.time = time;
  burst.stalls++;
  bursts.set(ball, burst);
}

/** After this many inelastic bounces in a tick, a ball's are elastic. A cluster would otherwise bounce without end. */
const MAX_SOFT_BOUNCES = 12;

export function softened({ softBounces }: Sweep, restitution: number, ball: number, other: number): number {
  if (Math.max(softBounces[ball], softBounces[other]) >= MAX_SOFT_BOUNCES) return 1;
  softBounces[ball]++;
  if (other !== ball) softBounces[other]++;
  return restitution;
}
