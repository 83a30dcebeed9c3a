/** One tick's events, packed as numbers: most are never read, and objects would cost more than the bounces. */
export interface EventBuffer {
  data: Float64Array;
  count: number;
  energyLostToDrag: number;
}

export const createEventBuffer = (): EventBuffer => ({ data: new Float64Array(0), count: 0, energyLostToDrag: 0 });
