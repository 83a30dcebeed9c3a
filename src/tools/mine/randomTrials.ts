// Behind the teaching cases, a rule is compared with the lab's on seeded random input, wherever the handout leaves no
// choice. Small whole numbers come first, so that the first failure is easy to work through by hand. Every number is a
// multiple of 1/8, so sums are exact in whatever order a rule does them.
import type { Body } from "../../math/impact.ts";
import { type Random, seededRandom } from "../../math/random.ts";
import { distanceTo, type Rect, square } from "../../math/rect.ts";
import { collides, type Obstacle } from "../../sim/lab/rule.ts";
import { asks, ballAt, frees, reflects, type Trial } from "./trials.ts";

/** Each round's upper limits for a wall's place and size, a radius and a speed, and the step between its numbers. */
const ROUNDS = [
  { place: 20, size: 10, r: 3, speed: 4, step: 1, count: 500 },
  { place: 300, size: 100, r: 12, speed: 12, step: 1, count: 400 },
  { place: 60, size: 8, r: 20, speed: 50, step: 1, count: 300 },
  { place: 5000, size: 2000, r: 60, speed: 200, step: 1, count: 200 },
  { place: 100, size: 30, r: 4, speed: 2, step: 1 / 8, count: 300 },
];

type Round = (typeof ROUNDS)[number];

const FACTORS = [1.5, 0.5, 2];
const SIDES = ["left", "right", "top", "bottom"] as const;

/** Each trial with the name of the teaching case that it belongs to. */
export function randomTrials(): [name: string, trial: Trial][] {
  const random = seededRandom(1);
  return ROUNDS.flatMap((round) =>
    Array.from({ length: round.count }, (_, i) => {
      const { ball, wall } = sceneOf(random, round);
      const trials = [...askingCollides(ball, wall), ...askingReflect(ball, wall, FACTORS[i % FACTORS.length])];
      if (round.step === 1) return [...trials, ...(round.size <= 100 && i < 16 ? [overlapping(ball, wall, i)] : [])];
      return trials.flatMap(([name, trial]): [string, Trial][] =>
        /face|next/.test(name) ? [["slow balls", trial]] : [],
      );
    }).flat(),
  );
}

/** A ball whose next place is in or near a wall. One in four has negative coordinates. */
function sceneOf(random: Random, { place, size, r: mostR, speed, step }: Round): { ball: Body; wall: Obstacle } {
  const from = (min: number, max: number): number => min + step * Math.floor((random() * (max - min + step)) / step);
  const least = random() < 0.25 && place > 20 ? -place : 0;
  const [left, top, r] = [from(least, place), from(least, place), from(step, mostR)];
  const [right, bottom] = [left + from(step, size), top + from(step, size)];
  const [vx, vy] = [from(-speed, speed), from(-speed, speed)];
  const around = (low: number, high: number): number => {
    const [edge, reach] = [random() < 0.5 ? low - r : high + r, random() < 0.5 ? 2 : speed];
    return random() < 0.4 ? from(low - r, high + r) : from(edge - reach, edge + reach);
  };
  const ball = ballAt(around(left, right) - vx, around(top, bottom) - vy, vx, vy, r);
  return { ball, wall: { left, top, right, bottom, factor: 1 } };
}

/** How far a box reaches past each of the wall's faces, in the order of SIDES. Less than 0 is a gap. */
const depthsOf = (box: Rect, wall: Rect): number[] => [
  box.right - wall.left,
  wall.right - box.left,
  box.bottom - wall.top,
  wall.bottom - box.top,
];

const nextBox = ({ x, y, vx, vy, r }: Body): Rect => square(x + vx, y + vy, r);

function askingCollides(ball: Body, wall: Obstacle): [string, Trial][] {
  const box = nextBox(ball);
  const depths = depthsOf(box, wall);
  const least = Math.min(...depths);
  const isAtCorner = least >= 0 && distanceTo(wall, ball.x + ball.vx, ball.y + ball.vy) > ball.r;
  // Just touching at a corner would count against two cases at once, so it is skipped.
  if (least === 0 && isAtCorner) return [];
  const verdict =
    least < 0
      ? `stays clear of the wall's ${SIDES[depths.indexOf(least)]} edge`
      : `${least === 0 ? "just touches" : "overlaps"} the wall`;
  const advice = `The next square, with x from ${box.left} to ${box.right} and y from ${box.top} to ${box.bottom}, ${verdict}. Check each comparison: x goes with vx, left and right, and y with vy, top and bottom.`;
  const name = least === 0 ? "touching" : isAtCorner ? "a corner" : "the next position";
  return [[name, asks(ball, advice, wall)]];
}

/**
 * Asks only where every correct rule agrees. The ball must be clear of the wall now. Some rules pick the face that it
 * is beside, and others the face where its next square is least deep, so those must be the same. At a corner, any turn
 * will do.
 */
function askingReflect(ball: Body, wall: Obstacle, factor: number): [string, Trial][] {
  const [now, next] = [depthsOf(square(ball.x, ball.y, ball.r), wall), depthsOf(nextBox(ball), wall)];
  const gaps = now.flatMap((depth, side) => (depth < 0 ? side : []));
  if (!collides(ball, wall) || gaps.length === 0 || now.includes(0) || next.includes(0)) return [];
  const isLeastDeepAtGap = next.every(
    (depth, side) => gaps.includes(side) || depth > Math.min(...gaps.map((gap) => next[gap])),
  );
  if (!isLeastDeepAtGap) return [];
  if (gaps.length === 2) return [["a corner", reflects(ball, ["xy", "x", "y"], wall)]];
  const axis = gaps[0] < 2 ? "x" : "y";
  const trials: [string, Trial][] = [[`the ${SIDES[gaps[0]]} face`, reflects(ball, [axis], wall)]];
  // With an odd speed, a rule that rounds would fail here, and not under slow balls.
  if (ball.vx % 2 === 0 && ball.vy % 2 === 0)
    trials.push(["the speed factor", reflects(ball, [axis], { ...wall, factor })]);
  return trials;
}

/** A ball just inside the middle of a face, on its way in or out. */
function overlapping({ r }: Body, wall: Obstacle, index: number): [string, Trial] {
  const roomy = { ...wall, right: wall.right + 8, bottom: wall.bottom + 8 };
  const [x, y, speed] = [(roomy.left + roomy.right) / 2, (roomy.top + roomy.bottom) / 2, index & 4 ? 1 : -1];
  const ball = [
    ballAt(roomy.left - r + 3, y, speed, 0, r),
    ballAt(roomy.right + r - 3, y, speed, 0, r),
    ballAt(x, roomy.top - r + 3, 0, speed, r),
    ballAt(x, roomy.bottom + r - 3, 0, speed, r),
  ][index % 4];
  return ["already overlapping", frees(ball, roomy)];
}
