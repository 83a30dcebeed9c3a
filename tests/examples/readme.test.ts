import { expect, test } from "vitest";
import { addBall, bouncesOf, createSimulation, step } from "../../src/index.ts";
import { codeBlocks } from "../helpers.ts";

test("the README's game scores when its key is held", () => {
  const code = codeBlocks("README.md", "js")[0].replace(/^import .*/gm, "");
  let world;
  let game;
  const mount = (_, table, options) => {
    [world, [game]] = [createSimulation(table, options), options.plugins];
  };
  new Function("addBall", "bouncesOf", "mount", "document", code)(addBall, bouncesOf, mount, {});
  for (let tick = 0; tick < 100; tick++) step(world, { [Object.keys(game.keys)[0]]: true });
  expect(game.status(world)).toMatch(/ [1-9]\d* hits/);
});
