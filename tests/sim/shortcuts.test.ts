// Each of these saves time, and must change no result.
import { describe, expect, test } from "vitest";
import { addBall, addWall, createSimulation, queryInOrder, snapshot, step } from "../../src/index.ts";
import { stepInSlices } from "../../src/sim/step.ts";
import { capture, restore } from "../../src/timeline/state.ts";
import { deepestOverlap } from "../bench/metrics.mjs";
import { bullets, gas, lanes, pile, withBallNextDoor } from "../bench/scenes.mjs";
import { advance, ball, bounces, deepestInObstacle, run, wall } from "../helpers.ts";

const asleep = run(withBallNextDoor(pile(150)), 900);

/** A world that has just been loaded knows of no sleepers, so it runs the whole tick. */
const reloadedEachTick = (table, ticks, change) => {
  let now = table;
  for (let tick = 0; tick < ticks; tick++) {
    const world = createSimulation(now);
    change(world, tick);
    now = snapshot(advance(world, 1));
  }
  return now;
};

const firstOf = (world, component) => queryInOrder(world, [world.components[component]])[0];

test.each(
  Object.entries({
    nothing: () => {},
    "a ball that falls on it": (world) => addBall(world, { x: 60, y: 60, vy: 3, r: 4 }),
    "a push": (world) => world.components.Velocity.y.fill(-2, firstOf(world, "Radius"), firstOf(world, "Radius") + 9),
    "another gravity": (world) => world.components.Gravity.x.fill(0.1, world.table, world.table + 1),
    "a wall that gives way": (world) => world.components.WallRect.right[firstOf(world, "WallRect")]--,
  }),
)("a sleeping pile is left out of the tick, and answers %s as if it were not", (_, disturb) => {
  const change = (world, tick) => tick === 10 && disturb(world);
  const world = createSimulation(asleep);
  const wasLeftOut = Array.from({ length: 40 }, (_, tick) => {
    change(world, tick);
    step(world);
    return world.tick.hasSleepers;
  });
  expect([wasLeftOut[9], snapshot(world)]).toEqual([true, reloadedEachTick(asleep, 40, change)]);
});

test("slanted rails keep their balls, with at most twice the checks of level ones", () => {
  const [level, slanted] = [0, 45].map((degrees) => advance(createSimulation(lanes(100, degrees)), 30));
  expect(bounces(slanted)).toBe(bounces(level));
  expect(deepestInObstacle(snapshot(slanted))).toBeLessThan(1e-9);
  expect(slanted.grids.results.checks).toBeLessThan(2 * level.grids.results.checks);
});

test("a large pile takes a blow in advance, but not through a wall", () => {
  const places = ({ balls }) => balls.slice(0, 150).map(({ x, y }) => [x, y]);
  const top = Math.min(...asleep.balls.slice(0, 150).map(({ y, r }) => y - r));
  const afterRain = (lids) => {
    const world = createSimulation(asleep);
    for (const lid of lids) addWall(world, lid);
    for (const x of [20, 50, 80, 110]) addBall(world, ball(x, top - 25, 0, 15, 3));
    return snapshot(advance(world, 20));
  };
  expect(places(afterRain([wall(0, top - 1.5, asleep.walls[1].left, top - 1)]))).toEqual(places(asleep));
  expect(places(afterRain([]))).not.toEqual(places(asleep));
  expect(deepestOverlap(afterRain([]).balls)).toBeLessThan(1e-9);
});

test("a few balls, which skip the grid, end as they do among many", () => {
  const few = gas(30);
  const far = Array.from({ length: 40 }, (_, i) => ball(1000 + 20 * i, 1000));
  for (const rules of ["exact", "lab"]) {
    const among = run({ ...few, rules, balls: [...few.balls, ...far] }, 300);
    expect(among.balls.slice(0, 30)).toEqual(run({ ...few, rules }, 300).balls);
  }
});

test("a wall that a system moves after it has long stood still is met where it now is", () => {
  const change = (world, tick) => {
    if (tick === 10) world.components.WallRect.right[firstOf(world, "WallRect")] += 30;
  };
  const world = createSimulation(gas(100));
  for (let tick = 0; tick < 60; tick++) {
    change(world, tick);
    step(world);
  }
  expect(snapshot(world)).toEqual(reloadedEachTick(gas(100), 60, change));
  expect(deepestInObstacle(snapshot(world))).toBeLessThan(1e-9);
});

describe("a slow tick beside a sleeping pile", () => {
  /** The bullets fly in a room far away, and make the tick long enough to pause. */
  function besideBullets() {
    const { walls, balls } = bullets();
    const world = createSimulation({ ...asleep, balls: asleep.balls.slice(0, 150) });
    for (const each of walls) addWall(world, { ...each, left: each.left - 1e6, right: each.right - 1e6 });
    for (const each of balls.slice(0, 120))
      addBall(world, { ...each, x: each.x - 1e6, vx: 20 * each.vx, restitution: 1 });
    return advance(world, 10);
  }

  test("shows the whole table as the tick began, and lets another world run, whenever it pauses", () => {
    const [world, other] = [besideBullets(), createSimulation(gas(300))];
    const places = () => snapshot(world).balls.map(({ x, y }) => [x, y]);
    const [before, seen] = [places(), []];
    for (const _ of stepInSlices(world, {})) {
      seen.push([world.tick.hasSleepers, places()]);
      step(other);
    }
    expect(seen.length).toBeGreaterThan(0);
    expect(seen).toEqual(seen.map(() => [true, before]));
    expect(snapshot(world)).toEqual(snapshot(advance(besideBullets(), 1)));
    expect(snapshot(other)).toEqual(run(gas(300), seen.length));
  });

  test("can be given up, and run again from a keyframe", () => {
    const world = besideBullets();
    const keyframe = capture(world);
    expect(stepInSlices(world, {}).next().done).toBe(false);
    restore(world, keyframe);
    expect(snapshot(advance(world, 2))).toEqual(snapshot(advance(besideBullets(), 2)));
  });
});
