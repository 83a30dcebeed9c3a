// What happened during the last tick, for games, sound, flashes and charts.
import { createPoint, length, type Point, setPoint } from "../math/rect.ts";
import type { Contact } from "./contact.ts";
import { EVENT_SIZE } from "./eventBuffer.ts";
import { fallSinceMidTick } from "./gravity.ts";
import { paths } from "./grid/paths.ts";
import { isRail } from "./obstacles.ts";
import type { World } from "./world.ts";

/**
 * "recoil" is the second ball's side of a bounce between two. "wall" may be a rail. "rest" is a contact too slow to be
 * a bounce. "refusal" is a pocket that did not take the ball.
 */
const KINDS = ["ball", "recoil", "wall", "rest", "pocket", "refusal"] as const;

export interface BallEvent {
  kind: (typeof KINDS)[number];
  ball: number;
  other: number;
  /** From 0 to 1 within the tick. */
  time: number;
  /** The ball's centre. */
  x: number;
  y: number;
  /** The direction in which the ball was pushed; not a unit vector. */
  nx: number;
  ny: number;
  /** The velocities before and after, at the event's own time: corrected for gravity as gravity.ts describes. */
  vxBefore: number;
  vyBefore: number;
  vx: number;
  vy: number;
  /** What friction has added to the velocity, along the tangent (-ny, nx). */
  rubbed: number;
}

const NO_FALL = setPoint(createPoint(), 0, 0);

/** Bounds memory when balls jam. Later bounces in the tick are not recorded, but still happen and count in stats. */
export const MAX_EVENTS = 1 << 18;

export const isBounce = ({ kind }: BallEvent): boolean => kind === "ball" || kind === "recoil" || kind === "wall";

/** Call this before the ball's velocity is set to `after`, because the old velocity is read from `paths`. */
export function recordEvent(world: World, kind: BallEvent["kind"], contact: Contact, after: Point): void {
  const { events, tick } = world;
  const { x, y, vx, vy, clock } = paths;
  const { ball } = contact;
  if (events.count === MAX_EVENTS) return;
  let at = EVENT_SIZE * events.count++;
  if (at === events.data.length) {
    const full = events.data;
    events.data = new Float64Array(2 * at || EVENT_SIZE);
    events.data.set(full);
  }
  const { data } = events;
  data[at++] = kind === "ball" ? 0 : kind === "recoil" ? 1 : KINDS.indexOf(kind);
  data[at++] = ball;
  data[at++] = contact.other;
  data[at++] = clock[ball];
  data[at++] = x[ball];
  data[at++] = y[ball];
  data[at++] = contact.nx;
  data[at++] = contact.ny;
  const fall = tick.gravity > 0 ? fallSinceMidTick(world, ball) : NO_FALL;
  data[at++] = vx[ball] + fall.x;
  data[at++] = vy[ball] + fall.y;
  data[at++] = after.x + fall.x;
  data[at++] = after.y + fall.y;
  data[at] = contact.rubbed;
}

/** `kindAt` and `timeAt` let a loop filter events without building an object for each. */
export const kindAt = ({ events }: World, index: number): BallEvent["kind"] => KINDS[events.data[EVENT_SIZE * index]];
export const timeAt = ({ events }: World, index: number): number => events.data[EVENT_SIZE * index + 3];

export function eventAt({ events: { data } }: World, index: number): BallEvent {
  let at = EVENT_SIZE * index;
  return {
    kind: KINDS[data[at++]],
    ball: data[at++],
    other: data[at++],
    time: data[at++],
    x: data[at++],
    y: data[at++],
    nx: data[at++],
    ny: data[at++],
    vxBefore: data[at++],
    vyBefore: data[at++],
    vx: data[at++],
    vy: data[at++],
    rubbed: data[at],
  };
}

/** The events of the last tick in order of time, or the first `most` of them. */
export function eventsOf(world: World, most = Infinity): BallEvent[] {
  const events: BallEvent[] = [];
  for (let index = 0; index < world.events.count && index < most; index++) events.push(eventAt(world, index));
  return events;
}

/** (x, y) is the ball's centre at the bounce, and (nx, ny) the unit vector along which it was pushed. */
export interface Bounce extends Pick<BallEvent, "ball" | "other" | "time" | "x" | "y" | "nx" | "ny"> {
  kind: "ball" | "wall" | "rail";
}

/** The last tick's bounces, as the stats count them. Under exact rules `ball` is the first-added of two balls. */
export function bouncesOf(world: World): Bounce[] {
  const events = eventsOf(world);
  const byBall = (a: BallEvent, b: BallEvent): number => world.serial.value[a.ball] - world.serial.value[b.ball];
  return events.flatMap((event, i) => {
    const { kind } = event;
    if (kind !== "ball" && kind !== "wall") return [];
    const next = events[i + 1];
    const isOtherFirst = next?.kind === "recoil" && byBall(next, event) < 0;
    const { ball, other, time, x, y, nx, ny } = isOtherFirst ? next : event;
    // `|| 0` also turns -0 into 0.
    const normal = { nx: nx / length(nx, ny) || 0, ny: ny / length(nx, ny) || 0 };
    return { kind: isRail(world, other) ? "rail" : kind, ball, other, time, x, y, ...normal };
  });
}
