// Each level follows from the seed and its number. A shared run replays only for as long as none of this changes.
import { between, seededRandom } from "../../math/random.ts";
import { grow, length, overlap, square } from "../../math/rect.ts";
import type { Ball, Wall } from "../../sim/bodies.ts";
import { borderAround } from "../../table/border.ts";
import { checkTable } from "../../table/check.ts";
import type { Table } from "../../table/schema.ts";
import { CELL, FIELD } from "./field.ts";
import { fenceSection } from "./section.ts";

const MAX_BALLS = 40;
const MAX_OBSTACLES = 6;
const BALL_COLORS = ["#ffd166", "#f79ad3", "#8fd3ff", "#7ee0a3", "#ffa96b", "#c3a6ff"];

export const ticksFor = (level: number): number => 60 * (45 + 15 * level);

/** One more ball each time. Obstacles come from level 3, and balls of mixed sizes from level 4. */
export function layoutOf(seed: number, level: number): { walls: Wall[]; balls: Ball[] } {
  const random = seededRandom(Math.imul(seed, 1009) + level);
  const cells = (min: number, max: number): number => CELL * Math.floor(between(random, min, max + 1));
  const walls: Wall[] = [];
  while (walls.length < Math.min(Math.floor((level - 1) / 2), MAX_OBSTACLES)) {
    const [left, top] = [cells(4, 32), cells(4, 24)];
    const wall = { left, top, right: left + cells(2, 4), bottom: top + cells(2, 4), factor: 1 };
    if (!walls.some((other) => overlap(grow(other, 3 * CELL), wall))) walls.push(wall);
  }
  const balls: Ball[] = [];
  while (balls.length < Math.min(level + 1, MAX_BALLS)) {
    const r = level < 4 ? 7 : [7, 5, 10][balls.length % 3];
    const [x, y] = [between(random, 30, FIELD.right - 30), between(random, 30, FIELD.bottom - 30)];
    const taken = [...walls, ...balls.map((ball) => square(ball.x, ball.y, ball.r))];
    if (taken.some((box) => overlap(box, square(x, y, r + 2)))) continue;
    const [dx, dy] = [0, 1].map(() => between(random, 0.6, 1) * (random() < 0.5 ? -1 : 1));
    const pace = Math.min(2 + 0.05 * level, 3) / length(dx, dy);
    balls.push({ x, y, vx: dx * pace, vy: dy * pace, r, color: BALL_COLORS[balls.length % BALL_COLORS.length] });
  }
  return { walls, balls };
}

export const fenceTable = (seed: number): Table =>
  checkTable(
    {
      name: "Fence",
      hint: "Fence off 75% of the field. A ball that touches a growing fence costs a life.",
      maxSpeed: 4.5,
      fence: { seed, time: ticksFor(1) },
      walls: borderAround(FIELD.right, FIELD.bottom, 8),
      balls: layoutOf(seed, 1).balls,
    },
    [fenceSection],
  );
