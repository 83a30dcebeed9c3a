/** One tick's events, packed as numbers: most are never read, and objects would cost more than the bounces. */
export interface EventBuffer {
  data: Float64Array;
  count: number;
  /** Changes of energy that no event shows. */
  energyLostToDrag: number;
  energyLostAtRest: number;
  /** Done by moving walls on the balls that rest on them. */
  workAtRest: number;
}

export const createEventBuffer = (): EventBuffer => ({
  data: new Float64Array(0),
  count: 0,
  energyLostToDrag: 0,
  energyLostAtRest: 0,
  workAtRest: 0,
});

/** The numbers that one event takes. */
export const EVENT_SIZE = 12;

/** More than this are not drawn. */
const MOST_COPIED = 1000;

export function copyEvents(events: EventBuffer): EventBuffer {
  const count = Math.min(events.count, MOST_COPIED);
  return { ...events, count, data: events.data.slice(0, EVENT_SIZE * count) };
}

export function clearEvents(events: EventBuffer): void {
  events.count = events.energyLostToDrag = events.energyLostAtRest = events.workAtRest = 0;
}
