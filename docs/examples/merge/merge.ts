// Merge: drop fruit into a jar. Two of a kind that touch become the next kind.
import { hasComponent, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  clamp,
  hypot,
  type InputOf,
  queryInOrder,
  random,
  type TableInput,
  touchesOf,
  type World,
} from "carom";
import type { Painter, Plugin } from "carom/view";

const FRUITS = [
  { name: "blueberry", r: 13, color: "#6b7df0" },
  { name: "cherry", r: 18, color: "#f0405a" },
  { name: "grape", r: 25, color: "#b06ae8" },
  { name: "lime", r: 31, color: "#7fbf2a" },
  { name: "orange", r: 39, color: "#ff9d2e" },
  { name: "apple", r: 48, color: "#ef4b3f" },
  { name: "peach", r: 57, color: "#f08f78" },
  { name: "pineapple", r: 68, color: "#e0b000" },
  { name: "melon", r: 80, color: "#79b34a" },
  { name: "watermelon", r: 95, color: "#46b85a" },
];

/** Only the smallest kinds are dropped. */
const KINDS_DROPPED = 5;

const [WIDTH, BRIM, FLOOR, HAND_Y] = [360, 120, 560, 60];
const RELOAD_TICKS = 30;

/** The game ends once a fruit has stood over the brim for this long. */
const SPILL_TICKS = 150;

const components = {
  /** On `world.table`: the x to drop from, the kinds of the held and next fruit, and the ticks until the next drop. */
  Jar: { score: 0, x: WIDTH / 2, held: 0, next: 1, reload: 0, isFull: 0 },
  Fruit: { kind: 0, ticksOver: 0 },
};
const keys = {
  left: ["ArrowLeft", "PadLeft"],
  right: ["ArrowRight", "PadRight"],
  drop: ["ArrowDown", "Enter", "PadA"],
};

interface Controls extends Pick<InputOf<typeof keys>, "left" | "right" | "drop"> {
  x?: number;
}
type Merge = World<typeof components, Controls>;

export const table: TableInput = {
  name: "Merge",
  components: { Jar: {} },
  gravity: { x: 0, y: 0.35 },
  restitution: 0.15,
  friction: 0.25,
  rollingResistance: 0.01,
  walls: [
    { left: -20, top: -400, right: 0, bottom: FLOOR },
    { left: WIDTH, top: -400, right: WIDTH + 20, bottom: FLOOR },
    { left: -20, top: FLOOR, right: WIDTH + 20, bottom: FLOOR + 20 },
  ],
};

const fruitsOf = (world: Merge): number[] => queryInOrder(world, [world.components.Fruit]);

function addFruit(world: Merge, kind: number, x: number, y: number): void {
  const { r } = FRUITS[kind];
  addBall(world, { x: clamp(x, r, WIDTH - r), y: Math.min(y, FLOOR - r), r, components: { Fruit: { kind } } });
}

function dropFruit(world: Merge): void {
  const { Jar } = world.components;
  const { table, input } = world;
  const { r } = FRUITS[Jar.held[table]];
  Jar.x[table] = clamp(input.x ?? Jar.x[table] + 4 * (Number(!!input.right) - Number(!!input.left)), r, WIDTH - r);
  Jar.reload[table] = Math.max(Jar.reload[table] - 1, 0);
  if (!input.drop || Jar.reload[table] > 0 || Jar.isFull[table]) return;
  // Drop slightly off the aim, or fruit would balance in a tower.
  addFruit(world, Jar.held[table], Jar.x[table] + random(world) - 0.5, HAND_Y);
  addEffect(world, { sound: "drop" });
  Jar.held[table] = Jar.next[table];
  Jar.next[table] = Math.floor(KINDS_DROPPED * random(world));
  Jar.reload[table] = RELOAD_TICKS;
}

function mergeFruit(world: Merge): void {
  const { Jar, Fruit, Position } = world.components;
  for (const { ball, other } of touchesOf(world)) {
    // Skip walls, and fruit that an earlier merge in this tick has removed.
    if (![ball, other].every((each) => hasComponent(world, each, Fruit)) || Fruit.kind[ball] !== Fruit.kind[other])
      continue;
    const kind = Fruit.kind[ball] + 1;
    const [x, y] = [(Position.x[ball] + Position.x[other]) / 2, (Position.y[ball] + Position.y[other]) / 2];
    for (const each of [ball, other]) removeEntity(world, each);
    // Two watermelons leave nothing behind.
    if (kind < FRUITS.length) addFruit(world, kind, x, y);
    const points = (kind * (kind + 1)) / 2;
    Jar.score[world.table] += points;
    const { color } = FRUITS[kind - 1];
    addEffect(world, { x, y, color, sparks: 6 * kind, shake: kind - 4, sound: "merge", pitch: 1.6 - 0.11 * kind });
    addEffect(world, { x, y: y - 20, color: "#5a2d0c", text: `+${points}` });
  }
}

