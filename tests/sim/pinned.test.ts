// Version 1.0.0 gave these snapshots, and every later one must. Never change the hashes or the tables behind them.
import { expect, test } from "vitest";
import { createSimulation, parseTable, snapshot } from "../../src/index.ts";
import { between, seededRandom } from "../../src/math/random.ts";
import { advance, ball, box, hash, json, namesIn, text, wall } from "../helpers.ts";

const HASHES = json("tests/fixtures/pinned-hashes.json");

/** Each kind of table takes another path: the grid's outliers, short look-aheads, ties, jams and pockets. */
const RANDOM = {
  loose(random) {
    const walls = Array.from({ length: 20 * random() }, (_, i) => {
      const [x, y] = [between(random, 90, 360), between(random, 0, 360)];
      return wall(x, y, x + between(random, 0.1, 40), y + between(random, 0.1, 40), [1, 1.5, 0.8][i % 3]);
    });
    const speed = [1, 8, 40][Math.floor(3 * random())];
    const scatter = { count: Math.ceil(120 * random()), seed: Math.floor(1e9 * random()), speed: [0, speed] };
    return {
      walls: [...box(400), ...walls],
      balls: [ball(45, 200, random(), speed * random(), 40, { mass: 50 }), ball(1e7, -1e7, 1, 1)],
      pockets: [{ x: 200, y: 200, r: 15, speed: [0, speed / 2] }],
      scatter: { ...scatter, radius: [2, 6] },
      maxSpeed: 1.5 * speed,
      drag: random() < 0.5 ? 0 : 0.01,
    };
  },
  lattice(random) {
    const whole = (min, max) => Math.floor(between(random, min, max + 1));
    const walls = Array.from({ length: whole(0, 12) }, () => {
      const [x, y] = [whole(0, 25), whole(0, 25)];
      return wall(x, y, x + whole(1, 5), y + whole(1, 5), [1, 1.5, 0.5][whole(0, 2)]);
    });
    const balls = Array.from({ length: whole(1, 40) }, () =>
      ball(whole(2, 28), whole(2, 28), whole(-4, 4), whole(-4, 4), whole(1, 2)),
    );
    return { walls: [...box(30), ...walls], balls, pockets: [{ x: 20, y: 20, r: 2 }], maxSpeed: 6 };
  },
};

function fingerprint(table, stages) {
  const world = createSimulation(table);
  return hash(stages.map((ticks) => ({ ...snapshot(advance(world, ticks)), version: 1 })));
}

for (const rules of ["lab", "exact"]) {
  test.each(namesIn("tests/fixtures/pinned"))(`%s under ${rules} rules`, (name) => {
    const table = parseTable(text(`tests/fixtures/pinned/${name}.json`));
    const stages = name === "crowd" ? [0, 1, 30] : [0, 1, 100, 600];
    expect(fingerprint({ ...table, rules }, stages)).toBe(HASHES[`${name} ${rules}`]);
  });

  test.each(Object.keys(RANDOM))(`40 random %s tables under ${rules} rules`, (kind) => {
    const hashes = Array.from({ length: 40 }, (_, seed) =>
      fingerprint({ ...RANDOM[kind](seededRandom(seed)), rules }, [1, 40]),
    );
    expect(hashes).toEqual(HASHES[`${kind} ${rules}`]);
  });
}
