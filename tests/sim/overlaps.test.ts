import { expect, test } from "vitest";
import { addBall, createSimulation, queryInOrder, snapshot } from "../../src/index.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { advance, ball, box, deepestInObstacle, expectBalls, fastest, run, someOf, wall } from "../helpers.ts";

const gravity = { y: 0.2 };

/** Runs 30 ticks. Returns the table then, and the highest speed on the way. */
function eased(world) {
  let top = 0;
  for (let tick = 0; tick < 30; tick++) top = Math.max(top, fastest(snapshot(advance(world, 1))));
  const after = snapshot(world);
  expect(Math.max(deepestOverlap(after.balls), deepestInObstacle(after))).toBeLessThan(1e-4);
  return { after, top };
}

test.each([0, 0.5, 1].flatMap((restitution) => [11, 21, 30, 90].map((r) => [restitution, r])))(
  "at restitution %f, a ball that grows from 10 to %i is lifted out of the floor",
  (restitution, r) => {
    const world = advance(
      createSimulation({ gravity, restitution, walls: box(300), balls: [ball(150, 290, 0, 0, 10)] }),
      20,
    );
    world.components.Radius.value[queryInOrder(world, [world.components.Radius])[0]] = r;
    const { after, top } = eased(world);
    expectBalls(after, [{ x: 150, y: 300 - r }], 0.03 * r);
    expect(top).toBeLessThan(0.5);
  },
);

test.each([
  ["a wall's top", { walls: [wall(0, 0, 900, 900)] }, ball(450, 300, 0, 0, 2), { x: 450, y: -2 }],
  ["the seam of a floor", { walls: [wall(0, 0, 100, 99), wall(100, 0, 200, 99)] }, ball(99, 20), { x: 99, y: -5 }],
  ["a rail's top", { rails: [{ x: 0, y: 0, x2: 200, y2: 0, r: 20 }] }, ball(99, -1), { x: 99, y: -25 }],
])("a ball that is put into %s leaves by it", (_, table, added, expected) => {
  const { after, top } = eased(createSimulation({ gravity, restitution: 0.3, ...table, balls: [added] }));
  expectBalls(after, [expected], 0.3);
  expect(top).toBeLessThan(1);
});

test("one that is nearer to a side leaves by that", () => {
  const { after } = eased(createSimulation({ gravity, walls: [wall(0, -900, 100, 900)], balls: [ball(90, 0)] }));
  expectBalls(after, [{ x: 105 }], 0.1);
});

test.each(someOf([1, 2, 3, 4, 5, 6], 3).flatMap((seed) => [0, 0.4].map((friction) => [seed, friction])))(
  "pile %i, with friction %f, makes room for a large ball in its midst, and one on the very spot of another",
  (seed, friction) => {
    const table = {
      gravity,
      friction,
      restitution: 0.3,
      walls: box(200, 400),
      scatter: { count: 100, seed, radius: [6, 10] },
    };
    const world = advance(createSimulation(table), 500);
    const { x, y } = snapshot(world).balls[0];
    addBall(world, seed % 2 ? { x: 30 * seed, y: 370, r: 28 } : { x, y, r: 9 });
    const { after, top } = eased(world);
    // No faster than a fall from the height of the new ball.
    expect([top < Math.sqrt(2 * 0.2 * 56), escaped(after.balls, table.walls)]).toEqual([true, 0]);
  },
);

test("a level row from wall to wall opens for one more", () => {
  const balls = [10, 30, 50, 70, 90, 45].map((x) => ball(x, 90, 0, 0, 10));
  eased(createSimulation({ gravity, restitution: 0.3, walls: box(100), balls }));
});

test("a ball with no room to go to does not shake", () => {
  const table = { gravity, restitution: 0.3, walls: box(30, 100), balls: [ball(14, 80, 0, 0, 20)] };
  expect(run(table, 201).balls).toEqual(run(table, 200).balls);
});
