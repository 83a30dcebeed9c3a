import { NO_COLOR } from "../sim/components.ts";
import { readPocket, speedOf } from "../sim/entities.ts";
import { type BallEvent, eventsOf } from "../sim/events.ts";
import { ballsOf, pocketsOf, type World } from "../sim/world.ts";
import { brief, disc, label, pixels } from "./paint.ts";
import { ballColor, COLORS } from "./palette.ts";
import type { Pane } from "./pane.ts";

/** With more events than this in a tick, nobody follows a single bounce. */
const MAX_EVENTS_FOLLOWED = 1000;

/** Up to this many balls carry their pocket's letter and their speed. */
const MAX_LABELLED = 30;

/** Up to this many balls are drawn large enough to see, however small they are. More would fill the table. */
const MAX_ENLARGED = 5000;

/** Draws the balls where they were part of the way through the last tick, on their true paths. */
export function drawBalls(pane: Pane, world: World, progress: number): void {
  const { Position, Radius, Color } = world.components;
  const { motionX, motionY } = world.tick;
  const balls = ballsOf(world);
  const ahead = firstEventsAfter(world, progress);
  const letters = pocketLetters(world);
  const showsSpeed = pocketsOf(world).some((pocket) => readPocket(world, pocket).speed);
  const shinyRadius = pixels(pane, 7);
  const leastRadius = balls.length <= MAX_ENLARGED ? pixels(pane, 1.1) : 0;

  for (const ball of balls) {
    let x = Position.x[ball];
    let y = Position.y[ball];
    if (progress < 1) {
      const event = ahead?.get(ball);
      x = event ? event.x - event.vxBefore * (event.time - progress) : x - motionX[ball] * (1 - progress);
      y = event ? event.y - event.vyBefore * (event.time - progress) : y - motionY[ball] * (1 - progress);
    }
    const r = Radius.value[ball];
    disc(pane, x, y, Math.max(r, leastRadius), ballColor(world, ball));
    if (r > shinyRadius) disc(pane, x - 0.35 * r, y - 0.35 * r, 0.28 * r, COLORS.white, 0.35);
    if (balls.length > MAX_LABELLED) continue;
    const letter = letters.get(Color.value[ball]);
    if (letter) label(pane, { x, y }, letter, "ink");
    if (showsSpeed) label(pane, { x, y: y + r + pixels(pane, 11) }, `speed ${brief(speedOf(world, ball))}`);
  }
}

function firstEventsAfter(world: World, progress: number): Map<number, BallEvent> | undefined {
  // A squeezed ball has more bounces than this, and is drawn where it waits.
  if (progress === 1 || world.events.count > MAX_EVENTS_FOLLOWED) return undefined;
  const later = eventsOf(world).filter(({ time }) => time > progress);
  return new Map(later.reverse().map((event) => [event.ball, event]));
}

/** A letter for each colour that a pocket asks for. */
function pocketLetters(world: World): Map<number, string> {
  const colors = new Set(pocketsOf(world).map((pocket) => world.components.Color.value[pocket]));
  colors.delete(NO_COLOR);
  return new Map([...colors].map((color, i) => [color, i < 26 ? String.fromCharCode(65 + i) : String(i + 1)]));
}

export function drawPockets(pane: Pane, world: World): void {
  const letters = pocketLetters(world);
  for (const pocket of pocketsOf(world)) {
    const { x, y, r, speed, color } = readPocket(world, pocket);
    const rim = color ? ballColor(world, pocket) : world.settings.cue ? COLORS.hole : COLORS.accent;
    disc(pane, x, y, r, rim);
    disc(pane, x, y, Math.max(r - pixels(pane, 3), r / 2), COLORS.hole);
    const letter = letters.get(world.components.Color.value[pocket]);
    const band = speed && `${brief(speed[0])}–${brief(speed[1])}`;
    if (letter || band) label(pane, { x, y }, [letter, band].filter(Boolean).join(" "));
  }
}
