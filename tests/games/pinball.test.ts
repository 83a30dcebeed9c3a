import { describe, expect, test } from "vitest";
import { MISSIONS } from "../../src/games/pinball/missions.ts";
import * as library from "../../src/index.ts";
import { builtIn, run } from "../helpers.ts";
import { checkGames, pinballWith } from "./pinballPlayers.mjs";

const { createSimulation, effectsOf, fork, queryInOrder, snapshot, step } = library;
const TABLE = builtIn("pinball");
const withBall = (ball, fields = {}) =>
  createSimulation({ ...TABLE, components: { Pinball: fields }, balls: [{ r: 9, ...ball }] });
const gameOf = (world) => snapshot(world).components.Pinball;
const ballOf = (world) => snapshot(world).balls[0];

/** Returns the effects of all those ticks. */
const hold = (world, ticks, input = {}) =>
  Array.from({ length: ticks }, () => step(world, input) ?? effectsOf(world)).flat();
const sounds = (effects) => effects.map(({ sound }) => sound);

// The soak plays 200 games with each player.
test("in scripted games no ball escapes or sticks, every part is reached, and timing scores three times as much", () => {
  const { faults, missions } = checkGames(pinballWith(library, TABLE), 6);
  expect(faults).toEqual([]);
  expect(missions).toBeGreaterThanOrEqual(3);
});

test("the plunger's power follows the hold", () => {
  const speeds = [1, 20, 50, 90].map((ticks) => {
    const world = createSimulation(TABLE);
    hold(world, ticks, { launch: true });
    step(world);
    return Math.round(-10 * ballOf(world).vy);
  });
  expect([speeds[0] < speeds[1], speeds[1] < speeds[2], speeds[2]]).toEqual([true, true, speeds[3]]);
});

test("a flipper moves in the first tick after the press, and comes back to where it was", () => {
  const world = createSimulation(TABLE);
  const tips = () => snapshot(world).rails.flatMap(({ components, y2 }) => (components?.Flipper ? y2 : []));
  const [left, right] = tips();
  step(world, { left: true });
  expect([tips()[0] < left - 4, tips()[1]]).toEqual([true, right]);
  hold(world, 20);
  expect(tips()[0]).toBeCloseTo(left, 9);
});

describe("a ball that is caught", () => {
  function shoot(side, delay) {
    const world = withBall({ x: side === "left" ? 100 : 300, y: 655 });
    hold(world, 600, { [side]: true });
    expect(Math.hypot(ballOf(world).vx, ballOf(world).vy)).toBeLessThan(0.01);
    hold(world, delay);
    hold(world, 6, { [side]: true });
    const { vx, vy } = ballOf(world);
    return { heading: Math.atan2(vx, -vy), heard: sounds(hold(world, 170)) };
  }

  test("goes further across the later it is shot, alike from both flippers", () => {
    const [left, right] = ["left", "right"].map((side) =>
      [32, 36, 40, 42, 44].map((delay) => shoot(side, delay).heading),
    );
    expect([left, left[4] - left[0] > 0.3]).toEqual([left.toSorted((a, b) => a - b), true]);
    expect(right).toEqual(left.map((heading) => expect.closeTo(-heading, 3)));
  });

  test.each([
    ["left", 35, "target"],
    ["left", 41, "saucer"],
    ["right", 41, "ramp"],
    ["left", 44, "spinner"],
    ["left", 44, "orbit"],
    ["right", 45, "lane"],
  ])("from the %s, after %i ticks, reaches the %s", (side, delay, part) =>
    expect(shoot(side, delay).heard).toContain(part),
  );
});

test("the gate lets no ball back into the plunger's lane", () => {
  const world = withBall({ x: 380, y: 150, vx: 6, vy: 3 });
  hold(world, 40);
  expect(ballOf(world).x).toBeLessThan(400);
});

test("the saver gives a ball back once, and then three drains end the game", () => {
  const world = withBall({ x: 200, y: 740 });
  expect([sounds(hold(world, 30)), gameOf(world).balls]).toEqual([["saved", "launch"], 3]);
  const last = withBall({ x: 200, y: 740 }, { saver: 0, balls: 1 });
  hold(last, 30);
  expect([gameOf(last).balls, last.stats.outcome]).toEqual([0, "lost"]);
});

