import { hasComponent, query, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  bouncesOf,
  clamp,
  crossingsOf,
  type InputOf,
  random,
  type TableInput,
  type World,
} from "carom";
import type { Plugin } from "carom/view";
import star from "./star.svg";

// A component is its fields with their defaults. One with no fields is a tag.
const components = { Star: {}, Game: { x: 200, balls: 8, score: 0 } };
const keys = { left: ["ArrowLeft", "A"], right: ["ArrowRight", "D"], drop: ["ArrowDown", "Enter", "PadA"] };
type Input = InputOf<typeof keys>;
type Stars = World<typeof components, Input>;

export const table: TableInput = {
  name: "Stars",
  gravity: { x: 0, y: 0.15 },
  restitution: 0.85,
  components: { Game: {} },
  walls: [
    { left: -10, top: 0, right: 0, bottom: 520 },
    { left: 400, top: 0, right: 410, bottom: 520 },
  ],
  // A rail with only one end is a peg.
  rails: Array.from({ length: 30 }, (_, i) => {
    const [column, row] = [i % 6, Math.floor(i / 6)];
    return { x: 35 + 60 * column + 30 * (row % 2), y: 150 + 65 * row, r: 13, components: { Star: {} } };
  }),
  zones: [{ left: 0, top: 520, right: 400, bottom: 540 }],
};

function dropBall(world: Stars): void {
  const { Game } = world.components;
  const { left, right, pointer, pressed, released } = world.input;
  const x = clamp(pointer?.x ?? Game.x[world.table] + (right ? 4 : 0) - (left ? 4 : 0), 10, 390);
  Game.x[world.table] = x;
  if (!(pressed?.drop || released?.pointer) || Game.balls[world.table] === 0) return;
  Game.balls[world.table]--;
  addBall(world, { x, y: 30, vx: random(world) - 0.5, r: 8, color: "#ffffff" });
}

function popStars(world: Stars): void {
  const { Star, Game } = world.components;
  for (const { other, x, y } of bouncesOf(world)) {
    if (!hasComponent(world, other, Star)) continue;
    removeEntity(world, other);
    Game.score[world.table] += 10;
    addEffect(world, { sound: "pop", sparks: 12, text: "+10", x, y, color: "#ffd166" });
  }
}

function loseBalls(world: Stars): void {
  for (const { ball } of crossingsOf(world)) removeEntity(world, ball);
}

export const game: Plugin<typeof components, Input> = {
  name: "stars",
  components,
  before: [dropBall],
  after: [popStars, loseBalls],

  keys,
  pointer: true,
  images: { star },
  sounds: { pop: [1, 0.1, 900, 0, 0.02, 0.15, 1] },
  background: { color: "#1b1640", floor: "#0f0c29" },
  isTeaching: false,
  lookOf: (world, entity) => (hasComponent(world, entity, world.components.Star) ? "star" : undefined),
  draw: (paint, world) => paint.ring({ x: world.components.Game.x[world.table], y: 30 }, 12, "#ffffff", 2),

  score: { of: (world) => world.components.Game.score[world.table], unit: "points" },
  status: (world) => `Balls: ${world.components.Game.balls[world.table]}`,
  help: (_, isTouch) => (isTouch ? "Tap to drop a ball." : "Mouse or ← →: aim\nClick or ↓: drop"),
  card(world) {
    const { Star, Radius, Game } = world.components;
    if (query(world, [Star]).length === 0) return { title: "Every star!", result: "won" };
    const isOver = Game.balls[world.table] === 0 && query(world, [Radius]).length === 0;
    return isOver ? { title: "Out of balls", result: "lost" } : undefined;
  },
};
