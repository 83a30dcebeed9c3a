import { describe, expect, test } from "vitest";
import { worthOf } from "../../src/games/billiards/computer.ts";
import { guideFor } from "../../src/games/billiards/guide.ts";
import { aimOf, ballsOf, COLORS, isAtRest, numberOf, objectBalls } from "../../src/games/billiards/state.ts";
import { bouncesOf, createSimulation, parseTable, queryInOrder, snapshot, step } from "../../src/index.ts";
import { overlapWarning } from "../../src/table/warnings.ts";
import { restart } from "../../src/timeline/restart.ts";
import { advance, ball, builtIn, someOf, text } from "../helpers.ts";
import { goTo, open, playTicks, present, reloaded } from "../timeline/driver.ts";

const TABLE = builtIn("billiards");
const BREAK = { angle: 0, power: 1 };
const numbered = (number, x, y) => ({ x, y, r: 12, color: COLORS[number] });
const degrees = ({ vx, vy }) => (Math.atan2(vy, vx) * 180) / Math.PI;

function playShot(world, aim, play = (input) => step(world, input)) {
  play({ aim, shoot: true });
  for (let tick = 0; tick < 2000 && !isAtRest(world); tick++) play({});
  expect(isAtRest(world)).toBe(true);
  return snapshot(world);
}

describe("on cloth, as in the textbook", () => {
  const cloth = (balls) =>
    createSimulation({ cue: { x: 0, y: 0, r: 12 }, components: { Cloth: { rolling: 0 } }, balls });

  /** The two balls 80 ticks after a half-ball hit. A follow of 0.8 is a natural roll. */
  function afterHit(follow, distance, offset = 12) {
    const world = cloth([numbered(0, 0, 0), numbered(1, Math.sqrt(24 ** 2 - offset ** 2) + distance, offset)]);
    step(world, { shot: { number: 1, vx: 10, vy: 0, follow } });
    return snapshot(advance(world, 80)).balls;
  }

  test("a ball that slides rolls on at 5/7 of its speed, after 2v / 7μg", () => {
    const world = cloth([numbered(0, 0, 0)]);
    step(world, { shot: { number: 1, vx: 7, vy: 0 } });
    const rollsAt = (ticks) =>
      snapshot(advance(world, ticks)).balls.map(({ vx, components }) => [vx, components.Roll.x])[0];
    const [speed, roll] = rollsAt(Math.floor(2 / 0.171) - 1);
    expect(speed).toBeGreaterThan(roll);
    expect(rollsAt(1)).toEqual([expect.closeTo(5, 12), expect.closeTo(5, 12)]);
  });

  test.each([4, 12, 20])("a stunned ball leaves at 90° to the object ball, %i off its centre", (offset) => {
    const [cue, object] = afterHit(0, 0.01, offset);
    expect(degrees(object) - degrees(cue)).toBeCloseTo(90, 6);
  });

  test("a rolling one, on a half-ball hit, turns by 33.7°", () => {
    expect(degrees(afterHit(0.8, 50)[0])).toBeCloseTo(-33.67, 1);
  });

  test("after a full hit, follow goes on and draw comes back", () => {
    const [drawn, stunned, followed] = [-1, 0, 1].map((follow) => afterHit(follow, 0.01, 0)[0].vx);
    expect([drawn, stunned, followed]).toEqual([-25 / 7, 0, 25 / 7].map((vx) => expect.closeTo(vx, 9)));
  });

  test("side bends the rebound from a cushion to that side", () => {
    const [left, straight, right] = [-1, 0, 1].map(
      (side) =>
        playShot(createSimulation({ ...TABLE, balls: [numbered(0, 700, 200)] }), { angle: 0, power: 0.15, side })
          .balls[0].y - 200,
    );
    expect([right > 30, left + right, straight]).toEqual([true, expect.closeTo(0, 6), expect.closeTo(0, 9)]);
  });
});

test("the break scatters a rack of 15, numbered from 1, and comes to rest", () => {
  const world = createSimulation(TABLE);
  expect(
    ballsOf(world)
      .map((ball) => numberOf(world, ball))
      .sort((a, b) => a - b),
  ).toEqual([...COLORS.keys()]);
  const after = playShot(world, BREAK);
  expect([after.cue.shots, after.balls.every(({ vx, vy }) => vx === 0 && vy === 0)]).toEqual([1, true]);
  expect(after.balls.filter(({ x, y }) => Math.hypot(x - 630, y - 200) < 90).length).toBeLessThan(8);
});

