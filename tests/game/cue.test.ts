import { expect, test } from "vitest";
import { cueBallOf, endShot, guideLine, isAtRest, objectBalls, shoot } from "../../src/game/cue.ts";
import { travel } from "../../src/game/edit.ts";
import { createGame } from "../../src/game/game.ts";
import { snapshot, step } from "../../src/index.ts";
import { overlapWarning } from "../../src/table/overlaps.ts";
import { builtIn } from "../helpers.ts";

function playShot(game) {
  shoot(game);
  for (let tick = 0; tick < 2000 && !isAtRest(game.world); tick++) step(game.world);
  expect(isAtRest(game.world)).toBe(true);
  endShot(game);
  return snapshot(game.world);
}

test("the break scatters a rack of 15, comes to rest, and can be undone", () => {
  const game = createGame(builtIn("billiards"));
  const rack = snapshot(game.world);
  expect([objectBalls(game.world), rack.pockets.length, game.running]).toEqual([15, 6, false]);
  expect(guideLine(game.world, game.aim).filter((path) => path.length > 0)).toHaveLength(2);
  const after = playShot(game);
  expect(after.cue.shots).toBe(1);
  expect(after.stats.ballBounces).toBeGreaterThan(15);
  travel(game, "undo");
  expect(snapshot(game.world)).toEqual(rack);
});

test("no shot is taken while the balls roll", () => {
  const game = createGame(builtIn("billiards"));
  shoot(game);
  expect(() => shoot(game)).toThrow("Wait for the balls to stop");
});

test("a sunk cue ball comes back to its spot", () => {
  const table = builtIn("billiards");
  const game = createGame(table);
  const [{ x, y }, [pocket]] = [cueBallOf(table), table.pockets];
  game.aim = { angle: Math.atan2(pocket.y - y, pocket.x - x), power: 1 };
  const after = playShot(game);
  expect([after.stats.sunk, objectBalls(game.world), overlapWarning(after)]).toEqual([1, 15, undefined]);
  expect(cueBallOf(after)).toMatchObject({ x: table.cue.x, y: table.cue.y, vx: 0, vy: 0 });
});
