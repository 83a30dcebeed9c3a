import type { Painter } from "../../kit/looks.ts";
import { hypot, type Point } from "../../kit/rules.ts";
import { dialOf } from "./controls.ts";
import { isPersonsTurn, targetsOf } from "./eightBall.ts";
import { type Guide, guideFor } from "./guide.ts";
import { aimOf, ballsOf, has, numberOf, type Pool, placeOf } from "./state.ts";

const [WHITE, GOLD, RED] = ["#fbf7ea", "#ffd166", "#d6272e"];

/** The drawn colours of the cue ball and balls 1 to 8. A striped ball n has the colour of ball n - 8. */
const PAINTS = [WHITE, "#f7c515", "#1f5fe0", "#e0282e", "#7b35c4", "#f7791a", "#0a5c2e", "#8c2a1c", "#14141a"];

export function drawShadows(paint: Painter, world: Pool): void {
  for (const { x, y, r } of ballsOf(world).map(paint.ballAt)) paint.glow(x + r / 4, y + r / 3, 1.9 * r, "#000000", 1);
}

export function drawBall(paint: Painter, world: Pool, ball: number): void {
  const { Pole, Color } = world.components;
  const [{ x, y, r }, number] = [paint.ballAt(ball), numberOf(world, ball)];
  // A ball has the same marking on two opposite sides, so draw the one that faces the viewer.
  const near = Pole.z[ball] < 0 ? -r : r;
  const [pole, height] = [
    { x: x + near * Pole.x[ball], y: y + near * Pole.y[ball] },
    Math.min(Math.abs(Pole.z[ball]), 1),
  ];
  const angle = Math.atan2(pole.y - y, pole.x - x);
  paint.disc(x, y, r, PAINTS[number > 8 ? number - 8 : number] ?? (Color.value[ball] < 0 ? GOLD : Color.value[ball]));
  if (number > 0) {
    const tilt = Math.round(Math.acos(height) / (Math.PI / 18));
    paint.image(`${number > 8 ? "stripe" : "solid"}${tilt}`, { x, y }, 2 * r, 2 * r, { angle });
  }
  const mark = { x: x + 0.85 * (pole.x - x), y: y + 0.85 * (pole.y - y) };
  if (number === 0) paint.disc(mark.x, mark.y, 0.15 * r, RED);
  else if (number > 0 && height > 0.55) paint.text(mark, String(number), { size: 0.78 * r, color: "#14141a" });
  paint.image("shine", { x, y }, 2 * r, 2 * r);
}

/** Computing an aiming line runs the simulation, so the line is cached until the aim changes or a ball moves. */
const guides = new WeakMap<Pool, { key: string; guide: Guide }>();

export function drawAim(paint: Painter, world: Pool, ball: number): void {
  const [aim, { x, y, r }] = [aimOf(world), paint.ballAt(ball)];
  if (world.components.EightBall.isInHand[world.table]) {
    paint.ring({ x, y }, 2 * r, GOLD, 3);
    return;
  }
  const back = r * (1.5 + 4 * aim.power + 12.5);
  if (isPersonsTurn(world)) {
    const key = JSON.stringify([aim, ballsOf(world).map((each) => placeOf(world, each))]);
    const guide = guides.get(world)?.key === key ? (guides.get(world)?.guide as Guide) : guideFor(world, aim);
    guides.set(world, { key, guide });
    drawGuide(paint, world, guide, r);
  }
  paint.image("cue", { x: x - back * Math.cos(aim.angle), y: y - back * Math.sin(aim.angle) }, 25 * r, 0.85 * r, {
    angle: aim.angle,
  });
}

function drawGuide(paint: Painter, world: Pool, { before, after, hit }: Guide, r: number): void {
  const drawPath = (points: Point[], color: string, alpha: number): void => {
    for (let i = 1; i < points.length; i++) paint.line(points[i - 1], points[i], color, 2, alpha);
  };
  drawPath(before, WHITE, 0.8);
  drawPath(after, "#9fe3ff", 0.7);
  const isWrong =
    !!hit &&
    has(world, "EightBall") &&
    !(targetsOf(world, world.components.EightBall.turn[world.table]) & (1 << numberOf(world, hit.ball)));
  if (after.length > 0) paint.ring(after[0], r, isWrong ? RED : WHITE, 2);
  if (isWrong) paint.text(after[0], "✕", { size: 1.4 * r, color: RED });
  else if (hit) {
    const { x, y } = placeOf(world, hit.ball);
    paint.arrow({ x: x + r * hit.dx, y: y + r * hit.dy }, { x: x + 8 * r * hit.dx, y: y + 8 * r * hit.dy }, GOLD, 2);
  }
}

/** Draws the spin dial and the power bar. Both stay upright on screen when the table is rotated. */
export function drawDial(paint: Painter, world: Pool): void {
  const [{ x, y, r }, { follow, side, power }, { isTurned }] = [dialOf(world), aimOf(world), paint.viewport];
  const on = (right: number, up: number): Point =>
    isTurned ? { x: x + up * r, y: y + right * r } : { x: x + right * r, y: y - up * r };
  const along = (radii: number): Point => ({ x, y: y + radii * r });
  const style = { size: 0.36 * r, color: "#c9d8d0" };
  paint.capsule({ ...along(-1.7), x2: x, y2: y - 4.6 * r, r: r / 5 }, "#25352e");
  paint.capsule({ ...along(-1.7), x2: x, y2: y - (1.7 + 2.9 * power) * r, r: r / 5 }, GOLD);
  paint.text(isTurned ? on(-3.2, 0.55) : along(-5.1), `${Math.round(100 * power)}%`, style);
  if (!has(world, "Cloth")) return;
  const spot = on(0.7 * side, 0.7 * follow);
  paint.sphere(x, y, r, WHITE);
  paint.line(on(-0.8, 0), on(0.8, 0), "#000000", 1, 0.25);
  paint.line(on(0, -0.8), on(0, 0.8), "#000000", 1, 0.25);
  paint.disc(spot.x, spot.y, r / 6, RED);
  const words = [
    Math.abs(follow) > 0.1 && (follow > 0 ? "Follow" : "Draw"),
    Math.abs(side) > 0.1 && (side > 0 ? "Right" : "Left"),
  ];
  for (const [i, word] of (hypot(follow, side) > 0.15 ? words.filter((each) => !!each) : ["Spin"]).entries()) {
    paint.text(isTurned ? on(2.6, 0.2 - 0.45 * i) : along(1.4 + 0.45 * i), String(word), style);
  }
}
