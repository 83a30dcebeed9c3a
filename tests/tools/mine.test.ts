import variant from "@jitl/quickjs-wasmfile-release-sync";
import { describe, expect, test } from "vitest";
import { createSimulation, snapshot } from "../../src/index.ts";
import * as lab from "../../src/sim/lab/rule.ts";
import { ballsOf, wallsOf } from "../../src/sim/queries.ts";
import { MEMORY_PAGES } from "../../src/tools/mine/limits.ts";
import { firstProblem, mark } from "../../src/tools/mine/marking.ts";
import { sandboxFor } from "../../src/tools/mine/pageSandbox.ts";
import { findParting, mayBothBeRight } from "../../src/tools/mine/parting.ts";
import { createSandbox } from "../../src/tools/mine/sandbox.ts";
import * as student from "../fixtures/rules/right.js";
import { advance, ball, box, builtIn, json, run, text } from "../helpers.ts";

/** Each call gets copies, as in the sandbox. */
function ruleWith(changes) {
  const { collides, reflect } = { ...lab, ...changes };
  return { collides: (b, w) => collides({ ...b }, { ...w }), reflect: (b, w) => reflect({ ...b }, { ...w }) };
}
const withRule = (table, changes) =>
  Object.assign(createSimulation({ ...table, rules: "lab" }), { ownRule: ruleWith(changes) });

function firstMistake(changes) {
  const { name, fault } = mark(() => ruleWith(changes)).verdicts.find((verdict) => verdict.fault) ?? {};
  return name && `${name}: ${fault.advice}`;
}

const sandboxed = (source) =>
  createSandbox({ name: "rule.js", source }, () => {}, variant, new WebAssembly.Memory(MEMORY_PAGES));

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

test("choosing the face from the ball's centre is a mistake", () => {
  const byCentre = ({ x, vx, vy }, { left, right, factor }) =>
    x < left || x > right ? { vx: -vx * factor, vy: vy * factor } : { vx: vx * factor, vy: -vy * factor };
  expect(firstMistake({ reflect: byCentre })).toMatch(/^the top face: That is the wrong face/);
});

test.each([
  ["ball.radius", "a ball has no radius; use r"],
  ["wall.speed", "a wall has no speed; use factor"],
])("%s is named as a field that does not exist", async (field, message) => {
  const source = text("assets/rule.js").replace("return false", `return ${field} > 0`);
  expect(firstProblem(mark(await sandboxed(source)))).toContain(message);
});

test("the untouched starter passes nothing, and is told only what is true of it", async () => {
  const { passed, verdicts } = mark(await sandboxed(text("assets/rule.js")));
  const advice = new Set(verdicts.map(({ fault }) => fault.advice.slice(0, 22)));
  expect([passed, [...advice]]).toEqual([0, ["The ball's next square", "The ball flies on into"]]);
});

test("the page's engine stops a rule that takes all its memory at once", async () => {
  const source = "const all = [];\nfor (;;) all.push(new Float64Array(3e6));";
  expect(firstProblem(mark(await sandboxFor({ name: "rule.js", source }, () => {})))).toMatch(
    /^line 2: .*out of memory/,
  );
});

test("a rule in the sandbox gives the bytes that it gives outside", async () => {
  const ownRule = (await sandboxed(text("tests/fixtures/rules/right.js")))();
  const [inside, outside] = [ownRule, student].map((rule) => snapshot(advance(withRule(builtIn("lab3"), rule), 100)));
  expect([inside, inside.stats.wallBounces > 0]).toEqual([outside, true]);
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

  test.each([
    ["the other face at a corner", ball(44, 44, 2, 2), ({ vx, vy }) => ({ vx: -vx, vy }), true],
    ["a wrong speed at a corner", ball(44, 44, 2, 2), ({ vx, vy }) => ({ vx: -2 * vx, vy }), false],
    ["the other axis in the middle of a face", ball(44, 70, 2, 2), ({ vx, vy }) => ({ vx, vy: -vy }), false],
  ])("the race allows that both rules may be right only where there is a choice: %s", (_, start, reflect, allows) => {
    const table = { rules: "lab", walls: [{ left: 50, top: 50, right: 90, bottom: 90 }], balls: [start] };
    const worlds = [createSimulation(table), withRule(table, { reflect })].map((world) => advance(world, 1));
    expect(mayBothBeRight(worlds[0], findParting(...worlds))).toBe(allows);
  });
});
