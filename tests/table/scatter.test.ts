import fc from "fast-check";
import { expect, test } from "vitest";
import { TableError } from "../../src/index.ts";
import { encloses, intersects, square } from "../../src/math/rect.ts";
import { ball, box, builtIn, hash, run, wall } from "../helpers.ts";

test("one seed gives the same balls in every release", () => {
  expect(hash(run(builtIn("lab3"), 0).balls)).toBe("75a5dcb9c52e398d");
});

test("scattered balls follow the listed ones, keep to their ranges and touch nothing", () => {
  const property = fc.property(
    fc.nat(),
    fc.array(fc.tuple(fc.nat(280), fc.nat(280)), { size: "max", maxLength: 60 }),
    (seed, spots) => {
      const walls = [...box(300), ...spots.map(([x, y]) => wall(x, y, x + 20, y + 20))];
      const scatter = { count: 40, seed, radius: [2, 6], speed: [1, 3] };
      const [first, ...balls] = run({ walls, balls: [ball(150, 150, 0, 0, 30)], scatter }, 0).balls;
      const taken = [...walls, square(first.x, first.y, 30)];
      expect([first.r, balls.length]).toEqual([30, 40]);
      for (const { x, y, vx, vy, r } of balls) {
        const own = square(x, y, r);
        expect(encloses(wall(0, 0, 300, 300), own) && !taken.some((other) => intersects(own, other))).toBe(true);
        expect(Math.max(Math.abs(r - 4) / 2, Math.abs(Math.hypot(vx, vy) - 2))).toBeLessThanOrEqual(1);
        taken.push(own);
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each([
  [{ walls: box(100), scatter: { count: 250_000 } }, "do not fit"],
  [{ walls: box(100), scatter: { count: 100, radius: [5, 5] } }, "found room for"],
  [{ walls: [wall(0, 0, 100, 100)], scatter: { count: 1 } }, "found room for 0"],
  [{ scatter: { count: 1 } }, "scatter needs walls"],
])("balls that cannot fit give a clear error (%#)", (table, message) => {
  expect(() => run(table, 0)).toThrow(TableError);
  expect(() => run(table, 0)).toThrow(message);
});
