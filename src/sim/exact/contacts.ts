// The queue of predicted contacts, through which the systems take turns under exact rules.
import { pop, push } from "../../math/heap.ts";
import type { World } from "../world.ts";

/** The kinds of contact. Each is also a bit of `tick.owed`. */
export const BALL = 1;
export const WALL = 2;
export const POCKET = 4;

export interface Contact {
  time: number;
  kind: number;
  /** The ball whose earliest contact of this kind it is. */
  ball: number;
  other: number;
  /** The balls' `spent` at the prediction. If either has risen since, the contact is stale. */
  ballSpent: number;
  otherSpent: number;
  /** The two places in table order, the lower first. */
  firstOrder: number;
  secondOrder: number;
  /** For a wall, the face or corner. */
  sideX: number;
  sideY: number;
  /** Set by movement: neither ball got anywhere since its last bounce. */
  stalled: boolean;
}

/** At one instant, balls that have bounced least go first, so that a jam cannot keep a passer-by waiting for good. */
export function winsTie(a: Contact, b: Contact): boolean {
  const spent = a.ballSpent + a.otherSpent - b.ballSpent - b.otherSpent;
  return (spent || a.kind - b.kind || a.firstOrder - b.firstOrder || a.secondOrder - b.secondOrder) < 0;
}

/** Returns the earlier of `best` and the contact described, leaving out any beyond the current window. */
export function earlier(
  world: World,
  best: Contact | undefined,
  time: number,
  kind: number,
  ball: number,
  other: number,
): Contact | undefined {
  if (time > world.tick.windowEnd || time <= world.tick.windowStart) return best;
  const contact = createContact(world, time, kind, ball, other);
  return best && (best.time < time || (best.time === time && winsTie(best, contact))) ? best : contact;
}

function createContact({ tick, order }: World, time: number, kind: number, ball: number, other: number): Contact {
  return {
    time,
    kind,
    ball,
    other,
    ballSpent: tick.spent[ball],
    otherSpent: tick.spent[other],
    firstOrder: Math.min(order.value[ball], order.value[other]) | 0,
    secondOrder: Math.max(order.value[ball], order.value[other]) | 0,
    sideX: tick.side.sideX | 0,
    sideY: tick.side.sideY | 0,
    stalled: false,
  };
}

export function schedule({ tick }: World, contact: Contact | undefined): void {
  if (contact) push(tick.contacts, contact.time, contact);
}

/** The earliest contact that still holds. Nothing if there is none, or if a prediction has to be made first. */
export function nextContact(world: World): Contact | undefined {
  const { contacts, spent } = world.tick;
  for (let contact = pop(contacts); contact; contact = pop(contacts)) {
    if (contact.ballSpent !== spent[contact.ball]) continue;
    if (contact.otherSpent === spent[contact.other]) return contact;
    // Its partner has turned away, and only this earliest contact was kept: look for the ball's next one.
    owePredictions(world, contact.ball);
    world.tick.owed = BALL;
    break;
  }
  return undefined;
}

/** Hands the due contact to the system of its kind. */
export function takeDue({ tick }: World, kind: number): Contact | undefined {
  const { due } = tick;
  if (due?.kind !== kind) return undefined;
  tick.due = undefined;
  return due;
}

/** Asks every system for new predictions for one ball or two, or with -1 for all. */
export function owePredictions(world: World, ball: number, otherBall = -1): void {
  const { tick } = world;
  tick.allChanged = ball < 0;
  tick.changed[0] = ball;
  tick.changed[1] = otherBall;
  tick.owed = BALL | WALL | (world.rosters.pocket.entities.length > 0 ? POCKET : 0);
}

/** Makes the predictions of one kind, if they are owed. */
export function predict(
  world: World,
  kind: number,
  forAll: (world: World) => void,
  forOne: (world: World, ball: number) => void,
): void {
  const { tick } = world;
  if (!(tick.owed & kind)) return;
  tick.owed &= ~kind;
  if (tick.allChanged) return void forAll(world);
  forOne(world, tick.changed[0]);
  if (tick.changed[1] >= 0) forOne(world, tick.changed[1]);
}
