// A squeezed ball can bounce without end, so each has a budget for the tick. Past it the ball is jammed: see jams.ts.

import { length } from "../../math/rect.ts";
import { paths } from "../grid/paths.ts";
import { wait } from "./jams.ts";
import { BALL, type Prediction, type Sweep } from "./sweep.ts";

const BOUNCES_PER_TICK = 10_000;

/** A bounce that follows no movement is a stall. It counts as this many, so that a jam is noticed after 100. */
const STALL_COST = 100;

/** Moving less than this share of its radius, a ball has not got anywhere. */
const STALL_DISTANCE = 1e-8;

/** This many stalls at one instant, with flight afterwards, were a corner or a row of balls, and no jam. */
const HARMLESS_STALLS = 2;

/** Whether its balls get nowhere on their way to the contact. */
export const stalls = ({ kind, ball, other, time }: Prediction): boolean =>
  staysPut(ball, time) && (kind !== BALL || staysPut(other, time));

function staysPut(ball: number, time: number): boolean {
  const { vx, vy, r, clock } = paths;
  const dx = vx[ball] * (time - clock[ball]);
  const dy = vy[ball] * (time - clock[ball]);
  return Math.abs(dx) + Math.abs(dy) < STALL_DISTANCE * r[ball];
}

export function hasSpent({ spent, bursts }: Sweep, ball: number, budget = BOUNCES_PER_TICK): boolean {
  return spent[ball] >= budget && spent[ball] - (bursts.get(ball)?.refund ?? 0) >= budget;
}

/** A wall allows one bounce more. A ball squeezed by another then stops at that one, and the gap is kept. */
export const isOverBudget = (sweep: Sweep, { kind, ball, other }: Prediction): boolean =>
  kind === BALL ? hasSpent(sweep, ball) || hasSpent(sweep, other) : hasSpent(sweep, ball, BOUNCES_PER_TICK + 1);

/** A ball that has found a way to slide gets its budget back, this many times a tick. */
const RENEWALS = 3;

export const mayRenew = ({ bursts }: Sweep, ball: number): boolean =>
  (bursts.get(ball)?.refund ?? 0) < RENEWALS * BOUNCES_PER_TICK;

export function renew({ bursts, spent }: Sweep, ball: number, time: number): void {
  bursts.set(ball, { time, stalls: 0, refund: spent[ball] });
}

/** Charges the contact to its balls, and says whether they may bounce. If not, they now wait. */
export function payFor(sweep: Sweep, contact: Prediction, isApproaching: boolean): boolean {
  const { ball, time } = contact;
  const other = contact.kind === BALL ? contact.other : ball;
  const bounces = isApproaching && !isOverBudget(sweep, contact);
  if (bounces && !sweep.isStall) {
    sweep.spent[ball]++;
    if (other !== ball) sweep.spent[other]++;
    return true;
  }
  const { vx, vy } = paths;
  const speed = Math.max(length(vx[ball], vy[ball]), length(vx[other], vy[other]));
  for (const each of other === ball ? [ball] : [ball, other]) {
    if (bounces) charge(sweep, each, time, speed);
    else {
      sweep.spent[each] += BOUNCES_PER_TICK + 1;
      wait(sweep, each);
    }
  }
  return bounces;
}

/** Charges a bounce to one ball. `speed` is that of the fastest ball in it. */
export function charge(sweep: Sweep, ball: number, time: number, speed: number): void {
  sweep.spent[ball] += sweep.isStall ? STALL_COST : 1;
  if (sweep.isStall) noteStall(sweep, ball, time, speed);
}

/** The stalls before this one are refunded if they were few, and the time since is enough to fly a radius. */
function noteStall({ bursts }: Sweep, ball: number, time: number, speed: number): void {
  const burst = bursts.get(ball) ?? { time, stalls: 0, refund: 0 };
  if ((time - burst.time) * speed >= paths.r[ball]) {
    if (burst.stalls <= HARMLESS_STALLS) burst.refund += burst.stalls * (STALL_COST - 1);
    burst.stalls = 0;
  }
  burst.time = time;
  burst.stalls++;
  bursts.set(ball, burst);
}
