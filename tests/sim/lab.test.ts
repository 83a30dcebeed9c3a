import { expect, test } from "vitest";
import { createSimulation, step } from "../../src/index.ts";
import { intersects } from "../../src/math/rect.ts";
import { ballBox } from "../../src/sim/bodies.ts";
import { ballsOf } from "../../src/sim/queries.ts";
import { ball, builtIn, expectBalls, run, wall } from "../helpers.ts";

const lab = (walls, balls, ticks = 1, more = {}) => run({ rules: "lab", walls, balls, ...more }, ticks);
const block = wall(100, 100, 200, 200);

test.each([
  ["the left face", ball(93, 150, 3, 1), ball(90, 151, -3, 1)],
  ["the right face", ball(207, 150, -3, 1), ball(210, 151, 3, 1)],
  ["the top face", ball(150, 93, 1, 3), ball(151, 90, 1, -3)],
  ["the bottom face", ball(150, 207, 1, -3), ball(151, 210, 1, 3)],
  ["a face that its next box would merely touch", ball(93, 150, 2), ball(91, 150, -2)],
  ["the face that it would reach last, near a corner", ball(93, 94, 3, 3), ball(90, 97, -3, 3)],
  ["both faces, on an exact tie", ball(93, 93, 3, 3), ball(90, 90, -3, -3)],
  ["the face of least overlap, when it is going deeper", ball(98, 150, 1, 2), ball(97, 152, -1, 2)],
  ["nothing, when it is on its way out", ball(98, 150, -1, 2), ball(97, 152, -1, 2)],
])("a ball reflects off %s", (_, before, after) => {
  expectBalls(lab([block], [before]), [after], 0);
});

test.each([
  ["a red wall multiplies the whole velocity", 1.5, 1000, [-4.5, 6]],
  ["a blue wall does too", 0.8, 1000, [-2.4, 3.2]],
  ["no wall raises the speed above maxSpeed", 1.5, 6, [-3.6, 4.8]],
  ["a ball that is already faster keeps its speed", 1.5, 2, [-3, 4]],
  ["a blue wall slows a ball that is above maxSpeed", 0.8, 2, [-2.4, 3.2]],
])("%s", (_, factor, maxSpeed, [vx, vy]) => {
  for (const rules of ["lab", "exact"]) {
    expectBalls(run({ rules, maxSpeed, walls: [{ ...block, factor }], balls: [ball(93, 150, 3, 4)] }, 1), [{ vx, vy }]);
  }
});

test("two flush walls act as one, in either order, wherever and however a ball meets the seam", () => {
  const halves = [wall(0, 100, 100, 110, 1.5), wall(100, 100, 200, 110, 1.5)];
  for (let x = 80; x <= 120; x++) {
    for (const [y, vx, vy] of [
      [90, 2, 2],
      [90, -2, 2],
      [90, 0, 3],
      [94, 2, 4],
      [95, 2, 0],
      [95, -1, 0],
      [120, 1, -1],
    ]) {
      const { balls, stats } = lab([wall(0, 100, 200, 110, 1.5)], [ball(x, y, vx, vy)], 12);
      for (const walls of [halves, halves.toReversed()]) {
        expect(lab(walls, [ball(x, y, vx, vy)], 12)).toMatchObject({ balls, stats });
      }
    }
  }
});

test("another ball is a wall with factor 1, whatever the masses", () => {
  const after = lab([], [ball(0, 0, 3, 0, 5, { mass: 1e6 }), ball(12, 9)]);
  expectBalls(after, [ball(-3, 0, -3), ball(12, 9)], 0);
  expect(after.stats.ballBounces).toBe(1);
});

test("velocities keep their fractions", () => {
  expectBalls(lab([], [ball(0, 0, 0.3)], 10), [{ x: 3 }]);
});

test("the bug is kept: a long enough step clears a wall", () => {
  const thin = [wall(100, 0, 110, 200)];
  expectBalls(lab(thin, [ball(94, 100, 21)]), [{ x: 73 }]);
  expectBalls(lab(thin, [ball(94, 100, 21.5)]), [{ x: 115.5 }]);
});

test("no ball leaves lab3 or paints over a wall in 100,000 ticks", () => {
  const table = builtIn("lab3");
  const world = createSimulation(table);
  const inside = wall(60, 60, 350, 350);
  const isClear = (box) => intersects(box, inside) && !table.walls.some((each) => intersects(box, each));
  while (world.stats.ticks < 100_000 && ballsOf(world).every((each) => isClear(ballBox(world, each)))) step(world);
  expect([world.stats.ticks, ballsOf(world).length]).toEqual([100_000, 12]);
  expect(world.stats.wallBounces).toBeGreaterThan(10_000);
});
