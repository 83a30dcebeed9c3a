import { expect, test } from "vitest";
import { merge, table } from "../../docs/examples/merge/merge.ts";
import { createSimulation, effectsOf, snapshot, step } from "../../src/index.ts";
import { advance } from "../helpers.ts";

const create = (balls = []) => createSimulation({ ...table, balls }, { plugins: [merge] });
const fruit = (kind, x, y, r) => ({ x, y, r, components: { Fruit: { kind } } });
const kindsOf = (world) => snapshot(world).balls.map(({ components }) => components.Fruit.kind);

test("two of a kind that touch become the next, with a sound; of three, one is left", () => {
  const world = create([0, 1, 2].map((i) => fruit(1, 100 + 36 * i, 542, 18)));
  step(world);
  expect([kindsOf(world), effectsOf(world)[0].sound, snapshot(world).components.Jar.score]).toEqual([
    [1, 2],
    "merge",
    3,
  ]);
});

test("different kinds stay apart, and two watermelons vanish", () => {
  expect(kindsOf(advance(create([fruit(0, 100, 547, 13), fruit(1, 100, 400, 18)]), 200))).toEqual([0, 1]);
  expect(kindsOf(advance(create([fruit(9, 180, 465, 95), fruit(9, 180, 250, 95)]), 60))).toEqual([]);
});

test("careless drops fill the jar, no fruit leaves it, and a save on the way ends the same", () => {
  const playOn = (world, until) => {
    while (!merge.card(world) && world.stats.ticks < until)
      step(world, { drop: true, x: (world.stats.ticks * 7) % 360 });
    return world;
  };
  const world = playOn(create(), 2000);
  const copy = createSimulation(snapshot(world), { plugins: [merge] });
  expect(snapshot(playOn(copy, 2200))).toEqual(snapshot(playOn(world, 2200)));
  const { balls, components } = snapshot(playOn(world, 30_000));
  expect([merge.card(world).result, components.Jar.score > 300]).toEqual(["lost", true]);
  expect(balls.filter(({ x, y }) => x < 0 || x > 360 || y > 560)).toEqual([]);
});
