import { describe, expect, test } from "vitest";
import { atan2, bouncesOf, createSimulation, queryInOrder, snapshot, step } from "../../src/index.ts";
import { between, seededRandom } from "../../src/math/random.ts";
import { eventsOf } from "../../src/sim/events.ts";
import { advance, ball, box, deepestInObstacle, expectBalls, fastest, run, runsOf, wall } from "../helpers.ts";

const SHOTS = 25 * runsOf(16, 400);

const railOf = (world) => queryInOrder(world, [world.components.Rail])[0];

/** A flipper at the origin, which swings from `from` to `to` radians below the level. `way` is -1 for its mirror image. */
function flipperTable({ way = 1, length = 70, r = 5, from = 0.5, speed = 0.25, ...table }) {
  const swing = (world) => {
    const { Rail, Spin } = world.components;
    const rail = railOf(world);
    const left = (world.input.up ? -0.5 : 0.5) - atan2(Rail.y2[rail], way * Rail.x2[rail]);
    Spin.value[rail] = Math.abs(left) < 1e-9 ? 0 : way * Math.max(-speed, Math.min(speed, left));
  };
  const flipper = { x: 0, y: 0, x2: way * length * Math.cos(from), y2: length * Math.sin(from), r };
  return createSimulation(
    { ...table, rails: [flipper, ...(table.rails ?? [])] },
    { plugins: [{ name: "flipper", before: [swing] }] },
  );
}

test("no shot passes through a flipper, or leaves faster than it can throw", () => {
  const random = seededRandom(7);
  let hits = 0;
  for (let shot = 0; shot < SHOTS; shot++) {
    const [speed, restitution] = [10 ** between(random, -1.5, 0), [0, 0.3, 0.7, 1][shot % 4]];
    const [r, size, pace] = [between(random, 0.2, 6), between(random, 1, 8), 10 ** between(random, -1, 2.3)];
    const [along, above, heading] = [
      between(random, 15, 68),
      r + size + between(random, 0, 25),
      between(random, 0.5, 2.6),
    ];
    const [x, y] = [along * Math.cos(0.5) + above * Math.sin(0.5), along * Math.sin(0.5) - above * Math.cos(0.5)];
    const balls = [ball(x, y, pace * Math.cos(heading), pace * Math.sin(heading), size)];
    const world = flipperTable({
      r,
      speed,
      restitution,
      friction: shot % 3 ? 0 : 0.3,
      gravity: { y: shot % 5 ? 0.3 : 0 },
      balls,
    });
    let angle = 0.5;
    for (let tick = 0; tick < 12; tick++) {
      const { Position, Velocity, Rail } = world.components;
      const [entity, rail] = [queryInOrder(world, [Velocity])[0], railOf(world)];
      const start = { x: Position.x[entity], y: Position.y[entity], time: 0 };
      step(world, { up: true });
      const [before, after] = [angle, atan2(Rail.y2[rail], Rail.x2[rail])];
      const turns = [start, ...eventsOf(world), { x: Position.x[entity], y: Position.y[entity], time: 1 }];
      // How near the ball's centre comes to the flipper's axis, at moments all along its path.
      let nearest = Infinity;
      for (let leg = 1; leg < turns.length; leg++) {
        for (let share = 0; share <= 1; share += 0.125) {
          const [px, py, time] = ["x", "y", "time"].map(
            (key) => turns[leg - 1][key] * (1 - share) + turns[leg][key] * share,
          );
          const [c, s] = [Math.cos(before + (after - before) * time), Math.sin(before + (after - before) * time)];
          const foot = Math.max(0, Math.min(70, px * c + py * s));
          nearest = Math.min(nearest, Math.hypot(px - foot * c, py - foot * s));
        }
      }
      // The tip's own speed, twice for an elastic hit and once more for the sweep outwards, on top of the ball's.
      const most = pace + 0.3 * (tick + 1) + Math.max(1 + restitution, Math.SQRT2) * 1.05 * speed * (70 + r + size);
      if (nearest < (r + size) * (1 - 1e-6) || Math.hypot(Velocity.x[entity], Velocity.y[entity]) > most) {
        throw new Error(
          `shot ${shot}, tick ${tick}: ${nearest} from the axis, ${JSON.stringify(snapshot(world).balls)}, most ${most}`,
        );
      }
      angle = after;
    }
    hits += world.stats.wallBounces > 0;
  }
  expect(hits).toBeGreaterThan(0.7 * SHOTS);
});

describe.each([0, 0.3])("with friction %f", (friction) => {
  /** The ball rolls down a lane onto the raised flipper. It is let down, and raised again after `delay` ticks. */
  function catchAndShoot(way, delay) {
    const lane = { x: way * -80, y: -50, x2: 0, y2: 0, r: 5 };
    const table = { gravity: { y: 0.2 }, restitution: 0.3, friction, rollingResistance: 0.02, rails: [lane] };
    const world = flipperTable({ way, from: -0.5, ...table, balls: [ball(way * 30, -45, 0, 0, 8)] });
    for (let tick = 0; tick < 500; tick++) step(world, { up: true });
    const caught = snapshot(world);
    advance(world, delay);
    for (let tick = 0; tick < 6; tick++) step(world, { up: true });
    return { caught, shot: snapshot(world).balls[0] };
  }

  test("a ball is caught on a raised flipper, lies still, and goes further right the later it is shot", () => {
    const tries = [16, 22, 28, 34].map((delay) => catchAndShoot(1, delay));
    expect(fastest(tries[0].caught)).toBe(0);
    const headings = tries.map(({ shot }) => Math.atan2(shot.vx, -shot.vy));
    expect(tries.every(({ shot }) => shot.vy < -2)).toBe(true);
    expect(new Set(headings.map((each) => each.toFixed(2))).size).toBe(4);
  });

  test("a left and a right flipper shoot alike", () => {
    const [left, right] = [1, -1].map((way) => catchAndShoot(way, 28).shot);
    expectBalls({ balls: [left] }, [{ x: -right.x, y: right.y, vx: -right.vx, vy: right.vy }], 1e-6);
  });
});

