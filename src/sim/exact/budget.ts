// A squeezed ball can bounce without end, so each has a budget for the tick. Past it the ball waits in place, keeping
// its velocity, and so does any ball that reaches it. Nothing overlaps, and no energy is lost.
import type { World } from "../world.ts";
import { BALL, type Contact } from "./contacts.ts";

const BOUNCES_PER_TICK = 10_000;

/** A bounce that follows no movement counts as this many, so that a jam is noticed after 100. */
const STALLED_COST = 100;

/** Moving less than this share of its radius, a ball has not got anywhere. */
export const STALL_DISTANCE = 1e-8;

export const isSpent = ({ tick }: World, ball: number): boolean => tick.spent[ball] >= BOUNCES_PER_TICK;

/** Charges the contact to its balls, and says whether they may bounce. If not, they now wait. */
export function payFor({ tick: { spent, motionX, motionY } }: World, contact: Contact, approaching: boolean): boolean {
  const { ball } = contact;
  const other = contact.kind === BALL ? contact.other : ball;
  // A wall allows one bounce more. A ball squeezed by another then stops at that one, and the gap is kept.
  const budget = BOUNCES_PER_TICK + (contact.kind === BALL ? 0 : 1);
  // A wedged ball can drift into something that its velocity does not point at. It waits too.
  const bounces = approaching && spent[ball] < budget && spent[other] < budget;
  const cost = bounces ? (contact.stalled ? STALLED_COST : 1) : budget;
  spent[ball] += cost;
  if (other !== ball) spent[other] += cost;
  if (!bounces) motionX[ball] = motionY[ball] = motionX[other] = motionY[other] = 0;
  return bounces;
}
