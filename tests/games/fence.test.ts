import { describe, expect, test } from "vitest";
import { ALL_GAMES } from "../../src/allGames.ts";
import { timelineFor, timelineOf } from "../../src/app/document.ts";
import { gameProgress } from "../../src/app/play/progress.ts";
import { generatedTable } from "../../src/builtIn.ts";
import { cellAt } from "../../src/games/fence/field.ts";
import { layoutOf } from "../../src/games/fence/levels.ts";
import { createSimulation, parseTable, snapshot, step } from "../../src/index.ts";
import { formatTable } from "../../src/table/format.ts";
import { decodeLink, encodeLink } from "../../src/table/link.ts";
import { overlapWarning } from "../../src/table/warnings.ts";
import { advance, ball, deepestInObstacle, fastest } from "../helpers.ts";
import { goTo, open, playTicks, present } from "../timeline/driver.ts";
import { careful, careless, playFence } from "./fencePlayers.ts";

const fenceTable = (seed) => generatedTable("fence", ALL_GAMES, seed);
const withBalls = (balls, more) => createSimulation({ ...fenceTable(1), balls, fence: { ...more } });
function build(world, x, y, upright, ticks = 70, kind = 0) {
  step(world, { at: cellAt({ x, y }), upright, kind, start: true });
  return snapshot(advance(world, ticks));
}
const FAR_RIGHT = ball(450, 100, 0, 1, 7);

test("a game begins on level 1, with three lives and nothing claimed", () => {
  expect(snapshot(createSimulation(fenceTable(5)))).toMatchObject({
    fence: { level: 1, lives: 3, claimed: 0 },
    stats: { outcome: "playing" },
    balls: { length: 2 },
  });
});

test("a fence grows both ways, and claims the side that has no ball", () => {
  const after = build(withBalls([FAR_RIGHT]), 126, 100, true);
  expect(after.fence).toMatchObject({ claimed: 11 / 40, score: 11 * 32, lives: 3 });
});

test("with balls on both sides it claims only itself", () => {
  expect(build(withBalls([FAR_RIGHT, ball(30, 100, 0, 1, 7)]), 126, 100, true).fence.claimed).toBe(1 / 40);
});

test("a ball breaks the half that it touches, for a life, and the other half stands", () => {
  const broken = build(withBalls([ball(186, 100, -2, 0, 7)]), 126, 30, true);
  expect([broken.fence.lives, broken.walls.slice(4)]).toMatchObject([2, [{ top: 0, bottom: 24 }]]);
});

test("a fence that is started on a ball costs one life, and the last life ends the game", () => {
  expect(build(withBalls([ball(126, 96, 0, 1, 7)]), 126, 100, true, 5).fence.lives).toBe(2);
  const over = build(withBalls([ball(126, 96, 0, 1, 7)], { lives: 1 }), 126, 100, true, 5);
  expect([over.fence.lives, over.stats.outcome]).toEqual([0, "lost"]);
});

test("running out of time costs a life", () => {
  expect(snapshot(advance(withBalls([FAR_RIGHT], { time: 10 }), 10)).fence.lives).toBe(2);
});

test("75% clears the level, and the next has one ball and one life more", () => {
  const world = withBalls([FAR_RIGHT]);
  expect(build(world, 342, 100, true).fence).toMatchObject({ claimed: 29 / 40, interval: 0 });
  expect(build(world, 354, 100, true).fence).toMatchObject({ claimed: 0.75, level: 1 });
  expect(snapshot(advance(world, 110))).toMatchObject({
    fence: { level: 2, lives: 4, claimed: 0 },
    balls: { length: 3 },
    walls: { length: 4 },
  });
});

