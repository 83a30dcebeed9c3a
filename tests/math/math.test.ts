import fc from "fast-check";
import { expect, test } from "vitest";
import { pop, push } from "../../src/math/heap.ts";
import { NEVER, timeToReach, timeToRect } from "../../src/math/impact.ts";
import { ball, wall } from "../helpers.ts";

test("the heap gives its items back by time, then by the tie rule", () => {
  const property = fc.property(fc.array(fc.nat(9), { maxLength: 60, size: "max" }), (times) => {
    const items = times.map((time, index) => ({ time, index }));
    const heap = { times: [], items: [], winsTie: (a, b) => a.index < b.index };
    for (const item of items.toReversed()) push(heap, item.time, item);
    expect(items.map(() => pop(heap))).toEqual(items.toSorted((a, b) => a.time - b.time));
    expect(pop(heap)).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});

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
