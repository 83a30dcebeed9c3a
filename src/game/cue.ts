// Billiards: the white ball is struck whenever the table is at rest.
import { type Ball, colorValue, speedOf } from "../sim/entities.ts";
import type { Cue } from "../sim/settings.ts";
import { ballsOf, dragOf, type World } from "../sim/world.ts";
import type { Table } from "../table/schema.ts";
import { buildWorld, snapshot } from "../table/simulation.ts";
import { edit } from "./edit.ts";
import { moveToFreeSpots } from "./freeSpot.ts";
import { captureState, type Game, setTables, worldsOf } from "./game.ts";
import { branch } from "./history.ts";
import { type Path, tracePaths } from "./preview.ts";
import { Refusal } from "./refusal.ts";

export interface Aim {
  /** Radians, clockwise from the right. */
  angle: number;
  /** From 0 to 1. */
  power: number;
}

const CUE_COLOR = "#ffffff";
const CUE_COLOR_VALUE = colorValue(CUE_COLOR);

/** The hardest shot, in ball radii a tick. */
const TOP_SPEED = 2.4;

/** A ball has as good as stopped with less than this share of its radius left to roll. */
const CREEP = 0.25;

export const cueBallOf = (table: Table): Ball | undefined => table.balls.find((ball) => ball.color === CUE_COLOR);
export const objectBalls = (world: World): number =>
  ballsOf(world).filter((ball) => world.components.Color.value[ball] !== CUE_COLOR_VALUE).length;

export const isAtRest = (world: World): boolean =>
  ballsOf(world).every((ball) => speedOf(world, ball) <= CREEP * world.components.Radius.value[ball] * dragOf(world));

function strike(table: Table, { angle, power }: Aim): void {
  const ball = cueBallOf(table);
  if (!ball) return;
  const speed = power * TOP_SPEED * ball.r;
  Object.assign(ball, { vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) });
}

export function shoot(game: Game): string {
  if (!isAtRest(game.world)) throw new Refusal("Wait for the balls to stop.");
  if (objectBalls(game.world) === 0) throw new Refusal("The table is clear. Press N for a new rack.");
  const shots = (game.world.settings.cue as Cue).shots + 1;
  game.running = true;
  return edit(game, "play", `Shot ${shots}.`, (table) => {
    settle(game, table);
    strike(table, game.aim);
    (table.cue as Cue).shots = shots;
  });
}

/** It is no step of undo, so that undo takes back the whole shot. */
export function endShot(game: Game): string | undefined {
  const [table, twin] = worldsOf(game).map(snapshot);
  const message = cueBallOf(table) ? undefined : "The cue ball was sunk, and is back on its spot.";
  settle(game, table);
  if (twin) settle(game, twin);
  setTables(game, table, twin);
  branch(game.history, captureState(game));
  return message;
}

/** Stops every ball, and brings a sunk cue ball back to its spot. */
function settle(game: Game, table: Table): void {
  for (const ball of table.balls) ball.vx = ball.vy = 0;
  if (cueBallOf(table)) return;
  const { x, y, r } = table.cue as Cue;
  const ball = { x, y, vx: 0, vy: 0, r, color: CUE_COLOR };
  table.balls.unshift(ball);
  moveToFreeSpots(table, [ball], game.area.inside);
}

/** Ticks that the guide line goes on after the first contact. */
const FOLLOW_THROUGH = 7;

/** The cue ball's way to its first contact, and the first moments after it. */
export function guideLine(now: World, aim: Aim): Path[] {
  const table = snapshot(now);
  strike(table, aim);
  const world = buildWorld(table);
  const bounces = (): number => world.stats.ballBounces + world.stats.wallBounces + world.stats.sunk;
  const before = bounces();
  let ticksAfter = 0;
  const paths = tracePaths(world, () => isAtRest(world) || (bounces() > before && ticksAfter++ >= FOLLOW_THROUGH));
  // Only the cue ball and the ball that it meets: the rest of a break would be a thicket.
  const firstContact = (path: Path): number => path.find(({ event }) => event)?.time ?? Infinity;
  const cueIndex = table.balls.indexOf(cueBallOf(table) as Ball);
  const time = cueIndex < 0 ? -1 : firstContact(paths[cueIndex]);
  return paths.map((path, i) => (i === cueIndex || (time < Infinity && firstContact(path) === time) ? path : []));
}
