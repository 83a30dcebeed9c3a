import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSimulation, parseTable, snapshot } from "../../src/index.ts";
import { between, seededRandom } from "../../src/math/random.ts";
import { formatTable } from "../../src/table/format.ts";
import { deepestOverlap, escaped } from "../bench/metrics.mjs";
import { shelves } from "../bench/scenes.mjs";
import {
  advance,
  ball,
  box,
  deepestInObstacle,
  energy,
  expectBalls,
  hash,
  json,
  run,
  runsOf,
  wall,
} from "../helpers.ts";
import { exactTick, labTick } from "./allPairs.ts";

const RUNS = { seed: 2026, numRuns: runsOf(25, 200) };
const whole = (min, max) => fc.integer({ min, max });

/** Obstacles, a big ball, a stray one and speeds on both sides of a ball's size: every path of the broad phase. */
const looseTables = fc
  .record({ seed: whole(0, 1e9), count: whole(1, 90), obstacles: whole(0, 20), speed: fc.constantFrom(1, 8, 40) })
  .map(({ seed, count, obstacles, speed }) => {
    const random = seededRandom(seed);
    const walls = Array.from({ length: obstacles }, (_, i) => {
      const [x, y] = [between(random, 90, 360), between(random, 0, 360)];
      return wall(x, y, x + between(random, 0.1, 40), y + between(random, 0.1, 40), [1, 1.5, 0.8][i % 3]);
    });
    const balls = [ball(45, 200, random(), speed * random(), 40, { mass: 50 }), ball(1e7, -1e7, 1, 1)];
    const scatter = { count, seed, radius: [2, 6], speed: [0, speed] };
    return { walls: [...box(400), ...walls], balls: balls.slice(0, seed % 3), scatter, maxSpeed: 1.5 * speed };
  });

/** Rails, pegs, moving walls, gravity and restitution, in any mix. */
const richTables = fc
  .record({
    seed: whole(0, 1e9),
    count: whole(1, 50),
    pull: fc.constantFrom(0, 0.02, 0.3),
    restitution: fc.constantFrom(1, 0.8, 0.3),
    movers: whole(0, 2),
  })
  .map(({ seed, count, pull, restitution, movers }) => {
    const random = seededRandom(seed);
    const rails = Array.from({ length: 8 }, (_, i) => {
      const [x, y] = [between(random, 40, 260), between(random, 40, 260)];
      const end = i % 3 ? { x2: x + between(random, -70, 70), y2: y + between(random, -70, 70) } : {};
      return {
        x,
        y,
        ...end,
        r: between(random, 0.1, 6),
        factor: i === 1 ? 1.5 : 1,
        restitution: i === 2 ? 0.6 : undefined,
      };
    });
    const moving = [
      { ...wall(50, 100, 53, 160), vx: 2.5 },
      { ...wall(150, 250, 200, 270), vx: -1, vy: -3 },
    ].slice(0, movers);
    const scatter = { count, seed, radius: [2, 6], speed: [4, 25] };
    return { gravity: { x: pull / 3, y: pull }, restitution, walls: [...box(300), ...moving], rails, scatter };
  });
const railTables = richTables.map(({ rails, scatter }) => ({
  walls: box(300),
  rails: rails.map((rail) => ({ ...rail, restitution: undefined })),
  scatter,
}));

/** Small whole numbers, so that ties, touches and overlaps are the rule. */
const obstacle = fc.tuple(whole(0, 25), whole(0, 25), whole(1, 5), whole(1, 5), fc.constantFrom(1, 1.5, 0.5));
const latticeTables = fc.record({
  walls: fc
    .array(obstacle, { maxLength: 16 })
    .map((list) => [...box(30), ...list.map(([x, y, w, h, factor]) => wall(x, y, x + w, y + h, factor))]),
  balls: fc.array(fc.record({ x: whole(2, 28), y: whole(2, 28), vx: whole(-4, 4), vy: whole(-4, 4), r: whole(1, 2) }), {
    maxLength: 40,
    size: "max",
  }),
  maxSpeed: fc.constant(6),
});

