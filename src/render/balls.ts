import { createPoint, type Point, setPoint } from "../math/rect.ts";
import { brief } from "../math/round.ts";
import { readBody } from "../sim/bodies.ts";
import { NO_COLOR } from "../sim/components.ts";
import { type BallEvent, eventsOf } from "../sim/events.ts";
import { speedOf } from "../sim/measures.ts";
import { ballsOf, pocketsOf } from "../sim/queries.ts";
import type { World } from "../sim/world.ts";
import type { Painter } from "./painter.ts";
import { ballColor, COLORS } from "./palette.ts";
import type { Scene } from "./scene.ts";

/** With more events than this in a tick, nobody can follow a bounce, so balls are drawn along straight lines. */
const MAX_EVENTS_FOLLOWED = 1000;

/** With at most this many balls, each is labelled with its pocket's letter and its speed. */
const MAX_LABELLED = 30;

/** With at most this many balls, tiny ones are drawn large enough to see. More would fill the table. */
const MAX_ENLARGED = 5000;

const MAX_GLOWING = 300;

/** Returns a function that draws a ball where it was `progress` of the way through the last tick. */
export function ballDrawer(
  paint: Painter,
  world: World,
  progress: number,
  isTeaching: boolean,
  labelOf?: Scene["drawings"][number]["labelOf"],
): (ball: number, endX: number, endY: number, r: number, color: number) => void {
  const { Color, Angle, Spin } = world.components;
  const balls = ballsOf(world);
  const [placeOf, place] = [placeAt(world, progress), createPoint()];
  const letters = pocketLetters(world);
  const showsSpeed = pocketsOf(world).some((pocket) => readBody(world, "pocket", pocket).speed);
  const shinyRadius = paint.pixels(2.5);
  const leastRadius = balls.length <= MAX_ENLARGED ? paint.pixels(1.1) : 0;

  return (ball, endX, endY, r, color) => {
    const { x, y } = placeOf(ball, setPoint(place, endX, endY));
    if (balls.length <= MAX_GLOWING) paint.glow(x, y, r + Math.min(1.6 * r, paint.pixels(22)), color, 0.75);
    if (r > shinyRadius) paint.sphere(x, y, r, color);
    else paint.disc(x, y, Math.max(r, leastRadius), color);
    if (r > shinyRadius && (world.tick.hasFriction || Angle.value[ball] || Spin.value[ball])) {
      // A spot shows how the ball turns.
      const angle = angleAt(world, ball, progress);
      paint.disc(x + 0.58 * r * Math.cos(angle), y + 0.58 * r * Math.sin(angle), 0.24 * r, COLORS.hole, 0.6);
    }
    if (balls.length > MAX_LABELLED || !isTeaching) return;
    const letter = (r > paint.pixels(5) ? labelOf?.(world, ball) : undefined) ?? letters.get(Color.value[ball]);
    if (letter) paint.label({ x, y }, letter, "ink");
    if (showsSpeed) paint.label({ x, y: y + r + paint.pixels(11) }, `speed ${brief(speedOf(world, ball))}`);
  };
}

/**
 * Returns a function that finds where a ball was `progress` of the way through the last tick, following its bounces.
 * That function takes the ball's place at the end of the tick in `end`, and overwrites it with the result.
 */
export function placeAt(world: World, progress: number): (ball: number, end?: Point) => Point {
  const { Position } = world.components;
  const { startX, startY, clock } = world.tick;
  const legs = legsAt(world, progress);
  return (ball, end = { x: Position.x[ball], y: Position.y[ball] }) => {
    const { x, y } = end;
    const leg = legs?.get(ball);
    if (leg) {
      const { from = { x: startX[ball], y: startY[ball], time: 0 }, to = { x, y, time: 1 } } = leg;
      const share = (progress - from.time) / (to.time - from.time);
      return setPoint(end, from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    }
    if (progress === 1 || clock[ball] !== 1) return end;
    return setPoint(end, x - (x - startX[ball]) * (1 - progress), y - (y - startY[ball]) * (1 - progress));
  };
}

export const angleAt = ({ components: { Angle, Spin } }: World, ball: number, progress: number): number =>
  Angle.value[ball] - Spin.value[ball] * (1 - progress);

/** The straight part of a ball's path: between two of its events, or the tick's start or end. */
interface Leg {
  from?: BallEvent;
  to?: BallEvent;
}

/** For each ball that bounced in the last tick, the leg that it was on at this time. */
function legsAt(world: World, time: number): Map<number, Leg> | undefined {
  if (time === 1 || world.events.count > MAX_EVENTS_FOLLOWED) return undefined;
  const legs = new Map<number, Leg>();
  for (const event of eventsOf(world)) {
    const leg = legs.get(event.ball) ?? {};
    if (event.time <= time) leg.from = event;
    else leg.to ??= event;
    legs.set(event.ball, leg);
  }
  return legs;
}

/** A letter for each colour that a pocket asks for. */
function pocketLetters(world: World): Map<number, string> {
  const colors = new Set(pocketsOf(world).map((pocket) => world.components.Color.value[pocket]));
  colors.delete(NO_COLOR);
  return new Map([...colors].map((color, i) => [color, i < 26 ? String.fromCharCode(65 + i) : String(i + 1)]));
}

export function pocketDrawer(
  paint: Painter,
  world: World,
  isTeaching: boolean,
): (pocket: number, x: number, y: number, r: number) => void {
  const letters = pocketLetters(world);
  return (pocket, x, y, r) => {
    const { speed, color } = readBody(world, "pocket", pocket);
    const rim = color ? ballColor(world, pocket) : COLORS.pocket;
    paint.glow(x, y, 1.9 * r, rim, 0.8);
    paint.disc(x, y, r, rim);
    paint.disc(x, y, Math.max(r - paint.pixels(3), r / 2), COLORS.hole);
    const letter = letters.get(world.components.Color.value[pocket]);
    const band = speed && `${brief(speed[0])}–${brief(speed[1])}`;
    if (isTeaching && (letter || band)) paint.label({ x, y }, [letter, band].filter(Boolean).join(" "));
  };
}
