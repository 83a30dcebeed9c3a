// What the page remembers of the ticks' events: flashes, trails, last bounces and a caught tunnelling.
import type { Game } from "../game/game.ts";
import type { Tunnel } from "../game/tunnelling.ts";
import { length } from "../math/rect.ts";
import { ballColor, COLORS, wallColor } from "../render/palette.ts";
import type { BallPath, Flash } from "../render/scene.ts";
import { readPocket } from "../sim/entities.ts";
import { type BallEvent, eventsOf, isBounce } from "../sim/events.ts";
import { ballsOf, pocketsOf, type World } from "../sim/world.ts";

export interface Watch {
  flashes: (Flash & { lifeMs: number })[];
  trails: Map<number, BallPath>;
  lastBounces: Map<number, BallEvent & { tick: number }>;
  tunnel?: Tunnel;
  escaped: number;
  /** The puzzle's result has been announced. */
  judged?: boolean;
  /** `game.jumps` when this was last true. */
  jumps: number;
}

export const createWatch = (): Watch => ({
  flashes: [],
  trails: new Map(),
  lastBounces: new Map(),
  escaped: 0,
  jumps: -1,
});

const MAX_FLASHES = 40;
const SPARKS = 160;
const TRAIL_POINTS = 1500;

/** Past this many events a tick, only a selected ball makes it worth reading them all. */
const EVENTS_READ = 300;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Takes in the tick that has just run, and returns the events read. */
export function watchTick(watch: Watch, world: World, game: Game): BallEvent[] {
  const selected = world === game.world && game.selection?.kind === "ball" ? [game.selection.entity] : [];
  const events = eventsOf(world, selected.length > 0 ? undefined : EVENTS_READ);
  for (const [i, event] of events.entries()) {
    const matters = i < EVENTS_READ || event.ball === selected[0];
    if (matters && isBounce(event)) watch.lastBounces.set(event.ball, { ...event, tick: world.stats.ticks });
    if (ballsOf(world).length <= EVENTS_READ) flash(watch, world, event);
  }
  // With some events unread, what is remembered of the other balls may be out of date.
  if (world.events.count > EVENTS_READ) {
    watch.lastBounces = new Map([...watch.lastBounces].filter(([ball]) => ball === selected[0]));
  }
  if (world.settings.puzzle) extendTrails(watch, world, world.tick.balls.slice(0, 50), events);
  else {
    for (const ball of watch.trails.keys()) if (ball !== selected[0]) watch.trails.delete(ball);
    extendTrails(watch, world, selected, events);
  }
  return events;
}

function extendTrails({ trails }: Watch, world: World, balls: readonly number[], events: BallEvent[]): void {
  const { x, y } = world.components.Position;
  for (const ball of balls) {
    const trail = trails.get(ball) ?? { ball, points: [] };
    trails.set(ball, trail);
    for (const event of events) if (event.ball === ball) trail.points.push({ x: event.x, y: event.y, event });
    trail.points.push({ x: x[ball], y: y[ball] });
    trail.points.splice(0, trail.points.length - TRAIL_POINTS);
  }
}

function flash(watch: Watch, world: World, { kind, ball, other, x, y, nx, ny }: BallEvent): void {
  if (reducedMotion.matches || watch.flashes.length >= MAX_FLASHES) return;
  const { Position, Radius, SpeedFactor } = world.components;
  if (kind === "pocket" || kind === "refusal") {
    const color = kind === "pocket" ? ballColor(world, ball) : COLORS.warning;
    watch.flashes.push({ x: Position.x[other], y: Position.y[other], color, size: 70, age: 0, lifeMs: 600 });
    return;
  }
  const toContact = Radius.value[ball] / length(nx, ny);
  const isGeared = kind === "wall" && SpeedFactor.value[other] !== 1;
  const look = isGeared ? { color: wallColor(world, other), size: 30 } : { color: COLORS.white, size: 11 };
  watch.flashes.push({ x: x - nx * toContact, y: y - ny * toContact, ...look, age: 0, lifeMs: 260 });
}

/** Sparks burst from the pockets. A negative age is a spark still to come. */
export function celebrate(watch: Watch, world: World): void {
  const pockets = pocketsOf(world);
  for (let i = 0; i < SPARKS && pockets.length > 0 && !reducedMotion.matches; i++) {
    const { x, y } = readPocket(world, pockets[i % pockets.length]);
    const color = [COLORS.accent, 0xffd166, 0xf79ad3, COLORS.white][Math.floor(4 * Math.random())];
    const flight = { heading: 2 * Math.PI * Math.random(), size: 60 + 340 * Math.random() };
    watch.flashes.push({ x, y, color, ...flight, age: -i / SPARKS / 3, lifeMs: 1300 });
  }
}

export function ageFlashes(watch: Watch, elapsedMs: number): void {
  for (const each of watch.flashes) each.age += elapsedMs / each.lifeMs;
  watch.flashes = watch.flashes.filter(({ age }) => age < 1);
}
