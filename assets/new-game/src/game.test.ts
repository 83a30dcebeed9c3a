// The rules run without a page, so a test is quick and gives the same result each time.
import { createSimulation, effectsOf, step } from "carom";
import { expect, test } from "vitest";
import { game, table } from "./game.ts";

test("a ball that is dropped pops stars, with a sound and ten points for each", () => {
  const world = createSimulation(table, { plugins: [game] });
  step(world, { pointer: { x: 215, y: 0 }, pressed: { drop: true } });
  let pops = 0;
  for (let tick = 0; tick < 600; tick++) {
    step(world);
    pops += effectsOf(world).filter(({ sound }) => sound === "pop").length;
  }
  const { score, balls } = world.components.Game;
  expect(pops).toBeGreaterThan(0);
  expect([score[world.table], balls[world.table]]).toEqual([10 * pops, 7]);
});