test("no shot is taken while the balls roll", () => {
  const world = createSimulation(TABLE);
  for (let tick = 0; tick < 50; tick++) step(world, { shoot: true });
  expect(snapshot(world).cue.shots).toBe(1);
});

test.each(TABLE.pockets.map(({ x, y }) => [x, y]))(
  "a cue ball that is sunk at %i, %i comes back to its spot",
  (x, y) => {
    const world = createSimulation({ ...TABLE, balls: [numbered(0, 350, 200), numbered(1, 200, 200)] });
    const after = playShot(world, { angle: Math.atan2(y - 200, x - 350), power: 0.4 });
    expect([after.stats.sunk, objectBalls(world), overlapWarning(after)]).toEqual([1, 1, undefined]);
    expect(Math.hypot(after.balls[1].x - 200, after.balls[1].y - 200)).toBeLessThan(40);
  },
);

test("a game replays after a rewind, carries on after a reload, and restarts as a new rack", () => {
  const timeline = open(TABLE);
  const shoot = (on, aim) => playShot(on.main.world, aim, (input) => playTicks(on, 1, input));
  const rack = present(timeline);
  shoot(timeline, BREAK);
  const after = shoot(timeline, { angle: 2, power: 1, follow: -0.5, side: 0.5 });
  expect(present(playTicks(goTo(timeline, 3), after.stats.ticks - 3))).toEqual(after);
  const later = reloaded(timeline);
  expect(shoot(later, BREAK)).toEqual(shoot(timeline, BREAK));
  restart(later, "");
  expect(present(later)).toEqual(rack);
});

test("a table of 1.1, which has drag and no cloth, is played on as it was", () => {
  const world = createSimulation(parseTable(text("tests/fixtures/billiards-1.1.json")));
  const after = playShot(world, BREAK);
  expect([after.cue, after.drag, after.stats.ballBounces > 15]).toEqual([
    { x: 200, y: 200, r: 12, shots: 1, par: 17 },
    0.016,
    true,
  ]);
});