function watchBrim(world: Merge): void {
  const { Jar, Fruit, Position, Velocity, Radius } = world.components;
  for (const fruit of fruitsOf(world)) {
    const isFalling = hypot(Velocity.x[fruit], Velocity.y[fruit]) > 2;
    if (Position.y[fruit] - Radius.value[fruit] > BRIM) Fruit.ticksOver[fruit] = 0;
    else if (!isFalling) Fruit.ticksOver[fruit]++;
    if (Fruit.ticksOver[fruit] !== SPILL_TICKS || Jar.isFull[world.table]) continue;
    Jar.isFull[world.table] = 1;
    addEffect(world, { sound: "spill" });
  }
}

function drawUnder(paint: Painter, world: Merge): void {
  const { Jar, Fruit } = world.components;
  const { table } = world;
  const [x, { name, r }] = [Jar.x[table], FRUITS[Jar.held[table]]];
  const danger = Math.max(0, ...fruitsOf(world).map((fruit) => Fruit.ticksOver[fruit])) / SPILL_TICKS;
  for (let left = 4; left < WIDTH; left += 20)
    paint.fill({ left, right: left + 12, top: BRIM - 1, bottom: BRIM + 1 }, "#e8a0a0");
  if (danger > 0.1) paint.fill({ left: 0, right: WIDTH * danger, top: BRIM - 4, bottom: BRIM + 4 }, "#e0282e");

  paint.text({ x: WIDTH - 55, y: 24 }, "Next", { size: 14, color: "#8a5a2b", align: "right" });
  paint.image(FRUITS[Jar.next[table]].name, { x: WIDTH - 32, y: 24 }, 32, 32);
  paint.line({ x, y: HAND_Y }, { x, y: FLOOR }, "#d9955a", 2, 0.35);
  const width = 2 * r * (1 - Jar.reload[table] / RELOAD_TICKS);
  paint.image(name, { x, y: HAND_Y }, width, width);
  // A legend under the jar shows the order in which the fruits merge.
  for (const [kind, fruit] of FRUITS.entries())
    paint.image(fruit.name, { x: 18 + 36 * kind, y: FLOOR + 36 }, 16 + 2 * kind, 16 + 2 * kind);
}

const art = (name: string): [string, string] => [name, new URL(`./art/${name}.svg`, import.meta.url).href];

export const merge: Plugin<typeof components, Controls, typeof keys> = {
  name: "merge",
  components,
  before: [dropFruit],
  after: [mergeFruit, watchBrim],

  keys,
  pointer: true,
  // A finger aims while it is down, and drops as it comes up.
  translate: ({ left, right, pointer, pressed, released }) => ({
    left,
    right,
    x: pointer && Math.round(pointer.x),
    drop: pressed?.drop || released?.pointer,
  }),

  images: Object.fromEntries(["jar", ...FRUITS.map(({ name }) => name)].map(art)),
  background: { color: "#7a3f2a", image: "jar" },
  camera: () => ({ left: -20, top: 0, right: WIDTH + 20, bottom: FLOOR + 60 }),
  isTeaching: false,
  lookOf: (world, entity) =>
    hasComponent(world, entity, world.components.Fruit) && FRUITS[world.components.Fruit.kind[entity]].name,
  drawUnder,
  sounds: {
    drop: [0.4, 0.05, 500, 0, 0.01, 0.08, 0, 1, -25],
    merge: [0.9, 0.02, 420, 0, 0.03, 0.16, 0, 1.5, 18],
    spill: [0.8, 0, 300, 0.02, 0.3, 0.5, 1, 1, -2],
  },

  score: { of: (world) => world.components.Jar.score[world.table], unit: "points" },
  help: (_, isTouch) =>
    `Two of a kind become the next. Keep them under the line.\n${isTouch ? "Slide to aim, and let go to drop." : "Mouse or ← →: aim\nClick or ↓: drop"}`,
  card(world) {
    if (!world.components.Jar.isFull[world.table]) return undefined;
    const largest = Math.max(0, ...fruitsOf(world).map((fruit) => world.components.Fruit.kind[fruit]));
    return { title: "The jar is full", text: `You got as far as the ${FRUITS[largest].name}.`, result: "lost" };
  },
};
