import { describe, expect, test } from "vitest";
import { atan2, cos, createSimulation, sin, snapshot } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { pile } from "../bench/scenes.mjs";
import { advance, ball, box, builtIn, expectBalls, fastest, json, run, wall } from "../helpers.ts";

const LENGTHS = ["x", "y", "x2", "y2", "vx", "vy", "r", "left", "top", "right", "bottom"];

/** Every length times `scale`. A negative one mirrors the table from left to right as well. */
function scaled(thing, scale) {
  if (Array.isArray(thing)) return thing.map((each) => scaled(each, scale));
  if (typeof thing !== "object") return thing;
  const isMirrored = scale < 0;
  const entries = Object.entries(thing).map(([key, value]) => {
    if (key === "spin") return [key, isMirrored ? -value : value];
    if (!LENGTHS.includes(key)) return [key, scaled(value, scale)];
    const side = (isMirrored && { left: "right", right: "left" }[key]) || key;
    return [side, value * (/x|left|right/.test(key) ? scale : Math.abs(scale))];
  });
  return Object.fromEntries(entries);
}

describe.each([1, -1, 1e-6, -3e5])("at scale %f", (scale) => {
  test.each(json("tests/fixtures/spin-cases.json"))("$name", ({ table, ticks, expect: expected, within }) => {
    const { balls } = run({ ...scaled(table, scale), maxSpeed: 1000 * Math.abs(scale) }, ticks);
    const after = { balls: scaled(balls, 1 / scale).map((each) => ({ spin: 0, ...each })) };
    expectBalls(
      after,
      expected.map(({ x, y }) => ({ x, y })),
      within.position,
    );
    expectBalls(
      after,
      expected.map(({ vx, vy }) => ({ vx, vy })),
      within.velocity,
    );
    expectBalls(
      after,
      expected.map(({ spin }) => ({ spin })),
      within.spin,
    );
  });
});

const floor = wall(-2000, 0, 2000, 10);

test("a ball's angle follows its spin, also through a bounce in mid-tick, and lab rules ignore friction", () => {
  const table = { friction: 1, walls: [floor], balls: [ball(0, -17.5, 7, 5, 5, { spin: -0.2 })] };
  const [after] = run(table, 5).balls;
  expect(after.angle).toBeCloseTo(2.5 * -0.2 + 2.5 * after.spin, 12);
  expectBalls(run({ ...table, rules: "lab" }, 5), [{ vx: 7, spin: -0.2, angle: -1 }]);
});

test("where both sides have their own value, the mean counts", () => {
  const own = { restitution: 1, friction: 0.2 };
  const table = {
    restitution: 0.1,
    walls: [{ ...floor, ...own }],
    balls: [ball(0, -9, 7, 4, 5, { restitution: 0, friction: 0 })],
  };
  expectBalls(run(table, 2), [{ vy: -2, vx: 7 - 0.1 * 6 }]);
});

test("a ball that hits two others squarely treats them alike, with friction too", () => {
  const { balls } = run(
    { friction: 0.3, balls: [ball(-30, 0, 5, 0, 10), ball(0, 10, 0, 0, 10), ball(0, -10, 0, 0, 10)] },
    5,
  );
  expectBalls({ balls: [balls[1]] }, [{ vx: balls[2].vx, vy: -balls[2].vy, spin: -balls[2].spin }]);
  expect([Math.abs(balls[0].vy) < 1e-12, Math.abs(balls[1].spin) > 0.01]).toEqual([true, true]);
});

test("a peg that spins drives a ball along", () => {
  const table = { friction: 1, rails: [{ x: 0, y: 0, r: 10, spin: 0.7 }], balls: [ball(0, -20, 0, 5)] };
  expectBalls(run(table, 2), [{ vx: 2, vy: -5, spin: -1 }]);
});

test("2,000 balls poured with friction fall asleep", () => {
  const table = { ...pile(2000), friction: 0.5 };
  // With no rolling resistance, a ball under an arch can creep along the floor for a long time.
  const after = run(table, 1500);
  expect([fastest(after), after.balls.some(({ spin }) => spin), escaped(after.balls, table.walls)]).toEqual([
    0,
    false,
    0,
  ]);
  expect(deepestOverlap(after.balls)).toBeLessThan(1e-7);
});

test.each([
  [16, "arches"],
  [60, "empties"],
])("a hopper with a mouth of %i %s, and then nothing moves", (mouth, outcome) => {
  const side = (way) => ({ x: 100 + (way * mouth) / 2 + way, y: 250, x2: 100 + way * 100, y2: 150, r: 1 });
  const scatter = { count: 120, radius: [4, 5], speed: [0, 1], area: { left: 0, top: 0, right: 200, bottom: 150 } };
  const after = run(
    {
      gravity: { y: 0.2 },
      restitution: 0.2,
      friction: 0.5,
      rollingResistance: 0.05,
      walls: box(200, 450),
      rails: [side(-1), side(1)],
      scatter,
    },
    1500,
  );
  expect([after.balls.some(({ y }) => y < 250) ? "arches" : "empties", fastest(after)]).toEqual([outcome, 0]);
});

test("the three balls of the race have the textbook's accelerations, and come home in that order", () => {
  const world = advance(createSimulation(builtIn("rolling")), 600);
  const racers = snapshot(world).balls.map(({ components }) => components.Racer);
  const [sine, cosine] = [1 / Math.sqrt(5), 2 / Math.sqrt(5)];
  for (const [i, expected] of [sine, sine - 0.07 * cosine, (5 / 7) * sine].entries()) {
    expect(racers[i].acceleration / 0.03).toBeCloseTo(expected, 6);
    expect(racers[i].finishedAt).toBeGreaterThan(racers[i - 1]?.finishedAt ?? 0);
  }
});

test("sin, cos and atan2 agree with Math's to the last bit or two", () => {
  const random = seededRandom(1);
  for (let i = 0; i < 5000; i++) {
    const [a, b] = [0, 0].map(() => (random() - 0.5) * 10 ** (8 * random() - 3));
    expect(Math.max(Math.abs(sin(a) - Math.sin(a)), Math.abs(cos(a) - Math.cos(a)))).toBeLessThan(4e-16);
    expect(Math.abs(atan2(a, b) - Math.atan2(a, b))).toBeLessThan(1e-15);
    expect([sin(-a), cos(-a)]).toEqual([-sin(a), cos(a)]);
  }
  const edges = [0, -0, 1, -1, Infinity, -Infinity, Number.NaN];
  for (const y of edges) for (const x of edges) expect(atan2(y, x)).toBe(Math.atan2(y, x));
  expect([0, -0, Infinity, Number.NaN].flatMap((each) => [sin(each), cos(each)])).toEqual([
    0,
    1,
    -0,
    1,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
});
