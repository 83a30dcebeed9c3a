import { expect, test } from "vitest";
import { golf, table } from "../../docs/examples/golf/golf.ts";
import { HOLES } from "../../docs/examples/golf/holes.ts";
import { createSimulation, fork, queryInOrder, snapshot, step } from "../../src/index.ts";
import { IS_SOAK } from "../helpers.ts";

const ballOf = (world) => queryInOrder(world, [world.components.Radius])[0] ?? -1;
const isMoving = (world, { x, y } = world.components.Velocity) =>
  ballOf(world) >= 0 && Math.hypot(x[ballOf(world)], y[ballOf(world)]) > 0;

function putt(world, angle, pull) {
  const pointer = { x: 0, y: 0, start: { x: pull * Math.cos(angle), y: pull * Math.sin(angle) } };
  step(world, { pointer, released: { pointer: true } });
  for (let tick = 0; tick < 1500 && isMoving(world); tick++) step(world);
  expect(isMoving(world)).toBe(false);
  return world;
}

/** Steps over the tiles from the ball to the cup. */
function wayLeft(world, hole) {
  if (ballOf(world) < 0) return -1;
  const rows = HOLES[hole].map.trim().split("\n");
  const [x, y] = ["x", "y"].map((axis) => Math.floor(world.components.Position[axis][ballOf(world)] / 40));
  const steps = new Map([[`${x} ${y}`, 0]]);
  for (const [tile, count] of steps) {
    const [column, row] = tile.split(" ").map(Number);
    if (rows[row][column] === "O") return count;
    for (const next of [
      [column + 1, row],
      [column - 1, row],
      [column, row + 1],
      [column, row - 1],
    ]) {
      if (!"#~".includes(rows[next[1]][next[0]]) && !steps.has(next.join(" "))) steps.set(next.join(" "), count + 1);
    }
  }
  return Infinity;
}

const PLAYED = HOLES.slice(0, IS_SOAK ? 6 : 2);

test(`a player who tries a few strokes first plays ${PLAYED.length} holes in one run, none over par by more than one`, () => {
  let world = createSimulation(table, { plugins: [golf] });
  for (const [hole, { par }] of PLAYED.entries()) {
    while (!golf.card(world)) {
      const { balls, pockets } = snapshot(world);
      const straight = Math.atan2(pockets[0].y - balls[0].y, pockets[0].x - balls[0].x);
      const tries = Array.from({ length: 32 }, (_, i) =>
        putt(fork(world), straight + (Math.PI / 8) * i, [45, 80, 125][i % 3]),
      );
      const cost = (each) => wayLeft(each, hole) + 9 * each.components.Round.strokes[each.table];
      world = tries.reduce((best, each) => (cost(each) < cost(best) ? each : best));
    }
    expect(snapshot(world).components.ScoreCard[`hole${hole}`]).toBeLessThanOrEqual(par + 1);
    step(world, { pressed: { hit: true } });
  }
  expect([golf.card(world)?.result, golf.score.counts(world)]).toEqual(IS_SOAK ? ["won", true] : [undefined, false]);
});

test("sand shortens a stroke, a slope bends it, and water costs one and gives the ball back", () => {
  const over = (components) => {
    const zones = [0, 1, 2].map((i) => ({ left: 40 * i, top: 0, right: 40 * i + 40, bottom: 40, components }));
    const world = createSimulation(
      { components: table.components, zones, balls: [{ x: -20, y: 10, r: 7 }] },
      { plugins: [golf] },
    );
    const { balls, components: after } = snapshot(putt(world, 0, 70));
    return { ...balls[0], strokes: after.Round.strokes };
  };
  expect(over({ Sand: {} }).x).toBeLessThan(over({}).x / 3);
  expect(over({ Slope: { y: 1 } }).y).toBeGreaterThan(30);
  expect(over({ Water: {} })).toMatchObject({ x: -20, y: 10, strokes: 2 });
});