test("red doubles the points and speeds balls up; blue calms them, and there are two", () => {
  const red = build(withBalls([ball(400, 100, -2, 0, 7)]), 126, 100, true, 200, 1);
  expect([red.fence.score, fastest(red)]).toEqual([2 * 11 * 32, 2.3]);
  const world = withBalls([ball(400, 100, -2, 0, 7)]);
  expect(fastest(build(world, 126, 100, true, 200, 2))).toBe(1.6);
  build(world, 138, 100, true, 70, 2);
  expect(build(world, 150, 100, true, 0, 2).fence).toMatchObject({ blues: 0, kind: 0 });
});

test("a tap on an arrow moves the cursor one cell, and a held one glides", () => {
  const world = withBalls([FAR_RIGHT]);
  const xs = Array.from({ length: 9 }, () => step(world, { left: true }) ?? snapshot(world).fence.x);
  expect(xs).toEqual([234, 234, 234, 234, 234, 234, 229, 224, 219]);
});

test("every level starts clear, and later ones have obstacles and mixed sizes", () => {
  for (const level of [1, 2, 3, 4, 9, 30, 500]) expect(overlapWarning(layoutOf(7, level))).toBeUndefined();
  const { walls, balls } = layoutOf(7, 5);
  expect([walls.length, new Set(balls.map(({ r }) => r)).size]).toEqual([2, 3]);
});

describe("the difficulty", () => {
  const levels = (player, seeds, last) =>
    seeds.map((seed) => playFence(createSimulation(fenceTable(seed)), player, last));

  test("a careless player is out by level 3", () => {
    expect(Math.max(...levels(careless, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 6))).toBeLessThanOrEqual(3);
  });

  test("a careful one passes level 6", () => {
    expect(levels(careful, [1, 2, 3, 4], 6)).toEqual([7, 7, 7, 7]);
  });
});

describe("a run", () => {
  function played(player, lastLevel) {
    const timeline = open(fenceTable(3));
    playFence(timeline.main.world, player, lastLevel, (input) => playTicks(timeline, 1, input));
    return timeline;
  }

  test("is saved and carried on in mid-fence, to the same bytes", () => {
    const world = withBalls(fenceTable(2).balls);
    const copy = parseTable(formatTable(build(world, 126, 100, true, 9)));
    expect(snapshot(advance(createSimulation(copy), 300))).toEqual(snapshot(advance(world, 300)));
    expect(deepestInObstacle(snapshot(world))).toBeLessThan(1e-6);
  });

  test("comes back after a reload, and its link replays it from the start", async () => {
    const timeline = played(careful, 1);
    const then = present(timeline);
    const progress = JSON.parse(JSON.stringify(gameProgress.save(timeline)));
    const resumed = timelineOf(gameProgress.resume(fenceTable(9), progress, false));
    expect(present(resumed)).toEqual(then);
    expect(present(playTicks(resumed, 50, { left: true }))).toEqual(present(playTicks(timeline, 50, { left: true })));
    expect(gameProgress.resume(fenceTable(9), progress, true)).toBeUndefined();

    const friend = timelineFor(parseTable(await decodeLink(await encodeLink(gameProgress.save(resumed).run))));
    expect(present(playTicks(friend, then.stats.ticks + 50))).toEqual(present(timeline));
  });

  test("that has been rewound stays marked as practice after a reload", () => {
    const timeline = played(careful, 1);
    expect(gameProgress.save(timeline).wasRewound).toBe(false);
    expect(gameProgress.save(goTo(timeline, 10))).toEqual({ wasRewound: true });
    const progress = gameProgress.save(goTo(timeline, timeline.run.end));
    const reloaded = timelineOf(gameProgress.resume(fenceTable(1), progress, false));
    expect(gameProgress.save(reloaded).wasRewound).toBe(true);
  });
});

test("one fence costs one life at most, wherever a ball meets it", () => {
  const lost = new Set();
  for (let x = 60; x < 190; x += 3) {
    for (const vy of [-2, -0.5, 0.5, 2])
      lost.add(3 - build(withBalls([ball(x, 180 - 8 * vy, 2, vy, 7)]), 126, 186, true).fence.lives);
  }
  expect([...lost].sort()).toEqual([0, 1]);
});