test("a ball lies on a slowly turning rail without a bounce", () => {
  const rails = [{ x: 0, y: 0, x2: 200, y2: 0, r: 2, spin: -0.0005 }];
  const after = run({ gravity: { y: 0.2 }, restitution: 0.5, rails, balls: [ball(150, -7.05)] }, 100);
  expect([after.stats.wallBounces, after.balls[0].x < 140, deepestInObstacle(after)]).toEqual([0, true, 0]);
});

test.each([3, 40, 1000])("a windmill of spin %i lets no ball rest within its reach", (spin) => {
  const after = run(
    {
      rails: [{ x: 0, y: 0, x2: 50, y2: 0, r: 0.1, spin }],
      maxSpeed: 1e9,
      balls: [ball(-30, 1, 0, 0, 1), ball(0, 40, 0, 0, 0.5)],
    },
    3,
  );
  expect(after.balls.map(({ x, y }) => Math.hypot(x, y) > 50)).toEqual([true, true]);
});

test.each([
  ["a paddle", "lab", { x: 50, y: 50, r: 10, vx: 3 }],
  ["a paddle", "exact", { x: 50, y: 50, r: 10, vx: 3 }],
  ["an arm", "exact", { x: 86.5, y: 120, x2: 66, y2: 30, r: 3, spin: 0.02 }],
])("%s under %s rules waits rather than squeeze a ball, and goes on once that is gone", (_, rules, rail) => {
  const table = { rules, restitution: 0, drag: 0.1, walls: box(100, 130), rails: [rail], balls: [ball(95, 50)] };
  const pinned = run(table, 40);
  const reach = ({ rails: [{ x, x2 = x }] }) => x2;
  expect([reach(pinned) > 75, reach(pinned) < 87, fastest(pinned) < 1]).toEqual([true, true, true]);
  expect(deepestInObstacle(pinned)).toBeLessThan(1e-6);
  expect(reach(run({ ...pinned, balls: [] }, 5))).toBeGreaterThan(reach(pinned) + 8);
});

describe.each(["lab", "exact"])("under %s rules", (rules) => {
  test("a rail moves when a system only writes its velocity, and that survives a save", () => {
    const world = createSimulation({ rules, rails: [{ x: 0, y: 0, x2: 10, y2: 0, r: 1 }] });
    world.components.Velocity.y[railOf(world)] = 2;
    expect(run(snapshot(advance(world, 2)), 1).rails).toMatchObject([{ x: 0, y: 6, x2: 10, y2: 6, vy: 2 }]);
  });
});

test("a moving peg gives a puck twice its speed, and is listed as a rail", () => {
  const world = advance(createSimulation({ rails: [{ x: 0, y: 0, r: 10, vx: 8 }], balls: [ball(19, 0)] }), 1);
  expect([bouncesOf(world), snapshot(world).balls[0].vx]).toMatchObject([[{ kind: "rail", time: 0.5 }], 16]);
});

describe("a rail whose ends are written", () => {
  function shoved(table, move, ticks) {
    const system = (world) => move(world.components, railOf(world), world.stats.ticks + 1);
    return snapshot(advance(createSimulation(table, { plugins: [{ name: "mover", before: [system] }] }), ticks));
  }
  const slide = ({ Position, Rail }, rail) => {
    Position.x[rail] += 17;
    Rail.x2[rail] += 17;
  };
  const rails = [{ x: 0, y: -40, x2: 0, y2: 40, r: 1 }];

  test("shoves a row of balls ahead, and gives them no speed", () => {
    const after = shoved({ rails, balls: [ball(10, 0, 0, 0, 2), ball(20, 0, 0, 0, 2)] }, slide, 3);
    expectBalls(
      after,
      [
        { x: 54, y: 0, vx: 0 },
        { x: 58, y: 0, vx: 0 },
      ],
      0.02,
    );
  });

  test("stops short where they jam", () => {
    const after = shoved({ rails, walls: [wall(30, -99, 31, 99)], balls: [ball(10, 0), ball(21, 0)] }, slide, 5);
    expect([after.rails[0].x > 6, after.rails[0].x <= 9, deepestInObstacle(after) < 1e-5]).toEqual([true, true, true]);
  });

  test("sweeps a ball round with it", () => {
    const turn = ({ Rail }, rail, tick) => {
      [Rail.x2[rail], Rail.y2[rail]] = [80 * Math.cos(0.4 * tick), 80 * Math.sin(0.4 * tick)];
    };
    const [{ x, y }] = shoved(
      { rails: [{ x: 0, y: 0, x2: 80, y2: 0, r: 1 }], balls: [ball(30, 10, 0, 0, 2)] },
      turn,
      4,
    ).balls;
    expect(Math.atan2(y, x)).toBeGreaterThan(1.6);
  });
});
