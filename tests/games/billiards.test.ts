import { expect, test } from "vitest";
import { numberOf } from "../../src/games/billiards/numbers.ts";
import { isAtRest, objectBalls } from "../../src/games/billiards/rules.ts";
import { guideLine, shoot } from "../../src/games/billiards/shot.ts";
import { createSimulation, snapshot, step } from "../../src/index.ts";
import { ballsOf } from "../../src/sim/queries.ts";
import { overlapWarning } from "../../src/table/warnings.ts";
import { undoOrRedo } from "../../src/timeline/edit.ts";
import { restart } from "../../src/timeline/restart.ts";
import { addFollower } from "../../src/timeline/timeline.ts";
import { builtIn } from "../helpers.ts";
import { goTo, open, playTicks, present, reloaded } from "../timeline/driver.ts";

const TABLE = builtIn("billiards");
const BREAK = { angle: 0, power: 1 };

function playShot(timeline, aim) {
  shoot(timeline, aim);
  playTicks(timeline, 1);
  for (let tick = 0; tick < 2000 && !isAtRest(timeline.main.world); tick++) playTicks(timeline, 1);
  expect(isAtRest(timeline.main.world)).toBe(true);
  return present(timeline);
}

test("the break scatters a rack of 15, comes to rest, and can be undone", () => {
  const timeline = open(TABLE);
  const rack = present(timeline);
  expect([objectBalls(timeline.main.world), rack.pockets.length]).toEqual([15, 6]);
  expect(guideLine(timeline.main.world, BREAK)).toHaveLength(2);
  const after = playShot(timeline, BREAK);
  expect([after.cue.shots, after.balls.every(({ vx, vy }) => vx === 0 && vy === 0)]).toEqual([1, true]);
  expect(after.stats.ballBounces).toBeGreaterThan(15);
  expect(after.balls.filter(({ x, y }) => Math.hypot(x - 630, y - 200) < 90).length).toBeLessThan(5);
  undoOrRedo(timeline, "undo");
  expect(present(timeline)).toEqual(rack);
});

test("the rack is numbered from 1 to 15, and the cue ball is not", () => {
  const { world } = open(TABLE).main;
  const [white, ...numbers] = ballsOf(world).map((ball) => numberOf(world, ball));
  expect([white, numbers.map(Number).sort((a, b) => a - b)]).toEqual([
    undefined,
    Array.from({ length: 15 }, (_, i) => i + 1),
  ]);
});

test("no shot is taken while the balls roll, or are about to", () => {
  const timeline = open(TABLE);
  shoot(timeline, BREAK);
  expect(() => shoot(timeline, BREAK)).toThrow("Wait for the balls to stop");
  expect(() => shoot(playTicks(timeline, 5), BREAK)).toThrow("Wait for the balls to stop");
});

test("a sunk cue ball comes back to its spot, within a tick", () => {
  const timeline = open(TABLE);
  const [{ x, y }, [pocket]] = [TABLE.cue, TABLE.pockets];
  const after = playShot(timeline, { angle: Math.atan2(pocket.y - y, pocket.x - x), power: 1 });
  expect([after.stats.sunk, objectBalls(timeline.main.world), overlapWarning(after)]).toEqual([1, 15, undefined]);
  expect(after.balls.at(-1)).toMatchObject({ x, y, vx: 0, vy: 0, color: "#ffffff" });
});

test("a game replays after a rewind, carries on after a reload, and restarts as a new rack", () => {
  const timeline = open(TABLE);
  const rack = present(timeline);
  playShot(timeline, BREAK);
  const after = playShot(timeline, { angle: 2, power: 1 });
  expect(present(playTicks(goTo(timeline, 3), after.stats.ticks - 3))).toEqual(after);
  const later = reloaded(timeline);
  expect(playShot(later, BREAK)).toEqual(playShot(timeline, BREAK));
  restart(later, "");
  expect(present(later)).toEqual(rack);
});

test("while comparing, a shot waits for both sides, so that neither misses it", () => {
  const timeline = open(TABLE);
  addFollower(timeline, ({ components: { Velocity } }) => Velocity.x.fill(1));
  expect(() => shoot(timeline, BREAK)).toThrow("Wait for the balls to stop");
});

test("with no page too, a shot is input, and a sunk cue ball comes back", () => {
  const cueBall = { x: 50, y: 0, r: 5, color: "#ffffff" };
  const world = createSimulation({
    drag: 0.1,
    cue: { x: 10, y: 0, r: 5 },
    pockets: [{ x: 80, y: 0, r: 8 }],
    balls: [cueBall],
  });
  for (let tick = 0; tick < 50; tick++) step(world, { shot: { number: 1, vx: 9, vy: 0 } });
  expect(snapshot(world)).toMatchObject({
    cue: { shots: 1 },
    stats: { sunk: 1 },
    balls: [{ ...cueBall, x: 10, vx: 0 }],
  });
});

test.each([0, 0.01])("the guide shows the first ball of a break at %f leaving along the line of centres", (angle) => {
  const [[, cuePath], [, [from, to]]] = guideLine(createSimulation(TABLE), { angle, power: 1 });
  const hit = cuePath.find(({ event }) => event);
  expect(Math.atan2(to.y - from.y, to.x - from.x)).toBeCloseTo(Math.atan2(from.y - hit.y, from.x - hit.x), 9);
});
