import { query } from "bitecs";
import { expect, test } from "vitest";
import { breakout, table } from "../../docs/examples/breakout/breakout.ts";
import { createSimulation, parseTable, snapshot, step } from "../../src/index.ts";

const create = (from = table) => createSimulation(from, { plugins: [breakout] });
const paddleOf = ({ walls }) => walls.find(({ components }) => components?.Paddle);
const bricksOf = ({ walls }) => walls.filter(({ components }) => components?.Brick);

/** Keeps the paddle under the ball, a little to one side or the other. */
function playWell(world, until) {
  const { Brick, Position, Radius } = world.components;
  while (query(world, [Brick]).length > 0 && world.stats.ticks < until) {
    const x = Position.x[query(world, [Radius])[0]] ?? 240;
    step(world, { serve: true, pointer: { x: x + ((world.stats.wallBounces * 7) % 50) - 25 } });
  }
  return snapshot(world);
}

test("held keys move the paddle as far as the wall, and the pointer places it", () => {
  const world = create();
  const after = (ticks, input) => {
    for (let tick = 0; tick < ticks; tick++) step(world, input);
    return paddleOf(snapshot(world)).left;
  };
  expect([
    after(5, { right: true }),
    after(5, {}),
    after(99, { left: true }),
    after(1, { pointer: { x: 300 } }),
  ]).toEqual([245, 245, 0, 260]);
});

test("a good player clears every brick, each after all its hits, and wins", () => {
  const world = create();
  const end = playWell(world, 30_000);
  expect([bricksOf(end), end.balls, end.components.Game]).toEqual([
    [],
    [],
    { score: 10 * 8 * (3 + 2 + 1 + 1 + 1), lives: 3 },
  ]);
});

test("a player who stays in a corner loses three lives, and gets no more balls", () => {
  const world = create();
  for (let tick = 0; tick < 5000; tick++) step(world, { serve: true, left: true });
  const end = snapshot(world);
  expect([end.components.Game.lives, end.balls, bricksOf(end).length > 0]).toEqual([0, [], true]);
});

test("a game that is saved and loaded goes on the same", () => {
  const saved = JSON.stringify(playWell(create(), 700));
  expect(playWell(create(parseTable(saved)), 1500)).toEqual(playWell(create(), 1500));
});
