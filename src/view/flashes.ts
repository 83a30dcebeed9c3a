// Rings where balls bounce, and sparks for a win. No tick reads them, so they may use real time and Math.random.

import { entityExists } from "bitecs";
import { intersection, length, type Point, type Rect, square } from "../math/rect.ts";
import type { Painter } from "../render/painter.ts";
import { ballColor, COLORS, wallColor } from "../render/palette.ts";
import { wallRect } from "../sim/bodies.ts";
import { eventsOf } from "../sim/events.ts";
import { isRail } from "../sim/obstacles.ts";
import { ballsOf, pocketsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import { type View, worldIn } from "./view.ts";

const MAX_FLASHES = 60;
const MAX_BALLS_FLASHING = 150;
const SPARKS = 220;

export const wantsCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Adds flashes for the events of the tick that has just run. */
export function flashBounces({ flashes }: View, world: World): void {
  const room = MAX_FLASHES - flashes.length;
  const { count, crossings } = world.events;
  if (count + crossings.length === 0 || room <= 0 || ballsOf(world).length > MAX_BALLS_FLASHING || wantsCalm()) return;
  const { Position, Radius, SpeedFactor } = world.components;
  for (const { ball } of crossings.filter(({ kind }) => kind === "enter").slice(0, room)) {
    flashes.push({
      world,
      x: Position.x[ball],
      y: Position.y[ball],
      color: COLORS.hint,
      size: 30,
      age: 0,
      lifeMs: 400,
    });
  }
  for (const { kind, ball, other, x, y, nx, ny } of eventsOf(world, room)) {
    if (kind === "pocket" || kind === "refusal") {
      const color = kind === "pocket" ? ballColor(world, ball) : COLORS.warning;
      flashes.push({ world, x: Position.x[other], y: Position.y[other], color, size: 70, age: 0, lifeMs: 600 });
    } else if (kind === "ball" || kind === "wall") {
      const toContact = Radius.value[ball] / length(nx, ny);
      const isGeared = kind === "wall" && SpeedFactor.value[other] !== 1;
      const look = isGeared ? { color: wallColor(world, other), size: 30 } : { color: COLORS.mark, size: 11 };
      const flash = { world, x: x - nx * toContact, y: y - ny * toContact, ...look, age: 0, lifeMs: 260 };
      flashes.push(flash);
      if (kind === "wall" && !isRail(world, other) && entityExists(world, other))
        flashes.push({ ...flash, lights: wallRect(world, other) });
    }
  }
}

/** Sparks burst from these points: by default, from the pockets. */
export function celebrate(view: View, points?: Point[]): void {
  const world = worldIn(view);
  const { x, y } = world.components.Position;
  const sources = wantsCalm() ? [] : (points ?? pocketsOf(world).map((pocket) => ({ x: x[pocket], y: y[pocket] })));
  for (const source of sources.slice(0, 3)) {
    for (const age of [0, -0.15, -0.3])
      view.flashes.push({ world, ...source, color: COLORS.accent, size: 260, age, lifeMs: 900 });
  }
  for (let i = 0; i < SPARKS && sources.length > 0; i++) {
    const color = [COLORS.accent, 0xffd166, 0xf79ad3, COLORS.mark][Math.floor(4 * Math.random())];
    const flight = { heading: 2 * Math.PI * Math.random(), size: 60 + 340 * Math.random() };
    view.flashes.push({ world, ...sources[i % sources.length], color, ...flight, age: -i / SPARKS / 3, lifeMs: 1300 });
  }
}

export function ageFlashes(view: View, elapsedMs: number): void {
  for (const flash of view.flashes) flash.age += elapsedMs / flash.lifeMs;
  view.flashes = view.flashes.filter(({ age }) => age < 1);
}

export function drawFlashes({ flashes }: View, paint: Painter, shown: World): void {
  for (const { world, x, y, color, size, age, heading, lights, text } of flashes) {
    if (world !== shown || age < 0) continue;
    const reach = paint.pixels(size * (1 - (1 - age) ** 3));
    if (text) {
      const rise = paint.isCalm ? 0 : reach;
      const at = paint.viewport.isTurned ? { x: x + rise, y } : { x, y: y - rise };
      paint.text(at, text, { color, size: paint.pixels(18), alpha: 2 - 2 * age });
    } else if (lights) pulse(paint, lights, { x, y }, 1 - age);
    else if (heading === undefined) paint.ring({ x, y }, reach, color, 3 * (1 - age), 1 - age * age);
    else
      paint.disc(
        x + reach * Math.cos(heading),
        y + reach * Math.sin(heading),
        paint.pixels(Math.min(2 + size / 40, 6) * (1 - age)),
        color,
      );
  }
}

/** The wall is brightest where it was hit. */
function pulse(paint: Painter, wall: Rect, { x, y }: Point, strength: number): void {
  for (const reach of [14, 30, 55].map(paint.pixels)) {
    const part = intersection(wall, square(x, y, reach));
    if (part.left < part.right && part.top < part.bottom) paint.fill(part, COLORS.mark, 0.17 * strength);
  }
}
