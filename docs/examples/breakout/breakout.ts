import { hasComponent, query, removeEntity } from "bitecs";
import { addBall, bouncesOf, type TableInput, type World } from "carom";
import type { Painter, Plugin } from "carom/view";

const [WIDTH, HEIGHT] = [480, 520];
const [PADDLE_WIDTH, PADDLE_TOP, PADDLE_SPEED] = [80, 480, 9];
const ROW_COLORS = ["#f79ad3", "#ffa96b", "#ffd166", "#7ee0a3", "#8fd3ff"];

// A component is its fields with their defaults. One with no fields is a tag.
const components = { Paddle: {}, Floor: {}, Brick: { hits: 1 }, Game: { score: 0, lives: 3 } };
type Breakout = World<typeof components>;

const bricks = ROW_COLORS.flatMap((color, row) =>
  Array.from({ length: 8 }, (_, column) => {
    const [left, top] = [18 + 56 * column, 60 + 24 * row];
    const hits = Math.max(3 - row, 1);
    return { left, top, right: left + 52, bottom: top + 20, color, components: { Brick: { hits } } };
  }),
);

export const table: TableInput = {
  components: { Game: {} },
  walls: [
    { left: -10, top: -10, right: WIDTH + 10, bottom: 0 },
    { left: -10, top: 0, right: 0, bottom: HEIGHT },
    { left: WIDTH, top: 0, right: WIDTH + 10, bottom: HEIGHT },
    { left: -10, top: HEIGHT, right: WIDTH + 10, bottom: HEIGHT + 10, color: "#7a3038", components: { Floor: {} } },
    { left: 200, top: PADDLE_TOP, right: 280, bottom: PADDLE_TOP + 12, color: "#5eead4", components: { Paddle: {} } },
    ...bricks,
  ],
};

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
const pointerOf = (world: Breakout) => world.input.pointer as { x: number; down: boolean } | undefined;
const paddleOf = (world: Breakout): number => query(world, [world.components.Paddle])[0];
const middleOf = (world: Breakout, paddle: number): number => world.components.WallRect.left[paddle] + PADDLE_WIDTH / 2;

function stageOf(world: Breakout): "serving" | "playing" | "won" | "lost" {
  const { Brick, Game, Radius } = world.components;
  if (query(world, [Brick]).length === 0) return "won";
  if (Game.lives[world.table] === 0) return "lost";
  return query(world, [Radius]).length === 0 ? "serving" : "playing";
}

function steerPaddle(world: Breakout): void {
  const { WallRect } = world.components;
  const paddle = paddleOf(world);
  const pointer = pointerOf(world);
  const byKeys = PADDLE_SPEED * ((world.input.right ? 1 : 0) - (world.input.left ? 1 : 0));
  const middle = pointer ? pointer.x : middleOf(world, paddle) + byKeys;
  WallRect.left[paddle] = clamp(middle - PADDLE_WIDTH / 2, 0, WIDTH - PADDLE_WIDTH);
  WallRect.right[paddle] = WallRect.left[paddle] + PADDLE_WIDTH;
}

function serve(world: Breakout): void {
  if (stageOf(world) !== "serving" || !(world.input.serve || pointerOf(world)?.down)) return;
  addBall(world, { x: middleOf(world, paddleOf(world)), y: PADDLE_TOP - 8, vx: 2, vy: -4.5, r: 7, color: "#ffffff" });
}

/** The further from its middle the paddle is hit, the flatter the ball leaves. The score makes it faster. */
function aimOffPaddle(world: Breakout): void {
  const { Paddle, Velocity, Game } = world.components;
  for (const { ball, other, x, ny } of bouncesOf(world)) {
    if (!hasComponent(world, other, Paddle) || ny >= 0) continue;
    const sideways = clamp((x - middleOf(world, other)) / (0.6 * PADDLE_WIDTH), -0.85, 0.85);
    const speed = 5 + Game.score[world.table] / 200;
    Velocity.x[ball] = speed * sideways;
    Velocity.y[ball] = -speed * Math.sqrt(1 - sideways * sideways);
  }
}

function breakBricks(world: Breakout): void {
  const { Brick, Game } = world.components;
  for (const { other } of bouncesOf(world)) {
    if (!hasComponent(world, other, Brick)) continue;
    Game.score[world.table] += 10;
    if (--Brick.hits[other] === 0) removeEntity(world, other);
  }
}

function loseBalls(world: Breakout): void {
  const { Floor, Game, Radius } = world.components;
  for (const { ball, other } of bouncesOf(world)) {
    if (!hasComponent(world, ball, Radius)) continue;
    if (hasComponent(world, other, Floor)) Game.lives[world.table]--;
    if (hasComponent(world, other, Floor) || stageOf(world) === "won") removeEntity(world, ball);
  }
}

const BANNERS = {
  serving: "← → or the pointer moves. ↑ or a tap serves.",
  won: "You win! Restart for another game.",
  lost: "Game over. Restart to try again.",
};

function draw(paint: Painter, world: Breakout): void {
  const { Brick, WallRect } = world.components;
  // A dot for each hit that a brick still takes, if it takes more than one.
  for (const brick of query(world, [Brick])) {
    const [x, y, hits] = [WallRect.left[brick] + 26, WallRect.top[brick] + 10, Brick.hits[brick]];
    for (let dot = 0; hits > 1 && dot < hits; dot++) paint.disc(x + 9 * (dot - (hits - 1) / 2), y, 2.5, 0x0b1018);
  }
  const stage = stageOf(world);
  if (stage === "serving") paint.disc(middleOf(world, paddleOf(world)), PADDLE_TOP - 8, 7, 0xffffff);
  if (stage !== "playing") paint.label({ x: WIDTH / 2, y: 320 }, BANNERS[stage]);
}

export const breakout: Plugin<typeof components> = {
  name: "breakout",
  components,
  before: [steerPaddle, serve],
  after: [aimOffPaddle, breakBricks, loseBalls],
  keys: { left: ["ArrowLeft"], right: ["ArrowRight"], serve: ["ArrowUp", "Enter"] },
  pointer: true,
  draw,
  status: ({ components: { Game }, table }) => `Score ${Game.score[table]} · Lives ${Game.lives[table]}`,
};