test("three quick nudges tilt the table: no flipper moves, and nothing scores, until the ball drains", () => {
  const world = withBall({ x: 205, y: 150 });
  for (let nudges = 0; nudges < 3; nudges++) for (const nudge of [true, false]) step(world, { nudge });
  expect(sounds(hold(world, 40, { left: true }))).not.toContain("flipper");
  while (gameOf(world).isTilted && world.stats.ticks < 3000) step(world);
  expect(gameOf(world)).toMatchObject({ isTilted: 0, score: 0, balls: 2 });
});

test("the saucer's mission starts multiball, and every mission can be done", () => {
  const world = withBall({ x: 296, y: 360, vy: -6 }, { mission: 1 });
  hold(world, 80);
  expect([snapshot(world).balls.length, gameOf(world).mission]).toEqual([3, 2]);
  const shots = {
    Target: { x: 192, y: 400, vy: -8 },
    Saucer: { x: 296, y: 360, vy: -6 },
    Ramp: { x: 132, y: 432, vx: -5, vy: -12 },
    Bumper: { x: 206, y: 300, vy: -8 },
    Orbit: { x: 20, y: 330, vy: -14 },
  };
  for (const [mission, { part, hits }] of MISSIONS.entries()) {
    const almost = withBall(shots[part], { mission, hits: hits - 1 });
    expect([part, sounds(hold(almost, 110))]).toEqual([part, expect.arrayContaining(["mission"])]);
  }
});

test("three lit lanes raise the multiplier, and a flipper moves the lights along", () => {
  const world = withBall({ x: 200, y: 80 });
  const { Position, Velocity, Radius } = world.components;
  const [ball] = queryInOrder(world, [Radius]);
  for (let lane = 0; lane < 3; lane++) {
    [Position.x[ball], Position.y[ball], Velocity.y[ball]] = [200, 90, 4];
    hold(world, 6);
    step(world, { right: true });
  }
  expect(gameOf(world).multiplier).toBe(2);
});

test("in practice a drain asks the page for the last five seconds back", () => {
  const world = withBall({ x: 100, y: 655 }, { saver: 0 });
  step(world, { practice: true, left: true });
  hold(world, 400, { left: true });
  expect(hold(world, 120).filter(({ rewind }) => rewind)).toEqual([{ sound: "drain", rewind: 300 }]);
});

test("a save or a fork in the middle of multiball goes on the same", () => {
  const world = withBall({ x: 296, y: 360, vy: -6 }, { mission: 1 });
  hold(world, 60, { left: true });
  const worlds = [world, fork(world), createSimulation(JSON.parse(JSON.stringify(snapshot(world))))];
  for (const each of worlds) for (let i = 0; i < 30; i++) hold(each, 15, { left: i % 2 === 0, right: i % 3 === 0 });
  expect(worlds.slice(1).map(snapshot)).toEqual([world, world].map(snapshot));
});

test("a tilted table pays nothing, not even for the last target", () => {
  const rails = [{ x: 0, y: 50, x2: 40, y2: 50, r: 4, components: { Target: {} } }];
  const scoreIf = (isTilted) =>
    run({ components: { Pinball: { isTilted } }, rails, balls: [{ x: 20, y: 20, vy: 5, r: 9 }] }, 20).components.Pinball
      .score;
  expect([scoreIf(0), scoreIf(1)]).toEqual([2500, 0]);
});

test("a stay in a saucer does not make an orbit of two zones that were passed long apart", () => {
  const zone = (x, components) => ({ x, y: 0, r: 5, components });
  const zones = [zone(30, { Orbit: {} }), zone(600, { Saucer: { vx: 2, vy: 0 } }), zone(660, { Orbit: {} })];
  const after = run({ components: { Pinball: { mission: 1 } }, zones, balls: [{ x: 0, y: 0, vx: 2, r: 9 }] }, 450);
  expect(after.components.Pinball.score).toBe(100 + 1500 + 100);
});
