import fc from "fast-check";
import { expect, test } from "vitest";
import { mayReach, NEVER, timeToReach, timeToRect } from "../../src/math/impact.ts";
import { ball, wall } from "../helpers.ts";

test.each([
  ["head on", [10, 0, -2, 0, 4], 3],
  ["off centre", [10, 3, -2, 0, 5], 3],
  ["from a trillion radii away", [1e12, 0.6, -1, 0, 1], 1e12 - 0.8],
  ["overlapping and approaching", [1, 0, -1, 0, 4], 0],
  ["overlapping and parting", [1, 0, 1, 0, 4], NEVER],
  ["grazing", [10, 4, -1, 0, 4], NEVER],
  ["at rest", [10, 0, 0, 0, 4], NEVER],
])("time to reach a circle: %s", (_, args, time) => {
  expect(timeToReach(...args)).toBeCloseTo(time, 3);
});

test("time to a rectangle names the face or the corner", () => {
  const hit = {};
  expect([timeToRect(ball(0, 5, 1), wall(20, 0, 30, 10), hit), hit]).toEqual([15, { sideX: -1, sideY: 0 }]);
  expect([timeToRect(ball(0, -3, 1), wall(20, 0, 30, 10), hit), hit]).toEqual([16, { sideX: -1, sideY: -1 }]);
  expect(timeToRect(ball(0, -6, 1), wall(20, 0, 30, 10), hit)).toBe(NEVER);
});

test("the quick test never rules out a circle that is reached in time", () => {
  const number = fc
    .tuple(fc.integer({ min: -40, max: 40 }), fc.constantFrom(0.1, 1, 1, 1, 1e9))
    .map(([n, unit]) => n * unit);
  let ruledOut = 0;
  const property = fc.property(number, number, number, number, fc.integer({ min: 1, max: 30 }), (...path) => {
    const time = timeToReach(...path);
    if (time < NEVER) expect(mayReach(...path, time)).toBe(1);
    ruledOut += 1 - mayReach(...path, 1);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(ruledOut).toBeGreaterThan(1000);
});
