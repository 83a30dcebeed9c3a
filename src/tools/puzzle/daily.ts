// Puzzles made from a seed. A date must give the same puzzle in every release, so every number and random draw here is
// fixed for good. It tries thousands of paths, so it has its own fast tracer, for one ball among still walls.
import { type Body, createBody, NEVER, timeToRect } from "../../math/impact.ts";
import { between, type Random, seededRandom } from "../../math/random.ts";
import { clamp, distanceTo, encloses, grow, length, overlap, type Point } from "../../math/rect.ts";
import type { Pocket, Wall } from "../../sim/bodies.ts";
import { borderAround } from "../../table/border.ts";
import { checkTable } from "../../table/check.ts";
import type { Table } from "../../table/schema.ts";
import { type Leg, placementsOn } from "./placements.ts";
import { puzzleSection, type StockItem } from "./section.ts";
import { isOfStock } from "./stock.ts";

const INSIDE = { left: 0, top: 0, right: 480, bottom: 400 };
export const PAR = 2;
const GRID = 20;
const POCKET_RADIUS = 20;

/** Blind tries are sampled as FIRSTS first walls, each with SECONDS second ones. At most MOST_LUCKY may win. */
const [FIRSTS, SECONDS, MOST_LUCKY] = [50, 30, 4];

/** How many places for the pocket are tried along each path. */
const SPOTS = 4;

const PLAIN = { width: 80, height: 20, factor: 1 };
const geared = (factor: number): StockItem[] => [
  { ...PLAIN, count: 3 },
  { ...PLAIN, factor, count: 1 },
];
const THEMES: { stock: StockItem[]; bounces: number; speed?: [number, number]; hint: string }[] = [
  { stock: [{ ...PLAIN, count: 4 }], bounces: 3, hint: "No single wall will do." },
  { stock: geared(1.5), bounces: 4, speed: [4, 5], hint: "The pocket wants more speed, and no single wall will do." },
  {
    stock: geared(2 / 3),
    bounces: 4,
    speed: [1.5, 2.5],
    hint: "The pocket wants less speed, and no single wall will do.",
  },
];

interface Layout {
  walls: Wall[];
  ball: Body;
  stock: StockItem[];
  bounces: number;
}

/** The ball's path among the player's walls. A clean path meets no corner, so a player can find it by reasoning. */
interface Path {
  placed: Wall[];
  legs: (Leg & { speed: number })[];
  isClean: boolean;
}

/** Tries every single wall and many pairs, and puts the pocket where only a few of the pairs lead. */
export function generatePuzzle(name: string, seed: number): Table {
  const random = seededRandom(seed);
  const { stock, bounces, speed, hint } = pick(THEMES, random);
  for (;;) {
    const layout = { ...randomLayout(random), stock, bounces };
    const bare = trace(layout, []);
    const singles = nextWalls(layout, bare).map((wall) => trace(layout, [wall]));
    const pairs = Array.from({ length: FIRSTS }, () => pick(singles, random)).flatMap((first) => {
      const seconds = nextWalls(layout, first);
      return Array.from({ length: seconds.length && SECONDS }, () =>
        trace(layout, [...first.placed, pick(seconds, random)]),
      );
    });
    const hasSpeed = (leg: { speed: number }): boolean => !speed || (leg.speed >= speed[0] && leg.speed <= speed[1]);
    const [easy, lucky] = [[bare, ...singles], pairs].map((paths) =>
      paths.flatMap(({ legs }) => legs.filter(hasSpeed)),
    );
    const solutions = pairs.filter(
      ({ isClean, legs }) => isClean && !legs[bounces].isSettled && hasSpeed(legs[bounces]),
    );
    for (const path of solutions.flatMap((each) => new Array<Path>(SPOTS).fill(each))) {
      const pocket = { ...spotOn(path.legs[bounces], random), r: POCKET_RADIUS, speed };
      const reaches = (leg: Leg): boolean => passes(leg, pocket);
      if (!isSolution(layout, path, pocket) || easy.some(reaches)) continue;
      let wins = 0;
      if (lucky.some((leg) => reaches(leg) && ++wins > MOST_LUCKY)) continue;
      const balls = [{ ...layout.ball, color: "#ffd166" }];
      return checkTable(
        {
          name,
          hint,
          puzzle: { stock, bounces, par: PAR },
          walls: layout.walls,
          balls,
          pockets: [pocket],
        },
        [puzzleSection],
      );
    }
  }
}

