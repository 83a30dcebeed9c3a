// Fence: build fences through a field of flying balls, and claim the ground that they close off.
import { addComponent, hasComponent, removeComponent, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  addWall,
  bouncesOf,
  clamp,
  hypot,
  type Plugin,
  queryInOrder,
  type Rect,
} from "../../kit/rules.ts";
import { components } from "./components.ts";
import {
  CELL,
  CELLS,
  cellAt,
  centre,
  closedOff,
  countOf,
  coverOf,
  FIELD,
  overlap,
  rectOf,
  spanThrough,
} from "./field.ts";
import { layoutOf, ticksFor } from "./levels.ts";
import {
  ballsOf,
  type Controls,
  FENCE_KINDS,
  type Fenced,
  fenceOf,
  GOAL,
  isFence,
  rectsOf,
  solidGround,
  wallRect,
  wallsOf,
} from "./state.ts";

const whilePlaying =
  (system: (world: Fenced) => void) =>
  (world: Fenced): void => {
    if (isFence(world) && world.stats.outcome !== "lost" && fenceOf(world).interval === 0) system(world);
  };

export { fenceTable as makeTable } from "./levels.ts";

export const rules: Plugin<typeof components, Controls> = {
  name: "fence",
  components,
  unsaved: ["Fence"],
  before: [startNextLevel, ...[moveCursor, startFence, growFences].map(whilePlaying)],
  after: [breakFences, runClock, keepBallsMoving].map(whilePlaying),
};

/** How fast each half of a fence grows, in table units per tick. */
export const GROWTH = 5;
const CURSOR_SPEED = 5;
const SLOWEST_BALL = 0.9;

/** A key press moves the cursor one cell. If the key is still held after this many ticks, the cursor glides. */
const GLIDE_DELAY = 6;

export const INTERVAL_TICKS = 110;
const EXTRA_TICKS = 1200;
const MAX_LIVES = 5;
const CLAIMED_COLOR = "#16494d";

export const growingOf = (world: Fenced): number[] =>
  queryInOrder(world, [world.components.Growing, world.components.WallRect]);

function moveCursor(world: Fenced): void {
  const { left, right, up, down, turn, at, upright, kind } = world.input;
  const game = fenceOf(world);
  const [dx, dy] = [+!!right - +!!left, +!!down - +!!up];
  game.moving = dx || dy ? game.moving + 1 : 0;
  const step = game.moving === 1 ? CELL : game.moving > GLIDE_DELAY ? CURSOR_SPEED : 0;
  const from = Number.isInteger(at) ? centre(rectOf(at as number)) : game;
  game.x = clamp(from.x + dx * step, CELL / 2, FIELD.right - CELL / 2);
  game.y = clamp(from.y + dy * step, CELL / 2, FIELD.bottom - CELL / 2);
  game.upright = +!!(upright ?? (turn ? !game.upright : game.upright));
  if (kind === 0 || kind === 1 || (kind === 2 && game.blues > 0)) game.kind = kind;
}

/** A fence is two walls that grow in opposite directions, from the top or left edge of the cursor's cell. */
function startFence(world: Fenced): void {
  const game = fenceOf(world);
  if (!world.input.start || growingOf(world).length > 0) return;
  const [ground, cell] = [solidGround(world), cellAt(game)];
  if (ground[cell]) return;
  game.hasCost = 0;
  const { Growing } = world.components;
  const { name, factor, color } = FENCE_KINDS[game.kind] ?? FENCE_KINDS[0];
  const [square, span] = [rectOf(cell), spanThrough(ground, cell, !!game.upright)];
  const [near, far] = game.upright ? (["top", "bottom"] as const) : (["left", "right"] as const);
  const hasRoomBehind = span.left < square.left || span.top < square.top;
  for (const way of hasRoomBehind ? [-1, 1] : [1]) {
    // addWall rejects a wall of zero length, so add a tiny one and then shrink it.
    const half = addWall(world, { ...square, [far]: square[near] + 1e-9, factor, color });
    world.components.WallRect[far][half] = square[near];
    addComponent(world, half, Growing);
    [Growing.dx[half], Growing.dy[half]] = game.upright ? [0, way] : [way, 0];
    [Growing.x[half], Growing.y[half]] = [game.x, game.y];
  }
  addEffect(world, { sound: "build" });
  if (name === "blue" && --game.blues <= 0) game.kind = 0;
}

function growFences(world: Fenced): void {
  const { Growing, WallRect, Position, Radius } = world.components;
  const halves = growingOf(world);
  const ground = halves.length > 0 ? solidGround(world) : undefined;
  const finished: number[] = [];
  for (const half of halves) {
    const [dx, dy] = [Growing.dx[half], Growing.dy[half]];
    const span = spanThrough(ground as Uint8Array, cellAt({ x: Growing.x[half], y: Growing.y[half] }), dx === 0);
    const tip = dx === 0 ? (dy < 0 ? "top" : "bottom") : dx < 0 ? "left" : "right";
    const rect = wallRect(world, half);
    rect[tip] = dx + dy < 0 ? Math.max(rect[tip] - GROWTH, span[tip]) : Math.min(rect[tip] + GROWTH, span[tip]);
    const distanceTo = (x: number, y: number): number =>
      hypot(x - clamp(x, rect.left, rect.right), y - clamp(y, rect.top, rect.bottom));
    if (ballsOf(world).some((ball) => distanceTo(Position.x[ball], Position.y[ball]) < Radius.value[ball] - 1e-6)) {
      breakHalf(world, half);
      continue;
    }
    WallRect[tip][half] = rect[tip];
    if (rect[tip] === span[tip]) finished.push(half);
  }
  for (const half of finished) finishHalf(world, half);
}

