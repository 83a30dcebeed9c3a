import { expect, test } from "vitest";
import { game, table } from "../../assets/new-game/src/game.ts";
import * as recipes from "../../docs/examples/recipes.ts";
import { createSimulation, effectsOf, snapshot, step } from "../../src/index.ts";
import { advance, codeBlocks, text, wall } from "../helpers.ts";

const withRecipe = (recipe, from) => createSimulation(from, { plugins: [recipe] });
const BALL = { x: 0, y: 0, vx: 5, r: 5 };

test("every block of the guide's code stands in the new project or among the recipes, and no recipe is left out", () => {
  const sources = ["assets/new-game/src/game.ts", "assets/new-game/src/main.ts", "docs/examples/recipes.ts"]
    .map(text)
    .join("");
  const blocks = codeBlocks("docs/guide.md", "ts");
  expect(blocks.filter((block) => !sources.includes(block))).toEqual([]);
  expect(Object.keys(recipes).filter((name) => !blocks.join("").includes(`const ${name}:`))).toEqual([]);
});

test("the new project's game ends when its balls are used up", () => {
  const world = createSimulation(table, { plugins: [game] });
  while (!game.card(world) && world.stats.ticks < 5000)
    step(world, { pressed: { drop: world.stats.ticks % 60 === 0 }, left: true });
  expect([game.card(world).result, game.score.of(world) > 0]).toEqual(["lost", true]);
});

test("a hit asks for a sound, in its own tick only", () => {
  const world = withRecipe(recipes.noisy, { walls: [wall(12, -9, 20, 9)], balls: [BALL] });
  expect([1, 2, 3].map(() => effectsOf(advance(world, 1)).map(({ sound }) => sound))).toEqual([[], ["hit"], []]);
});

test("a bat follows a key or a finger, and hands its speed on", () => {
  const world = withRecipe(recipes.batting, {
    rails: [{ x: 50, y: 100, r: 20, components: { Bat: {} } }],
    balls: [{ x: 50, y: 140, r: 10 }],
  });
  for (let tick = 0; tick < 3; tick++) step(world, { down: true });
  expect(snapshot(world)).toMatchObject({ rails: [{ y: 118 }], balls: [{ vy: 12 }] });
  step(world, {
    touches: [
      { x: 300, y: 0, id: 1 },
      { x: 50, y: 110, id: 2 },
    ],
  });
  expect(snapshot(world).rails[0].y).toBe(110);
});

test("three goals end the match", () => {
  const zones = [{ left: 300, top: 0, right: 310, bottom: 400, components: { Goal: {} } }];
  const world = advance(withRecipe(recipes.scoring, { components: { Match: {} }, zones, balls: [BALL] }), 120);
  expect([recipes.scoring.score.of(world), recipes.scoring.card(world).result]).toEqual([3, "won"]);
});

test("each level waits behind its card", () => {
  const world = withRecipe(recipes.levels, { components: { Stage: {} } });
  const titles = [0, 1, 2].map(() => {
    const { title } = recipes.levels.card(advance(world, 120));
    step(world, { pressed: { go: true } });
    return title;
  });
  expect(titles).toEqual(["Level 1", "Level 2", "All done"]);
});

test("the picture and the camera go to the ball, and looking ahead leaves the world as it is", () => {
  const world = withRecipe(recipes.foreseeing, { balls: [BALL] });
  const { follow } = recipes.following.camera(world);
  expect([follow, world.table].map((entity) => recipes.pictured.lookOf(world, entity))).toEqual(["fruit", undefined]);
  const xs = [];
  recipes.foreseeing.draw({ disc: (x) => xs.push(x) }, world);
  expect([xs.at(-1), snapshot(world).balls[0].x]).toEqual([100, 0]);
});