const pick = <T>(items: T[], random: Random): T => items[Math.floor(random() * items.length)];

function randomLayout(random: Random): Pick<Layout, "walls" | "ball"> {
  const whole = (min: number, max: number): number => Math.floor(between(random, min, max + 1));
  const [across, down] = pick(
    [
      [2.4, 1.8],
      [1.8, 2.4],
      [2.1, 2.15],
      [2.6, 1.5],
    ],
    random,
  );
  const [x, y] = [whole(0, 1) ? whole(35, 95) : whole(385, 445), whole(40, 360)];
  const ball = { x, y, vx: x < 240 ? across : -across, vy: y < 200 ? down : -down, r: 10 };
  const walls = borderAround(INSIDE.right, INSIDE.bottom, 12);
  for (const count = 4 + whole(3, 4); walls.length < count; ) {
    const [w, h] = pick(
      [
        [1, 8],
        [1, 6],
        [8, 1],
        [6, 1],
        [3, 3],
      ],
      random,
    );
    const [left, top] = [GRID * whole(0, 24 - w), GRID * whole(0, 20 - h)];
    const wall = { left, top, right: left + GRID * w, bottom: top + GRID * h, factor: 1 };
    if (distanceTo(wall, x, y) > 70 && !walls.slice(4).some((other) => overlap(grow(other, 2 * GRID), wall)))
      walls.push(wall);
  }
  return { walls, ball };
}

function spotOn({ from, to }: Leg, random: Random): Point {
  const share = between(random, 0.4, 0.9);
  return { x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) };
}

/** Whether a leg enters the pocket, with a margin so that rounding cannot turn a near miss into a real win. */
function passes({ from, to }: Leg, { x, y, r }: Pocket): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return length(from.x + along * dx - x, from.y + along * dy - y) < r + 1;
}

function isSolution({ walls, ball, bounces }: Layout, { placed, legs }: Path, pocket: Pocket): boolean {
  const { x, y, r } = pocket;
  return (
    legs.findIndex((leg) => passes(leg, pocket)) === bounces &&
    length(x - ball.x, y - ball.y) > 150 &&
    [...walls, ...placed].every((wall) => distanceTo(wall, x, y) > r + 2)
  );
}

function nextWalls({ walls, ball, stock }: Layout, { placed, legs }: Path): Wall[] {
  const left = stock.filter((item) => placed.filter((wall) => isOfStock(wall, item)).length < item.count);
  const taken = [...walls, ...placed];
  return placementsOn(legs, left, GRID).filter(
    (wall) =>
      encloses(INSIDE, wall) &&
      !taken.some((other) => overlap(other, wall)) &&
      distanceTo(wall, ball.x, ball.y) >= ball.r,
  );
}

function trace({ walls, ball, bounces }: Layout, placed: Wall[]): Path {
  const body = Object.assign(createBody(), ball);
  const [all, side] = [[...walls, ...placed], { sideX: 0, sideY: 0 }];
  const path: Path = { placed, legs: [], isClean: true };
  for (let isSettled = placed.length > 0; path.legs.length <= bounces; ) {
    let [time, hit] = [NEVER, all[0]];
    for (const wall of all) {
      const next = timeToRect(body, wall, side);
      if (next < time) [time, hit] = [next, wall];
    }
    const { x, y, vx, vy, r } = body;
    body.x += vx * time;
    body.y += vy * time;
    path.legs.push({ from: { x, y }, to: { x: body.x, y: body.y }, r, isSettled, speed: length(vx, vy) });
    const [nx, ny] = [body.x - clamp(body.x, hit.left, hit.right), body.y - clamp(body.y, hit.top, hit.bottom)];
    const push = (2 * (nx * vx + ny * vy)) / (nx * nx + ny * ny);
    body.vx = (vx - push * nx) * hit.factor;
    body.vy = (vy - push * ny) * hit.factor;
    isSettled &&= hit !== placed.at(-1);
    path.isClean &&= nx === 0 || ny === 0;
  }
  return path;
}