function finishHalf(world: Fenced, half: number): void {
  const { Growing, Claimed, Position, SpeedFactor } = world.components;
  const game = fenceOf(world);
  const isClaimed = (wall: number): boolean => hasComponent(world, wall, Claimed);
  const before = countOf(coverOf(rectsOf(world, isClaimed)));
  const from = [world.stats.ticks, Growing.x[half], Growing.y[half]];
  removeComponent(world, half, Growing);
  const balls = ballsOf(world).map((ball) => ({ x: Position.x[ball], y: Position.y[ball] }));
  const isOpen = (rect: Rect): boolean => growingOf(world).some((other) => overlap(wallRect(world, other), rect));
  const closed = closedOff(solidGround(world), balls);
  // If the other half is still growing inside the closed-off ground, the ground is claimed when that half finishes.
  const ground = closed.some(isOpen) ? [] : closed.map((rect) => addWall(world, { ...rect, color: CLAIMED_COLOR }));
  for (const wall of [half, ...ground]) {
    addComponent(world, wall, Claimed);
    [Claimed.tick[wall], Claimed.x[wall], Claimed.y[wall]] = from;
  }

  const cells = countOf(coverOf(rectsOf(world, isClaimed)));
  const obstacles = countOf(solidGround(world)) - cells;
  const { worth } = FENCE_KINDS.find(({ factor }) => factor === SpeedFactor.value[half]) ?? FENCE_KINDS[0];
  const points = (cells - before) * worth * game.level;
  game.score += points;
  if (ground.length > 0) addEffect(world, { ...centre(closed[0]), sound: "claim", text: `+${points}`, sparks: 20 });
  game.claimed = cells / (CELLS - obstacles);
  if (game.claimed < GOAL || game.interval > 0 || world.stats.outcome === "lost") return;
  game.interval = INTERVAL_TICKS;
  addEffect(world, { ...centre(FIELD), sound: "clear", sparks: 200, color: "#ffd166" });
  game.score += 10 * Math.floor(game.time / 60);
}

function breakFences(world: Fenced): void {
  for (const { other } of bouncesOf(world)) {
    if (growingOf(world).includes(other)) breakHalf(world, other);
    else addEffect(world, { sound: "bounce" });
  }
  if (growingOf(world).length === 0) fenceOf(world).hasCost = 0;
}

/** Breaking both halves of a fence costs only one life. A break within a tick of another lost life is free. */
function breakHalf(world: Fenced, half: number): void {
  addEffect(world, { ...centre(wallRect(world, half)), sparks: 30, color: "#ff6b6b" });
  removeEntity(world, half);
  const game = fenceOf(world);
  if (game.hasCost || game.sinceLoss <= 1) return;
  loseLife(world);
  game.hasCost = +(game.lives > 0);
}

function loseLife(world: Fenced): void {
  const game = fenceOf(world);
  game.sinceLoss = 0;
  addEffect(world, { sound: "loss", shake: 8 });
  game.lives = Math.max(game.lives - 1, 0);
  if (game.lives === 0) world.stats.outcome = "lost";
}

function runClock(world: Fenced): void {
  const game = fenceOf(world);
  game.sinceLoss++;
  if (--game.time > 0) return;
  loseLife(world);
  if (game.lives > 0) game.time = EXTRA_TICKS;
}

/** Blue fences slow balls down, so enforce a minimum speed. */
function keepBallsMoving(world: Fenced): void {
  const { x, y } = world.components.Velocity;
  for (const ball of ballsOf(world)) {
    const boost = SLOWEST_BALL / hypot(x[ball], y[ball]);
    if (boost > 1.001 && boost < Infinity) [x[ball], y[ball]] = [x[ball] * boost, y[ball] * boost];
  }
}

function startNextLevel(world: Fenced): void {
  const game = fenceOf(world);
  if (!isFence(world) || game.interval <= 0 || --game.interval > 0) return;
  const inField = wallsOf(world).filter((wall) => overlap(wallRect(world, wall), FIELD));
  for (const entity of [...inField, ...ballsOf(world)]) removeEntity(world, entity);
  const level = game.level + 1;
  const { walls, balls } = layoutOf(game.seed, level);
  for (const wall of walls) addWall(world, wall);
  for (const ball of balls) addBall(world, ball);
  const lives = Math.min(game.lives + 1, MAX_LIVES);
  Object.assign(game, { level, lives, claimed: 0, interval: 0, time: ticksFor(level), blues: components.Fence.blues });
}