test("a shot may give its own velocity, and strikes once however long it is held", () => {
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

test.each([-1, 0, 1])("the aiming line is the cue ball's true path after the hit, with a follow of %i", (follow) => {
  // The cue ball comes last, as it does once it has been sunk.
  const world = createSimulation({ ...TABLE, balls: [numbered(1, 300, 210), numbered(0, 200, 200)] });
  step(world, { aim: { angle: 0, power: 0.2, follow } });
  const { after, hit } = guideFor(world, aimOf(world));
  expect(Math.hypot(after[0].x - 300, after[0].y - 210)).toBeCloseTo(24, 9);
  expect([after[0].x + 24 * hit.dx, after[0].y + 24 * hit.dy]).toEqual([
    expect.closeTo(300, 9),
    expect.closeTo(210, 9),
  ]);
  step(world, { shoot: true });
  while (bouncesOf(world).length === 0 && world.stats.ticks < 100) step(world);
  expect(snapshot(advance(world, 10)).balls[1]).toMatchObject(after[11]);
});

describe("eight-ball", () => {
  const EIGHT_BALL = builtIn("eight-ball");
  const INTO_SIDE_POCKET = { angle: -Math.PI / 2, power: 0.25, follow: -0.3 };
  const rest = [numbered(2, 100, 300), numbered(10, 700, 300)];

  /** The first of `balls` lies between the cue ball and a side pocket. */
  function shoot(first, others, fields = {}, aim = INTO_SIDE_POCKET) {
    const balls = [numbered(0, 400, 160), numbered(first, 400, 80), ...others];
    const components = { Cloth: {}, EightBall: { people: 2, ...fields } };
    return playShot(
      createSimulation({ ...EIGHT_BALL, cue: { ...EIGHT_BALL.cue, shots: fields.people ? 0 : 3 }, components, balls }),
      aim,
    );
  }
  const eight = numbered(8, 600, 100);

  test.each([
    [
      "a stripe on an open table gives stripes, and another shot",
      () => shoot(9, [eight, ...rest]),
      { stripes: 0, turn: 0, foul: 0 },
    ],
    ["a solid gives the other player stripes", () => shoot(1, [eight, ...rest]), { stripes: 1, turn: 0 }],
    ["the break leaves the table open", () => shoot(1, [eight, ...rest], { people: 2 }), { stripes: -1, turn: 0 }],
    [
      "hitting the other's ball first is a foul",
      () => shoot(1, [eight, ...rest], { stripes: 0 }),
      { turn: 1, foul: 3, isInHand: 1 },
    ],
    [
      "so is a miss",
      () => shoot(1, [eight, ...rest], {}, { angle: 0, power: 0.05 }),
      { turn: 1, foul: 2, isInHand: 1 },
    ],
    [
      "so is following in",
      () => shoot(1, [eight, ...rest], {}, { ...INTO_SIDE_POCKET, follow: 1 }),
      { turn: 1, foul: 1, stripes: -1 },
    ],
    [
      "so is reaching no cushion",
      () => shoot(1, [eight, ...rest], {}, { ...INTO_SIDE_POCKET, power: 0.056, follow: 0 }),
      { foul: 4 },
    ],
    ["the 8 wins once the group is cleared", () => shoot(8, [rest[0]], { stripes: 0 }), { winner: 0 }],
    ["and loses before that", () => shoot(8, rest, { stripes: 0 }), { winner: 1 }],
    ["but comes back after the break", () => shoot(8, rest, { people: 2 }), { winner: -1 }],
  ])("%s", (_, play, expected) => expect(play().components.EightBall).toMatchObject(expected));

  test("a ball in hand goes only where there is room", () => {
    const world = createSimulation({ ...EIGHT_BALL, components: { Cloth: {}, EightBall: { people: 2, isInHand: 1 } } });
    for (const place of [
      { x: 100, y: 100 },
      { x: 600, y: 200 },
      { x: 100, y: 5 },
      { x: -100, y: 5 },
    ])
      step(world, { place });
    step(world, { shoot: true });
    expect(snapshot(world)).toMatchObject({
      balls: { 0: { x: 100, y: 100, vx: 0 } },
      components: { EightBall: { isInHand: 0 } },
    });
  });

  function againstComputer(seed, isDone) {
    const world = createSimulation({ ...EIGHT_BALL, seed, components: { Cloth: {}, EightBall: { people: 1 } } });
    step(world, { shoot: true });
    const input = { aim: { angle: 1, power: 0.05 }, shoot: true };
    while (!isDone(world.components, world.table) && world.stats.ticks < 30_000) step(world, input);
    return world;
  }

  test("the computer beats a player who does not aim", () => {
    const games = someOf([1, 2, 3, 4, 5, 6], 6).map((seed) =>
      againstComputer(seed, ({ EightBall }, table) => EightBall.winner[table] >= 0),
    );
    expect(games.filter((world) => snapshot(world).components.EightBall.winner === 1).length).toBe(games.length);
  });

  test("the computer sees a foul in the very tick that ends a shot", () => {
    const balls = [ball(0, 0, 0, 0, 5, { color: "#ffffff" }), ball(100, 0, 0, 0, 5, { color: "#ffd23f" })];
    const world = createSimulation({
      cue: { x: 0, y: 0, r: 5 },
      components: { Cloth: {}, EightBall: { people: 2 } },
      pockets: [{ x: 200, y: 0, r: 10 }],
      balls,
    });
    const [cueBall] = queryInOrder(world, [world.components.Radius]);
    const worthWith = (follow) => worthOf(world, cueBall, { x: 0, y: 0, angle: 0, power: 0.8, follow });
    // With topspin the cue ball follows the other into the pocket.
    expect([worthWith(-0.3), worthWith(1)]).toEqual([1, -10]);
  });

  test("a save in the middle of its search goes on the same", () => {
    const world = againstComputer(1, ({ Plan }, table) => Plan.tried[table] === 20);
    const copy = createSimulation(snapshot(world));
    expect([snapshot(copy).components.Plan.tried, snapshot(advance(copy, 200))]).toEqual([
      20,
      snapshot(advance(world, 200)),
    ]);
  });
});
