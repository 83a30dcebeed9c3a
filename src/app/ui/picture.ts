// A small, still picture of a table, for the pickers.

import { declaredPlugins } from "../../builtIn.ts";
import { capsuleBox } from "../../math/capsule.ts";
import { boundsOf, height, square, width } from "../../math/rect.ts";
import { ballColor, COLORS, wallColor } from "../../render/palette.ts";
import { railCapsule, wallRect } from "../../sim/bodies.ts";
import { colorText } from "../../sim/color.ts";
import { ballsOf, pocketsOf, railsOf, wallsOf } from "../../sim/queries.ts";
import { buildWorld } from "../../table/load.ts";
import type { Table } from "../../table/schema.ts";
import { make } from "../../view/dom.ts";

const [WIDTH, HEIGHT] = [240, 150];

/** More random balls than this would not show in the picture, and would be slow to scatter. */
const MAX_SCATTERED = 1500;

export function pictureOf(given: Table): HTMLCanvasElement {
  const scatter = given.scatter && { ...given.scatter, count: Math.min(given.scatter.count, MAX_SCATTERED) };
  const world = buildWorld({ ...given, scatter }, declaredPlugins(given));
  const { Position, Radius, Pocket } = world.components;
  const [walls, rails] = [
    wallsOf(world).map((wall) => wallRect(world, wall)),
    railsOf(world).map((rail) => railCapsule(world, rail)),
  ];
  const balls = ballsOf(world).map((ball) => square(Position.x[ball], Position.y[ball], Radius.value[ball]));
  const bounds = boundsOf([...walls, ...rails.map((rail) => capsuleBox(rail)), ...balls]);
  const scale = 0.92 * Math.min(WIDTH / width(bounds), HEIGHT / height(bounds));

  const canvas = make("canvas", { width: WIDTH, height: HEIGHT, ariaHidden: "true" });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(
    scale,
    0,
    0,
    scale,
    (WIDTH - scale * (bounds.left + bounds.right)) / 2,
    (HEIGHT - scale * (bounds.top + bounds.bottom)) / 2,
  );
  context.lineCap = "round";
  const stroke = (color: number, r: number, x: number, y: number, x2 = x, y2 = y): void => {
    Object.assign(context, { strokeStyle: colorText(color), lineWidth: Math.max(2 * r, 2 / scale) });
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x2 + 0.01 / scale, y2);
    context.stroke();
  };
  for (const [i, rect] of walls.entries()) {
    context.fillStyle = colorText(wallColor(world, wallsOf(world)[i]));
    context.fillRect(rect.left, rect.top, Math.max(width(rect), 1 / scale), Math.max(height(rect), 1 / scale));
  }
  for (const [i, { x, y, x2, y2, r }] of rails.entries()) stroke(wallColor(world, railsOf(world)[i]), r, x, y, x2, y2);
  for (const pocket of pocketsOf(world)) {
    stroke(COLORS.pocket, Pocket.radius[pocket], Position.x[pocket], Position.y[pocket]);
    stroke(COLORS.hole, Pocket.radius[pocket] - 2 / scale, Position.x[pocket], Position.y[pocket]);
  }
  for (const ball of ballsOf(world))
    stroke(ballColor(world, ball), Radius.value[ball], Position.x[ball], Position.y[ball]);
  return canvas;
}
