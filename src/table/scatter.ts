// One seed must give the same balls in every release: the order of the random draws is part of the file format.

import { capsuleBox, capsulePieces } from "../math/capsule.ts";
import { between, randomDirection, seededRandom } from "../math/random.ts";
import { boundsOf, emptyRect, encloses, height, type Rect, square, width } from "../math/rect.ts";
import { type Ball, capsuleOf } from "../sim/bodies.ts";
import { formatCount, TableError } from "./error.ts";
import { createOccupancy } from "./occupancy.ts";
import type { Scatter, Table } from "./schema.ts";

/** The search gives up after TRIES, plus TRIES_PER_BALL for each ball that is asked for. */
const TRIES = 1_000_000;
const TRIES_PER_BALL = 20;

export const takenBoxes = ({ walls, rails = [], balls, pockets }: Table): Rect[] => [
  ...walls,
  ...rails.map(capsuleOf).flatMap(capsulePieces),
  ...[...balls, ...pockets].map(({ x, y, r }) => square(x, y, r)),
];

/** By default, the box around the walls. Rails may stick out of that, so they count only if there is no wall. */
export const scatterArea = ({ scatter, walls, rails = [] }: Table): Rect =>
  scatter?.area ?? boundsOf(walls.length > 0 ? walls : rails.map((rail) => capsuleBox(capsuleOf(rail))));

/** Random balls whose boxes touch nothing, so that they start clear under both sets of rules. */
export function scatterBalls(taken: Rect[], scatter: Scatter, area: Rect): Ball[] {
  const { count, seed, radius, speed, mass } = scatter;
  if (count === 0) return [];
  if (area.left === Infinity) throw new TableError("scatter needs walls: it fills the box around them");
  const noRoom = (detail: string): TableError =>
    new TableError(
      `(${formatCount(count)} balls): they do not fit${detail}; ask for fewer or smaller ones`,
      "scatter.count",
    );
  if (count * 4 * radius[0] * radius[0] > width(area) * height(area)) throw noRoom("");

  const random = seededRandom(seed);
  const occupancy = createOccupancy(taken, count, radius[0] + radius[1]);
  const balls: Ball[] = [];
  const box = emptyRect();
  for (let tries = TRIES + TRIES_PER_BALL * count; balls.length < count; tries--) {
    if (tries === 0) throw noRoom(` (found room for ${formatCount(balls.length)})`);
    const r = between(random, radius[0], radius[1]);
    const x = between(random, area.left + r, area.right - r);
    const y = between(random, area.top + r, area.bottom - r);
    if (!encloses(area, square(x, y, r, box)) || !occupancy.isFree(box)) continue;
    occupancy.take(box);
    const direction = randomDirection(random);
    const pace = between(random, speed[0], speed[1]);
    balls.push({ x, y, vx: pace * direction.x, vy: pace * direction.y, r, ...(mass && { mass }) });
  }
  return balls;
}
