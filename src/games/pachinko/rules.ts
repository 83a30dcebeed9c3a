// Pachinko: drop a few balls from a chute that slides along the top, and score the pockets and bumpers that they find.
import { hasComponent, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  bouncesOf,
  clamp,
  crossingsOf,
  hypot,
  type InputOf,
  type Plugin,
  queryInOrder,
  seededRandom,
  type World,
} from "../../kit/rules.ts";
import { components } from "./components.ts";

export const keys = {
  left: ["ArrowLeft", "PadLeft"],
  right: ["ArrowRight", "PadRight"],
  drop: ["ArrowDown", "Enter", "PadA"],
};
export type Controls = InputOf<typeof keys>;
export type Parlour = World<typeof components, Controls>;

export const rules: Plugin<typeof components, Controls> = {
  name: "pachinko",
  components,
  before: [dropBall],
  after: [scorePrizes],
};

const CHUTE_SPEED = 4;
const BALL_COLORS = ["#ffd166", "#7ee0a3", "#f79ad3", "#8fd3ff", "#ffa96b", "#c3a6ff"];

const ballsOf = (world: Parlour): number[] => queryInOrder(world, [world.components.Radius]);
const isPachinko = (world: Parlour): boolean => hasComponent(world, world.table, world.components.Pachinko);
export const isOver = (world: Parlour): boolean =>
  world.components.Pachinko.balls[world.table] < 1 && ballsOf(world).length === 0;

/** A key drops a ball when pressed. The pointer drops one when released, so that a finger can aim first. */
function dropBall(world: Parlour): void {
  if (!isPachinko(world)) return;
  const { Pachinko: game, Position } = world.components;
  const { table } = world;
  const { left, right, drop, pointer } = world.input;
  const x = clamp(
    pointer?.x ?? game.x[table] + CHUTE_SPEED * (+!!right - +!!left),
    game.left[table],
    game.right[table],
  );
  const [y, r] = [game.y[table], game.radius[table]];
  const pressed = drop ? 1 : pointer?.down ? 2 : 0;
  const isAsked = (pressed === 1 && game.wasPressed[table] !== 1) || (pressed === 0 && game.wasPressed[table] === 2);
  [game.x[table], game.wasPressed[table]] = [x, pressed];
  const isBlocked = (ball: number): boolean => hypot(Position.x[ball] - x, Position.y[ball] - y) < 2 * r;
  if (!isAsked || game.balls[table] < 1 || !(r > 0) || ballsOf(world).some(isBlocked)) return;
  // A slight wobble, so that no one aim wins every time, and no ball balances on a peg.
  const vx = (seededRandom(world.stats.ticks)() - 0.5) * r * 0.06;
  addEffect(world, { sound: "drop" });
  addBall(world, {
    x,
    y,
    vx,
    vy: 0,
    r,
    color: BALL_COLORS[Math.floor(game.balls[table]--) % BALL_COLORS.length],
  });
}

function scorePrizes(world: Parlour): void {
  if (!isPachinko(world)) return;
  const { Pachinko, Prize, Position, Velocity } = world.components;
  const pay = (other: number, x: number, y: number, sound: string): void => {
    const points = Prize.points[other];
    Pachinko.score[world.table] += points;
    addEffect(world, {
      x,
      y: y - 20,
      sound,
      text: `+${points}`,
      sparks: 4 + points / 3,
      color: "#ffe27a",
      shake: points / 25,
    });
  };
  for (const { ball, other, nx, ny, x, y } of bouncesOf(world)) {
    const volume = clamp((Velocity.x[ball] * nx + Velocity.y[ball] * ny) / 2, 0, 1);
    if (hasComponent(world, other, Prize)) pay(other, x, y, "bumper");
    else addEffect(world, { sound: "peg", volume, pitch: clamp(1.5 - y / 800, 0.5, 2) });
  }
  for (const { kind, other } of crossingsOf(world))
    if (kind === "sink" && hasComponent(world, other, Prize)) pay(other, Position.x[other], Position.y[other], "prize");
  // Remove stuck balls, which would keep the game from ending.
  for (const ball of ballsOf(world)) if (Velocity.x[ball] === 0 && Velocity.y[ball] === 0) removeEntity(world, ball);
}
