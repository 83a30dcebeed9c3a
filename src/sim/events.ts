import type { Kind, World } from "./world.ts";

/** One ball meeting a wall, a pocket or another ball. When two balls bounce, each gets an event. */
export interface BallEvent {
  /** What the ball met. "refusal" is a pocket that did not take it. */
  kind: Kind | "refusal";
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
  vxBefore: number;
  vyBefore: number;
  vx: number;
  vy: number;
}

/** This tick's events, packed as numbers: most are never read, and objects would cost more than the bounces. */
export interface Events {
  data: Float64Array;
  count: number;
  energyLostToDrag: number;
}

const KINDS = ["ball", "wall", "pocket", "refusal"] as const;
const FIELDS = 12;

/** Bounds memory in a jam. Later bounces of the tick still happen and still count in the stats. */
const MAX_EVENTS = 1 << 18;

export const createEvents = (): Events => ({ data: new Float64Array(FIELDS), count: 0, energyLostToDrag: 0 });

export const isBounce = (event: BallEvent): boolean => event.kind === "ball" || event.kind === "wall";

/** The events of the last tick, or the first `most` of them. Those of one ball come in order of time. */
export function eventsOf({ events: { data, count } }: World, most = count): BallEvent[] {
  const events: BallEvent[] = [];
  for (let at = 0; at < Math.min(count, most) * FIELDS; ) {
    events.push({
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
    });
  }
  return events;
}

/** Call it between setting the ball's new motion and its new Velocity: they are the event's after and before. */
export function recordEvent(world: World, kind: BallEvent["kind"], ball: number, other: number, nx = 0, ny = 0): void {
  const { events, tick } = world;
  const { Position, Velocity } = world.components;
  if (events.count === MAX_EVENTS) return;
  let at = FIELDS * events.count++;
  if (at === events.data.length) {
    const full = events.data;
    events.data = new Float64Array(2 * at);
    events.data.set(full);
  }
  const { data } = events;
  data[at++] = kind === "ball" ? 0 : KINDS.indexOf(kind);
  data[at++] = ball;
  data[at++] = other;
  data[at++] = tick.clock[ball];
  data[at++] = Position.x[ball];
  data[at++] = Position.y[ball];
  data[at++] = nx;
  data[at++] = ny;
  data[at++] = Velocity.x[ball];
  data[at++] = Velocity.y[ball];
  data[at++] = tick.motionX[ball];
  data[at] = tick.motionY[ball];
}
