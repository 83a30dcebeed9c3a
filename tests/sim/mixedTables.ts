import { createSimulation, snapshot } from "../../src/index.ts";
import { between, seededRandom } from "../../src/math/random.ts";
import { box } from "../helpers.ts";

/** Friction, spin, layers, own values, zones and pockets in any mix. If it `isDriven`, rails move and turn too. */
export function mixedTable(seed, isDriven) {
  const random = seededRandom(seed);
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const surface = () => ({
    friction: oneOf(undefined, undefined, 0, 0.8),
    restitution: oneOf(undefined, undefined, 0, 1),
  });
  const rails = Array.from({ length: 5 }, (_, i) => {
    const [x, y] = [between(random, 40, 260), between(random, 40, 260)];
    const end = i % 3 ? { x2: x + between(random, -60, 60), y2: y + between(random, -60, 60) } : {};
    const motion = oneOf(
      {},
      { spin: oneOf(0.01, -0.1, 0.6) },
      { vx: between(random, -1, 1), vy: between(random, -2, 2), spin: oneOf(0, 0.05) },
    );
    return { x, y, ...end, r: between(random, 0.2, 8), ...surface(), layers: oneOf(1, 3, 3), ...(isDriven && motion) };
  });
  const table = snapshot(
    createSimulation({
      gravity: { x: oneOf(0, 0, 0.03), y: oneOf(0, 0.1, 0.4) },
      restitution: oneOf(1, 0.8, 0.3, 0),
      friction: oneOf(0, 0.1, 0.5, 2),
      rollingResistance: oneOf(0, 0, 0.05),
      maxSpeed: 60,
      walls: box(300, 300, 1).map((each) => ({ ...each, layers: 3, ...surface() })),
      rails,
      zones: [
        { x: 150, y: 150, r: 50 },
        { left: 0, top: 250, right: 100, bottom: 300 },
      ],
      pockets: [{ x: 20, y: 20, r: 6 }],
      scatter: { count: oneOf(1, 6, 30, 70), seed, radius: [3, 9], speed: [0, oneOf(1, 12)] },
    }),
  );
  const balls = table.balls.map((each) => ({
    ...each,
    spin: oneOf(0, between(random, -1, 1)),
    layers: oneOf(1, 1, 2, 3),
    ...(seed % 2 && surface()),
  }));
  return JSON.parse(JSON.stringify({ ...table, balls }));
}