test.each([
  ["loose", looseTables],
  ["lattice", latticeTables],
  ["rail", railTables],
])("lab rules equal the all-pairs version, bit for bit, on %s tables", (_, tables) => {
  const property = fc.property(tables, (table) => {
    const world = createSimulation({ ...table, rules: "lab" });
    const plain = snapshot(world);
    for (; plain.stats.ticks < 20; plain.stats.ticks++) labTick(plain);
    expect(JSON.stringify(snapshot(advance(world, 20)))).toBe(JSON.stringify(plain));
  });
  fc.assert(property, RUNS);
});

test("exact rules agree with the all-pairs version", () => {
  const property = fc.property(looseTables, (table) => {
    const world = createSimulation(table);
    // Rounding error grows with every bounce, so each tick starts from the same state.
    for (let tick = 0; tick < 3; tick++) {
      const plain = snapshot(world);
      exactTick(plain);
      const after = snapshot(advance(world, 1));
      expect(after.stats).toEqual({ ...plain.stats, ticks: tick + 1 });
      expectBalls(after, plain.balls, 1e-3);
    }
  });
  fc.assert(property, RUNS);
});

test("so they do with rails, moving walls, gravity and restitution, wherever nothing rests or waits", () => {
  let [judged, bounces] = [0, 0];
  const property = fc.property(richTables, (table) => {
    const world = createSimulation(table);
    for (let tick = 0; tick < 3; tick++) {
      const plain = snapshot(world);
      const isPlain = exactTick(plain);
      const after = snapshot(advance(world, 1));
      const waits = [...world.tick.motions.values()].some(({ until }) => until < 1);
      if (!isPlain || waits || after.loads || world.events.energyLostAtRest) continue;
      expect(after.stats).toEqual({ ...plain.stats, ticks: tick + 1 });
      expectBalls(after, plain.balls, 1e-6);
      judged++;
      bounces += world.events.count;
    }
  });
  fc.assert(property, RUNS);
  expect(Math.min(judged / 2, bounces / 10)).toBeGreaterThan(RUNS.numRuns);
});

test("on such tables no ball overlaps anything or escapes", () => {
  const property = fc.property(richTables, (table) => {
    const world = createSimulation({ ...table, maxSpeed: 30 });
    for (let part = 0; part < 8; part++) {
      const now = snapshot(advance(world, 10));
      expect(Math.max(deepestOverlap(now.balls), deepestInObstacle(now))).toBeLessThan(1e-6);
      expect(escaped(now.balls, box(300))).toBe(0);
    }
  });
  fc.assert(property, RUNS);
});

test("under exact rules, touching balls on a lattice never overlap, escape or change the energy", () => {
  const property = fc.property(latticeTables, ({ balls: all }) => {
    const balls = all.filter((a, i) => all.slice(0, i).every((b) => Math.hypot(a.x - b.x, a.y - b.y) >= a.r + b.r));
    const after = run({ walls: box(30, 30, 0.01), balls }, 30);
    expect(deepestOverlap(after.balls)).toBeLessThan(1e-7);
    expect(escaped(after.balls, after.walls)).toBe(0);
    expect(energy(after)).toBeCloseTo(energy({ balls }), 8);
  });
  fc.assert(property, RUNS);
});

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  test("ten times the full-width walls and balls take about ten times the checks", () => {
    const [few, many] = [300, 3000].map(
      (count) => advance(createSimulation({ ...shelves(count), rules }), 1).grids.results.checks,
    );
    expect(many / few).toBeLessThan(15);
  });

  const reloaded = (table, first, then) => run(parseTable(formatTable(run(table, first))), then);

  test("saving and loading changes nothing, even among overlaps and pockets", () => {
    const property = fc.property(fc.oneof(looseTables, latticeTables, richTables), (base) => {
      const table = { ...base, rules, drag: 0.01, pockets: [{ x: 20, y: 20, r: 3 }] };
      expect(formatTable(reloaded(table, 4, 6))).toBe(formatTable(run(table, 10)));
    });
    fc.assert(property, RUNS);
  });

  test("nor does it over a long run", () => {
    const table = { ...json("tests/fixtures/mixed.json"), rules };
    expect(hash(reloaded(table, 200, 300).balls)).toBe(hash(run(table, 500).balls));
  });
});
