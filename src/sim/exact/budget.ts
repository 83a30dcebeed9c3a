// A squeezed ball can bounce without end, so each ball has a budget of bounces per tick. A ball that has spent its
// budget is jammed: see jams.ts.

import { length } from "../../math/rect.ts";
import { paths } from "../grid/paths.ts";
import { wait } from "./jams.ts";
import { BALL, type Prediction, type Sweep } from "./sweep.ts";

const BOUNCES_PER_TICK = 10_000;

/** A stall is a bounce with no travel before it. It costs this many bounces, so a jam is noticed after 100 stalls. */
const STALL_COST = 100;

/** Travel of less than this fraction of the ball's radius counts as none. */
const STALL_DISTANCE = 1e-8;

/** Up to this many stalls between real flights are normal in a corner or a row of balls, so they are refunded. */
const HARMLESS_STALLS = 2;

/** Whether the contact is a stall: none of its balls travels a noticeable distance to reach it. */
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

/** Walls allow one extra bounce, so a squeezed ball stops against the other ball and keeps its gap to the wall. */
export const isOverBudget = (sweep: Sweep, { kind, ball, other }: Prediction): boolean =>
  kind === BALL ? hasSpent(sweep, ball) || hasSpent(sweep, other) : hasSpent(sweep, ball, BOUNCES_PER_TICK + 1);

/** How many times a tick a jammed ball may get its budget back by finding a way to slide. */
const RENEWALS = 3;

export const mayRenew = ({ bursts }: Sweep, ball: number): boolean =>
  (bursts.get(ball)?.refund ?? 0) < RENEWALS * BOUNCES_PER_TICK;

export function renew({ bursts, spent }: Sweep, ball: number, time: number): void {
  bursts.set(ball, { time, stalls: 0, refund: spent[ball] });
}

/** Charges the contact to its balls' budgets, and returns whether they may bounce. If not, it makes them wait. */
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

/** Charges a bounce to one ball. `speed` is the speed of the fastest ball involved. */
export function charge(sweep: Sweep, ball: number, time: number, speed: number): void {
  sweep.spent[ball] += sweep.isStall ? STALL_COST : 1;
  if (sweep.isStall) noteStall(sweep, ball, time, speed);
}

/** Counts a stall. Earlier stalls are refunded if they were few and there has since been time to fly a radius. */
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
