import { addComponent, entityExists, hasComponent, query, removeEntity } from "bitecs";
import { expect, test } from "vitest";
import { addBall, snapshot, step } from "../../src/index.ts";
import { checkPlugins } from "../../src/plugins.ts";
import { ballsOf } from "../../src/sim/queries.ts";
import { checkTable } from "../../src/table/check.ts";
import { undoOrRedo } from "../../src/timeline/edit.ts";
import { addKeyframe, KEYFRAME_BYTES } from "../../src/timeline/replay.ts";
import { restart } from "../../src/timeline/restart.ts";
import { runFrom } from "../../src/timeline/run.ts";
import { bytesOf } from "../../src/timeline/state.ts";
import { catchUp, createTimeline, isCaughtUp, play, settle } from "../../src/timeline/timeline.ts";
import { swapSides, toggleComparison } from "../../src/tools/compare/sides.ts";
import { addThing, handleOf, removeThing } from "../../src/tools/editor/things.ts";
import { ball, box, builtIn, hash, run, wall } from "../helpers.ts";
import { goTo, open, playTicks, present } from "./driver.ts";

/** Each tick with the input `fire` removes the oldest ball and adds one, so ids are recycled all the time. */
const cannon = {
  name: "cannon",
  components: { Sail: { push: 0.5 }, Score: { points: 0 } },
  before: [
    (world) => {
      const { Sail, Score, Velocity } = world.components;
      for (const each of query(world, [Sail])) Velocity.y[each] += Sail.push[each];
      if (!world.input.fire) return;
      removeEntity(world, ballsOf(world)[0]);
      const shot = addBall(world, ball(50, 50, world.input.fire, 1, 2));
      if (++Score.points[world.table] % 2) addComponent(world, shot, Sail);
    },
  ],
};

function withCannon() {
  const table = checkTable({ walls: box(100), scatter: { count: 5, radius: [2, 3] }, components: { Score: {} } });
  return createTimeline(runFrom(table), checkPlugins([cannon]));
}

test("a rewind brings back a plugin's components and every entity's id, and running on repeats the input", () => {
  const timeline = withCannon();
  const { world } = timeline.main;
  const read = () => ({ table: snapshot(world), ids: ballsOf(world) });
  const states = [read()];
  for (let tick = 0; tick < 60; tick++) {
    playTicks(timeline, 1, tick % 7 < 2 ? { fire: tick / 10 + 1 } : {});
    if (tick % 20 === 0) addKeyframe(timeline.main);
    states.push(read());
  }
  expect(states[60].table.components).toEqual({ Score: { points: 18 } });
  for (const tick of [59, 0, 60, 22, 21, 43, 1]) expect(goTo(timeline, tick) && read()).toEqual(states[tick]);
  expect(playTicks(timeline, 59, { fire: 9 }) && read()).toEqual(states[60]);
});

test("a component stays with its ball when another is deleted, and undo brings that one back under its id", () => {
  const timeline = withCannon();
  const { world } = timeline.main;
  const [first, second] = ballsOf(world);
  const own = {};
  addComponent(world, second, own);
  addComponent(world, second, world.components.Sail);
  playTicks(timeline, 1);
  removeThing(timeline, handleOf(world, "ball", first));
  expect(present(timeline).balls.map(({ components }) => !!components)).toEqual([true, false, false, false]);
  undoOrRedo(timeline, "undo");
  expect([entityExists(world, first), ballsOf(world)[0], hasComponent(world, second, own)]).toEqual([
    true,
    first,
    true,
  ]);
  expect([...query(world, [world.components.Sail])]).toEqual([second]);
});

test("a restart leaves redo as it is", () => {
  const timeline = playTicks(open(builtIn("lab3")), 10);
  addThing(timeline, "wall", wall(60, 60, 62, 62));
  undoOrRedo(timeline, "undo");
  restart(timeline, "Restart");
  undoOrRedo(timeline, "redo");
  expect(present(timeline).walls).toHaveLength(7);
});

test("keyframes keep within their budget, and the whole past can still be reached", () => {
  const timeline = open({ walls: box(3000), scatter: { count: 50_000, radius: [2, 3] } });
  const hashes = [];
  for (let tick = 1; tick <= 50; tick++) {
    addKeyframe(playTicks(timeline, 1).main);
    if (tick <= 2) hashes[tick] = hash(present(timeline));
  }
  const { keyframes } = timeline.main;
  // With only one or two, an undo would have to replay the run from its start.
  expect([keyframes.length > 5, keyframes.length < 50]).toEqual([true, true]);
  expect(bytesOf(keyframes.map(({ state }) => state))).toBeLessThanOrEqual(KEYFRAME_BYTES);
  for (const tick of [2, 1]) expect(hash(present(goTo(timeline, tick)))).toBe(hashes[tick]);
});

test("a tick that is given up half way leaves no trace", () => {
  const pile = { balls: Array.from({ length: 120 }, (_, i) => ball(50 + i / 50, 50, i % 7, i % 3)) };
  const timeline = open(pile);
  play(timeline);
  expect([catchUp(timeline, { isOutOfTime: () => true }), isCaughtUp(timeline)]).toEqual([false, false]);
  settle(timeline, () => true);
  expect([snapshot(timeline.main.world), timeline.run.end]).toEqual([run(pile, 0), 0]);
  expect(present(playTicks(timeline, 1))).toEqual(run(pile, 1));
});

test("a tick that has already taken long is given up without a new wait", () => {
  const timeline = open({ balls: Array.from({ length: 70 }, (_, i) => ball(50 + i / 50, 50, i % 7, i % 3)) });
  play(timeline);
  expect(catchUp(timeline, { isOutOfTime: () => true })).toBe(false);
  timeline.main.ticking.spentMs = 1000;
  settle(timeline);
  expect([isCaughtUp(timeline), timeline.now.tick]).toEqual([true, 0]);
});

test("swapping the sides of a comparison swaps their pasts too, and can be undone", () => {
  const timeline = playTicks(open(builtIn("lab3")), 20);
  toggleComparison(timeline);
  const [lab, exact] = [present(timeline), { ...present(timeline), rules: "exact" }];
  const sides = () => [present(timeline), snapshot(timeline.followers[0].world)];
  playTicks(timeline, 50);
  expect(sides()).toEqual([run(lab, 50), run(exact, 50)]);
  swapSides(timeline);
  expect(sides()).toEqual([run(exact, 50), run(lab, 50)]);
  goTo(timeline, 60);
  expect(sides()).toEqual([run(exact, 40), run(lab, 40)]);
  undoOrRedo(timeline, "undo");
  expect(sides()).toEqual([run(lab, 50), run(exact, 50)]);
  goTo(timeline, 19);
  expect(sides()[1].balls).toEqual(sides()[0].balls);
});

test("the timeline plays the same ticks as step", () => {
  const [played, { world }] = [withCannon(), withCannon().main];
  for (const input of [{}, { fire: 1 }, { fire: 1 }, {}, { fire: 2 }]) {
    playTicks(played, 1, input);
    step(world, input);
  }
  expect([present(played), played.run.log.length]).toEqual([snapshot(world), 3]);
});
