// How the rules and the systems share a tick. The rules say what happens next: a contact, or a stretch of flight. Each
// system takes what is of its kind, and makes the change. Time runs from 0 to 1 within the tick.
import { createPoint, type Point } from "../math/rect.ts";

/** A ball meeting another ball, a pocket, or a wall. A rail counts as a wall. */
export interface Contact {
  kind: "ball" | "wall" | "pocket";
  ball: number;
  other: number;
  /** The direction in which the ball is pushed; not a unit vector. */
  nx: number;
  ny: number;
  restitution: number;
  /** Under gravity, one so slow that the ball lies there rather than bounces. It takes no speed factor. */
  isResting: boolean;
  /** The same contact for the other ball, if that recoils. */
  otherSide?: Contact;
  /** Where `reflect` may put its answer. */
  leaving: Point;
}

/** A class, so that V8 gives it a shape of its own. The rules fill the same few again and again, and allocate nothing. */
class Meeting implements Contact {
  kind: Contact["kind"] = "ball";
  ball = 0;
  other = 0;
  nx = 0.5;
  ny = 0.5;
  restitution = 0.5;
  isResting = false;
  otherSide: Contact | undefined = undefined;
  leaving: Point = createPoint();
}

export const createContact = (): Contact => new Meeting();

export function setContact(
  contact: Contact,
  kind: Contact["kind"],
  ball: number,
  other: number,
  nx = 0,
  ny = 0,
): Contact {
  contact.kind = kind;
  contact.ball = ball;
  contact.other = other;
  contact.nx = nx;
  contact.ny = ny;
  contact.restitution = 1;
  contact.isResting = false;
  return contact;
}

/** These entities fly straight on until this time. */
export interface Flight {
  kind: "flight";
  entities: readonly number[];
  until: number;
}

class Leg implements Flight {
  readonly kind = "flight";
  entities: readonly number[] = [];
  until = 0.5;
}

export const createFlight = (entities: readonly number[]): Flight => Object.assign(new Leg(), { entities, until: 1 });

/** A slow tick has many of these: points at which the page may turn to other things. It changes no result. */
export const BREATHER = { kind: "breather" } as const;

export type Happening = Contact | Flight | typeof BREATHER;

/** One tick's happenings, in order. Each is worked out only when the one before has been carried out. */
export type Agenda = Generator<Happening, void>;

/** Bits of `held`. */
export const HELD_X = 1;
export const HELD_Y = 2;

/** Energy to take from a ball's motion along a normal, relative to a surface that has this speed. */
export interface Surplus {
  energy: number;
  nx: number;
  ny: number;
  speed: number;
}

/** Nothing in it carries over to the next tick. The arrays are indexed by entity id. */
export interface Tick {
  agenda?: Agenda;
  /** Nothing, once the tick is used up. */
  next?: Happening;
  isTaken: boolean;
  /** The time at which each Position holds. Under exact rules only the balls of a contact are moved to it. */
  clock: Float64Array;
  /** The axes along which a jammed ball stays where it is, whatever its velocity. */
  held: Uint8Array;
  /** Each Position as the tick began, for drawing between two ticks. */
  startX: Float64Array;
  startY: Float64Array;
  /** The size of the table's gravity. */
  gravity: number;
  /** The walls that move, each with the time at which it stops: past 1, unless it would squeeze a ball. */
  movesUntil: Map<number, number>;
  /** By ball: what it must give back at the end of the tick. See gravity.ts. */
  surplus: Map<number, Surplus>;
}

export const createTick = (capacity = 0): Tick => ({
  agenda: undefined,
  next: undefined,
  isTaken: false,
  clock: new Float64Array(capacity),
  held: new Uint8Array(capacity),
  startX: new Float64Array(capacity),
  startY: new Float64Array(capacity),
  gravity: 0,
  movesUntil: new Map(),
  surplus: new Map(),
});

/** Whether a happening of this kind is due. If so, `take` hands it over. */
export function isDue({ tick }: { tick: Tick }, kind: Happening["kind"]): boolean {
  if (tick.isTaken) {
    tick.isTaken = false;
    tick.next = tick.agenda?.next().value as Happening | undefined;
  }
  return tick.next !== undefined && tick.next.kind === kind;
}

export function take<Due extends Happening = Contact>({ tick }: { tick: Tick }): Due {
  tick.isTaken = true;
  return tick.next as Due;
}

/** About a millisecond's worth of checks. */
const CHECKS_PER_BREATHER = 50_000;

/** Returns a function that says whether it is time for a breather. Each call counts as `cost` checks itself. */
export function paceBy(counter: { checks: number }, cost: number): () => boolean {
  let allowed = counter.checks + CHECKS_PER_BREATHER;
  return () => {
    allowed -= cost;
    if (counter.checks < allowed) return false;
    allowed = counter.checks + CHECKS_PER_BREATHER;
    return true;
  };
}
