import type { Color } from "./color.ts";

/** One tick's events, packed as numbers: most are never read, and objects would cost more than the bounces. */
export interface EventBuffer {
  data: Float64Array;
  count: number;
  /** Changes of energy that no event shows. */
  energyLostToDrag: number;
  energyLostAtRest: number;
  /** The work done by moving walls on the balls that rest on them. */
  workAtRest: number;
  /** Negative when friction has spun balls up. For a bounce this is the spin's part only: the event has the rest. */
  energyLostToFriction: number;
  spinEnergySunk: number;
  /** The potential energy given to balls that were lifted out of an overlap. */
  energyFromLifting: number;
  crossings: Crossing[];
  effects: Effect[];
  isNewLevel: boolean;
  /** Pairs of ids: the resting contacts that had an impulse before the balls moved, but none afterwards. */
  pressed: number[];
}

/** A sound or visual effect that a system asks of the page. It never changes the world. Fields can be combined. */
export interface Effect {
  /** A name among the plugin's `sounds`. The volume and the pitch are 1 by default. */
  sound?: string;
  volume?: number;
  pitch?: number;
  /** The number of sparks, and a text that floats up. Both appear at (x, y). */
  sparks?: number;
  text?: string;
  x?: number;
  y?: number;
  color?: Color;
  /** The picture shakes by this many pixels. */
  shake?: number;
  /** Rewinds by this many ticks, and the player carries on from there. Such a run cannot set a record. */
  rewind?: number;
}

export interface Crossing {
  kind: "enter" | "leave" | "sink";
  ball: number;
  /** The zone or the pocket. */
  other: number;
  /** From 0 to 1 within the tick. */
  time: number;
}

export const createEventBuffer = (): EventBuffer => ({
  data: new Float64Array(0),
  count: 0,
  energyLostToDrag: 0,
  energyLostAtRest: 0,
  workAtRest: 0,
  energyLostToFriction: 0,
  spinEnergySunk: 0,
  energyFromLifting: 0,
  crossings: [],
  effects: [],
  isNewLevel: false,
  pressed: [],
});

/** How many numbers one event takes up in `data`. */
export const EVENT_SIZE = 13;

/** A copy is only for drawing, which shows no more events than this. */
const MOST_COPIED = 1000;

export function copyEvents(events: EventBuffer): EventBuffer {
  const count = Math.min(events.count, MOST_COPIED);
  return {
    ...events,
    count,
    data: events.data.slice(0, EVENT_SIZE * count),
    crossings: [...events.crossings],
    effects: [],
    pressed: [...events.pressed],
  };
}

export function clearEvents(events: EventBuffer): void {
  events.count = events.energyLostToDrag = events.energyLostAtRest = events.workAtRest = 0;
  events.energyLostToFriction = events.spinEnergySunk = events.energyFromLifting = 0;
  if (events.crossings.length > 0) events.crossings = [];
  if (events.effects.length > 0) events.effects = [];
  events.isNewLevel = false;
  if (events.pressed.length > 0) events.pressed = [];
}
