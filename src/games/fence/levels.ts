// Levels are generated from the seed and the level number. Any change to the result breaks existing replays.
import { hypot, type Rect, seededRandom, type TableInput } from "../../kit/rules.ts";
import { around, CELL, FIELD, overlap } from "./field.ts";

type Ball = NonNullable<TableInput["balls"]>[number];

const MAX_BALLS = 40;
const MAX_OBSTACLES = 6;
const BALL_COLORS = ["#ffd166", "#f79ad3", "#8fd3ff", "#7ee0a3", "#ffa96b", "#c3a6ff"];

export const ticksFor = (level: number): number => 60 * (45 + 15 * level);

/** Each level adds a ball. Obstacles appear from level 3, and balls of mixed sizes from level 4. */
export function layoutOf(seed: number, level: number): { walls: Rect[]; balls: Ball[] } {
  const random = seededRandom(Math.imul(seed, 1009) + level);
  const between = (min: number, max: number): number => min + (max - min) * random();
  const cells = (min: number, max: number): number => CELL * Math.floor(between(min, max + 1));
  const walls: Rect[] = [];
  while (walls.length < Math.min(Math.floor((level - 1) / 2), MAX_OBSTACLES)) {
    const [left, top] = [cells(4, 32), cells(4, 24)];
    const wall = { left, top, right: left + cells(2, 4), bottom: top + cells(2, 4) };
    if (!walls.some((other) => overlap(other, wall, 3 * CELL))) walls.push(wall);
  }
  const balls: Ball[] = [];
  while (balls.length < Math.min(level + 1, MAX_BALLS)) {
    const r = level < 4 ? 7 : [7, 5, 10][balls.length % 3];
    const [x, y] = [between(30, FIELD.right - 30), between(30, FIELD.bottom - 30)];
    const taken = [...walls, ...balls.map((ball) => around(ball.x, ball.y, ball.r))];
    if (taken.some((box) => overlap(box, around(x, y, r + 2)))) continue;
    const [dx, dy] = [0, 1].map(() => between(0.6, 1) * (random() < 0.5 ? -1 : 1));
    const pace = Math.min(2 + 0.05 * level, 3) / hypot(dx, dy);
    balls.push({ x, y, vx: dx * pace, vy: dy * pace, r, color: BALL_COLORS[balls.length % BALL_COLORS.length] });
  }
  return { walls, balls };
}

export const BORDER = 8;

export function fenceTable(seed: number): TableInput {
  const [right, bottom] = [FIELD.right + BORDER, FIELD.bottom + BORDER];
  return {
    name: "Fence",
    hint: "Fence off 75% of the field. A ball that touches a growing fence costs a life.",
    maxSpeed: 4.5,
    fence: { seed, time: ticksFor(1) },
    walls: [
      { left: -BORDER, top: -BORDER, right, bottom: 0 },
      { left: -BORDER, top: FIELD.bottom, right, bottom },
      { ...FIELD, left: -BORDER, right: 0 },
      { ...FIELD, left: FIELD.right, right },
    ],
    balls: layoutOf(seed, 1).balls,
  };
}
