import { describe, expect, test } from "vitest";
import { createSimulation, snapshot } from "../../src/index.ts";
import * as lab from "../../src/sim/lab/rule.ts";
import { ballsOf, wallsOf } from "../../src/sim/queries.ts";
import { CASES } from "../../src/tools/mine/cases.ts";
import { guard } from "../../src/tools/mine/guard.ts";
import { findParting } from "../../src/tools/mine/parting.ts";
import * as student from "../fixtures/rules/right.js";
import { advance, ball, box, builtIn, json, run } from "../helpers.ts";

const guarded = (changes) => guard({ ...lab, ...changes }, { name: "rule.js", source: "" });
const withRule = (table, changes) =>
  Object.assign(createSimulation({ ...table, rules: "lab" }), { ownRule: guarded(changes) });

function firstMistake(changes) {
  const rule = guarded(changes);
  for (const [name, trials] of CASES)
    for (const trial of trials) if (trial(rule)) return `${name}: ${trial(rule).advice}`;
  return undefined;
}

const grown = (wall, by) => ({
  left: wall.left - by,
  top: wall.top - by,
  right: wall.right + by,
  bottom: wall.bottom + by,
});
const after = (change) => ({ reflect: (b, w) => change(lab.reflect(b, { ...w, factor: 1 }), w.factor, b) });
const byLeastOverlap = (isCareful) => ({
  reflect({ x, y, vx, vy, r }, w) {
    const depths = [x + vx + r - w.left, w.right - x - vx + r, y + vy + r - w.top, w.bottom - y - vy + r];
    const face = depths.indexOf(Math.min(...depths));
    const turn = (v, way) => (isCareful ? way * Math.abs(v) : -v);
    return {
      vx: (face < 2 ? turn(vx, face ? 1 : -1) : vx) * w.factor,
      vy: (face < 2 ? vy : turn(vy, face === 3 ? 1 : -1)) * w.factor,
    };
  },
});

test.each([
  ["the lab's own", {}],
  ["one that looks at where the ball is now", student],
  ["one that goes by the least overlap", byLeastOverlap(true)],
  ["one that changes its arguments", { reflect: (b, w) => Object.assign(b, lab.reflect(b, w)) }],
])("a right rule passes: %s", (_, rule) => {
  expect(firstMistake(rule)).toBeUndefined();
});

test.each([
  [/^the left face: The ball's next square/, { collides: () => false }],
  [/^the left face: The boxes are apart/, { collides: (b, w) => b.x + b.vx + b.r >= w.left }],
  [/^the left face: It tests where the ball is/, { collides: (b, w) => lab.collides({ ...b, vx: 0, vy: 0 }, w) }],
  [/^the left face: Both parts/, { reflect: ({ vx, vy }) => ({ vx: -vx, vy: -vy }) }],
  [
    /^the left face: That is the wrong face/,
    { reflect: ({ vx, vy }) => (Math.abs(vx) > Math.abs(vy) ? { vx: -vx, vy } : { vx, vy: -vy }) },
  ],
  [/^the top face: /, { reflect: ({ vx, vy }) => ({ vx: -vx, vy }) }],
  [/^the next position: Only the ball's edge/, { collides: (b, w) => lab.collides({ ...b, r: 0 }, w) }],
  [
    /^the next position: It tests where/,
    { collides: (b, w) => lab.collides(b, w) || lab.collides({ ...b, vx: 0, vy: 0 }, w) },
  ],
  [/^touching: .*needs an =/, { collides: (b, w) => lab.collides(b, grown(w, -1e-9)) }],
  [
    /^a corner: A circle/,
    {
      collides: ({ x, y, vx, vy, r }, w) =>
        Math.hypot(Math.max(w.left - x - vx, 0, x + vx - w.right), Math.max(w.top - y - vy, 0, y + vy - w.bottom)) <= r,
    },
  ],
  [/^the speed factor: .*missing/, after((v) => v)],
  [
    /^the speed factor: .*one part only/,
    after(({ vx, vy }, f, b) => (vx === b.vx ? { vx, vy: vy * f } : { vx: vx * f, vy })),
  ],
  [/^the speed factor: .*twice/, after(({ vx, vy }, f) => ({ vx: vx * f * f, vy: vy * f * f }))],
  [/^slow balls: .*rounded/, after(({ vx, vy }, f) => ({ vx: Math.round(vx * f), vy: Math.round(vy * f) }))],
  [/^already overlapping: .*shakes/, byLeastOverlap(false)],
])("a wrong one is told %s", (advice, rule) => {
  expect(firstMistake(rule)).toMatch(advice);
});

test("a field that does not exist is named", () => {
  expect(() => firstMistake({ collides: (b) => b.radius > 0 })).toThrow("there is no radius; use r");
});

describe("in the simulation", () => {
  test.each([builtIn("lab3"), json("tests/fixtures/mixed.json"), builtIn("bounce")])(
    "the lab's own functions give the lab's own bytes",
    (table) => {
      expect(snapshot(advance(withRule(table, {}), 60))).toEqual(run({ ...table, rules: "lab" }, 60));
    },
  );

  test("another ball is passed as a wall, however far off", () => {
    const walls = [];
    advance(withRule({ balls: [ball(0, 0), ball(900, 0)] }, { collides: (_, wall) => walls.push(wall) < 0 }), 1);
    expect(walls[0]).toEqual({ left: 895, top: -5, right: 905, bottom: 5, factor: 1 });
  });

  test.each([
    ["a wrong bounce", after(({ vx }, _, b) => ({ vx, vy: -b.vy })), 23, { vx: -2, vy: -1 }],
    ["a missed one", { collides: () => false }, 23, undefined],
    [
      "an early one",
      { collides: (b, w) => lab.collides({ ...b, r: 9 }, w), reflect: ({ vx, vy }) => ({ vx: -vx, vy }) },
      21,
      { vx: -2, vy: 1 },
    ],
  ])("%s is found in the tick that it happens, with its ball and wall", (_, rule, tick, mine) => {
    const table = { rules: "lab", walls: box(100), balls: [ball(20, 20), ball(50, 50, 2, 1)] };
    const worlds = [createSimulation(table), withRule(table, rule)];
    let parting;
    while (!parting && worlds[0].stats.ticks < 99) parting = findParting(...worlds.map((world) => advance(world, 1)));
    expect([worlds[0].stats.ticks, parting]).toMatchObject([
      tick,
      { ball: ballsOf(worlds[0])[1], other: wallsOf(worlds[0])[3], mine },
    ]);
    expect(findParting(...worlds.map((world) => advance(world, 1)))).toBeUndefined();
  });
});
