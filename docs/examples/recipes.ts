// The guide's recipes. Each is a small plugin, so that tests can run it.
import { hasComponent, query, removeEntity } from "bitecs";
import {
  addBall,
  addEffect,
  bouncesOf,
  clamp,
  crossingsOf,
  fork,
  type InputOf,
  type Level,
  loadLevel,
  queryInOrder,
  random,
  step,
  type World,
} from "carom";
import type { Plugin } from "carom/view";

export const noisy: Plugin = {
  name: "noisy",
  sounds: { hit: [1, 0.05, 440, 0, 0.02, 0.1] },
  after: [
    (world) => {
      for (const { x, y } of bouncesOf(world)) addEffect(world, { sound: "hit", sparks: 8, shake: 3, x, y });
    },
  ],
};

export const pictured: Plugin = {
  name: "pictured",
  images: { fruit: new URL("./merge/art/cherry.svg", import.meta.url).href },
  lookOf: (world, entity) => (hasComponent(world, entity, world.components.Radius) ? "fruit" : undefined),
  background: { color: "#402010", floor: "#ffe9c4" },
  isTeaching: false,
  drawUnder: (paint) => paint.text({ x: 200, y: 60 }, "Orchard", { size: 48, color: "#d9955a" }),
};

const bat = { Bat: {} };
const batKeys = { up: ["W", "PadUp"], down: ["S", "PadDown"] };

export const batting: Plugin<typeof bat, InputOf<typeof batKeys>> = {
  name: "batting",
  components: bat,
  keys: batKeys,
  touches: true,
  buttons: () => [{ label: "Up", input: "up", isForTouch: true }],
  before: [
    (world) => {
      const { Bat, Position, Velocity } = world.components;
      const { up, down, touches = [] } = world.input;
      const finger = touches.find(({ x }) => x < 200);
      for (const rail of query(world, [Bat])) {
        const wanted = finger ? finger.y : Position.y[rail] + (down ? 6 : 0) - (up ? 6 : 0);
        Velocity.y[rail] = clamp(clamp(wanted, 40, 360) - Position.y[rail], -20, 20);
      }
    },
  ],
};

const goals = { Goal: {}, Match: { score: 0 } };

export const scoring: Plugin<typeof goals> = {
  name: "scoring",
  components: goals,
  after: [
    (world) => {
      const { Goal, Match } = world.components;
      for (const { kind, ball, other } of crossingsOf(world)) {
        if (kind !== "enter" || !hasComponent(world, other, Goal)) continue;
        Match.score[world.table]++;
        removeEntity(world, ball);
        addBall(world, { x: 200, y: 200, vx: 4, vy: random(world) - 0.5, r: 8 });
      }
    },
  ],
  score: { of: (world) => world.components.Match.score[world.table], unit: "goals" },
  card: (world) =>
    world.components.Match.score[world.table] >= 3 ? { title: "Hat trick!", result: "won" } : undefined,
};

const stage = { Stage: { level: 0 } };
const stageKeys = { go: ["Enter", "PadA"] };
const LEVELS: Level[] = [
  { balls: [{ x: 0, y: 0, vx: 2, r: 8 }], pockets: [{ x: 100, y: 0, r: 15 }] },
  { balls: [{ x: 0, y: 0, vy: 2, r: 8 }], pockets: [{ x: 0, y: 200, r: 15 }] },
];
const isEmpty = (world: World): boolean => query(world, [world.components.Radius]).length === 0;

export const levels: Plugin<typeof stage, InputOf<typeof stageKeys>> = {
  name: "levels",
  components: stage,
  keys: stageKeys,
  before: [
    (world) => {
      const { level } = world.components.Stage;
      const next = LEVELS[level[world.table]];
      if (!next || !isEmpty(world) || !world.input.pressed?.go) return;
      loadLevel(world, next);
      level[world.table]++;
    },
  ],
  card(world) {
    const done = world.components.Stage.level[world.table];
    if (!isEmpty(world)) return undefined;
    if (done === LEVELS.length) return { title: "All done", result: "won" };
    return { title: `Level ${done + 1}`, buttons: [{ label: "Start", input: "go" }] };
  },
};

export const following: Plugin = {
  name: "following",
  camera(world) {
    const [ball] = queryInOrder(world, [world.components.Radius]);
    return { left: 0, top: 0, right: 2000, bottom: 400, follow: ball, span: 300 };
  },
};

export const foreseeing: Plugin = {
  name: "foreseeing",
  draw(paint, world) {
    const ahead = fork(world);
    for (let tick = 0; tick < 20; tick++) {
      step(ahead);
      const { Position, Radius } = ahead.components;
      for (const ball of query(ahead, [Radius])) paint.disc(Position.x[ball], Position.y[ball], 2, "#ffffff");
    }
  },
};
