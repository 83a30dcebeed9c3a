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

/** The first `count` of the pool are this tick's. The objects are reused, so copy one to keep it. */
export interface Events {
  pool: BallEvent[];
  count: number;
  energyLostToDrag: number;
}

/** Bounds memory in a jam. Later bounces of the tick still happen and still count in the stats. */
const MAX_EVENTS = 200_000;

export const createEvents = (): Events => ({ pool: [], count: 0, energyLostToDrag: 0 });

export const eventsOf = ({ events }: World): BallEvent[] => events.pool.slice(0, events.count);

export const isBounce = (event: BallEvent): boolean => event.kind === "ball" || event.kind === "wall";

/** Call it before writing the new velocity (vx, vy): the event reads the old one from the ball. */
export function recordEvent(
  { events, components: { Position, Velocity }, tick }: World,
  kind: BallEvent["kind"],
  ball: number,
  other: number,
  nx = 0,
  ny = 0,
  vx = 0,
  vy = 0,
): void {
  if (events.count === MAX_EVENTS) return;
  if (events.count === events.pool.length) {
    events.pool.push({ kind, ball, other, time: 0, x: 0, y: 0, nx, ny, vxBefore: 0, vyBefore: 0, vx, vy });
  }
  const event = events.pool[events.count++];
  event.kind = kind;
  event.ball = ball;
  event.other = other;
  event.time = tick.clock[ball];
  event.x = Position.x[ball];
  event.y = Position.y[ball];
  event.nx = nx;
  event.ny = ny;
  event.vxBefore = Velocity.x[ball];
  event.vyBefore = Velocity.y[ball];
  event.vx = vx;
  event.vy = vy;
}
