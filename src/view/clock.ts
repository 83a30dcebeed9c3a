/** The fixed-step clock: real time goes in, and whole ticks come out. The remainder is for drawing between ticks. */
export interface Clock {
  /** The ticks that are due. The fractional part is how far the drawing has come through the last tick. */
  owed: number;
  speed: number;
}

export const SPEEDS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8];

/** A longer frame means a hidden tab or a stall, and the lost time is not made up for. */
export const LONGEST_FRAME_MS = 100;

export function addTime(clock: Clock, elapsedMs: number, tickMs: number): void {
  clock.owed += (Math.min(elapsedMs, LONGEST_FRAME_MS) * clock.speed) / tickMs;
}

export function takeTick(clock: Clock): boolean {
  if (clock.owed < 1) return false;
  clock.owed--;
  return true;
}
