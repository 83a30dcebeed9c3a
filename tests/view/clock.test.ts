import { describe, expect, test } from "vitest";
import { addTime, takeTick } from "../../src/view/clock.ts";

describe("the clock", () => {
  function ticksIn(frames, speed = 1) {
    const clock = { owed: 0, speed };
    let ticks = 0;
    for (const ms of frames) for (addTime(clock, ms, 30); takeTick(clock); ) ticks++;
    return ticks;
  }

  test.each([30, 60, 144, 240])("keeps one pace at %d Hz", (hertz) => {
    const tenSeconds = Array(10 * hertz).fill(1000 / hertz);
    expect([1 / 8, 1, 8].map((speed) => ticksIn(tenSeconds, speed))).toEqual([41, 333, 2666]);
  });

  test("does not make up for a hidden tab", () => {
    expect(ticksIn([60_000])).toBe(3);
  });
});
