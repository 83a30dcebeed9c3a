import { hasComponent } from "bitecs";
import type { Plugin } from "../../kit/looks.ts";
import { queryInOrder } from "../../kit/rules.ts";
import arrow from "./art/arrow.svg";
import ball from "./art/ball.svg";
import earth from "./art/earth.svg";
import flipper from "./art/flipper.svg";
import hole from "./art/hole.svg";
import jupiter from "./art/jupiter.svg";
import mars from "./art/mars.svg";
import playfield from "./art/playfield.svg";
import { ballOnPlunger } from "./balls.ts";
import type { components } from "./components.ts";
import { drawLamps } from "./lamps.ts";
import { drawBalls, drawRails } from "./machine.ts";
import { missionOf } from "./missions.ts";
import { rules } from "./rules.ts";
import { ballsOf, type Controls, type Machine } from "./state.ts";

const keys = {
  left: ["ArrowLeft", "ShiftLeft", "A", "Z", "PadL", "PadLeft"],
  right: ["ArrowRight", "ShiftRight", "L", "/", "PadR", "PadRight", "PadB"],
  launch: ["ArrowDown", "Space", "Enter", "PadA"],
  nudge: ["ArrowUp", "PadX", "PadUp"],
  practice: ["B", "PadY"],
};

const isWaiting = (world: Machine): boolean => ballsOf(world).length === 1 && ballOnPlunger(world) !== undefined;

export const plugin: Plugin<typeof components, Controls, typeof keys> = {
  ...rules,
  keys,
  touches: true,
  /** A touch works the flipper on that side of the table. While a ball is on the plunger, it also pulls that. */
  translate({ left, right, launch, nudge, pressed, touches = [] }, world) {
    const { Position, Flipper } = world.components;
    const hinges = queryInOrder(world, [Flipper]).map((each) => Position.x[each]);
    const middle = (Math.min(...hinges) + Math.max(...hinges)) / 2;
    return {
      left: left || touches.some(({ x }) => x < middle) || undefined,
      right: right || touches.some(({ x }) => x >= middle) || undefined,
      launch: launch || (touches.length > 0 && ballOnPlunger(world) !== undefined) || undefined,
      nudge,
      practice: pressed?.practice,
    };
  },
  buttons: ({ components, table }) => [
    { label: "Nudge", input: "nudge", isForTouch: true },
    { label: "Practice", input: "practice", isOn: components.Pinball.practiceFrom[table] >= 0 },
  ],
  sounds: {
    flipper: [0.5, 0.05, 110, 0, 0.01, 0.06, 2, 1, -8, 0, 0, 0, 0, 0.5],
    knock: [0.4, 0.1, 190, 0, 0, 0.04, 1],
    launch: [0.7, 0, 140, 0, 0.05, 0.25, 2, 1, 14, 0, 0, 0, 0, 0.4],
    bumper: [0.8, 0.12, 620, 0, 0.02, 0.2, 1, 2],
    slingshot: [0.6, 0.1, 260, 0, 0.01, 0.09, 2, 1, 30],
    target: [0.8, 0.05, 330, 0, 0.03, 0.12, 1, 1, 0, 0, -110, 0.03],
    bank: [0.7, 0, 520, 0, 0.16, 0.2, 1, 1, 0, 0, 130, 0.05, 0.06],
    lane: [0.6, 0, 1050, 0, 0.03, 0.16, 0, 1, 0, 0, 350, 0.04],
    spinner: [0.3, 0.02, 1500, 0, 0, 0.03, 1],
    orbit: [0.7, 0, 260, 0.05, 0.2, 0.25, 1, 1, 9],
    ramp: [0.7, 0, 390, 0, 0.2, 0.25, 1, 1, 0, 0, 200, 0.06, 0.08],
    saucer: [0.8, 0, 700, 0.02, 0.35, 0.4, 0, 1, -3, 0, 0, 0, 0, 0, 12],
    mission: [0.9, 0, 390, 0.02, 0.55, 0.45, 1, 1, 0, 0, 130, 0.09, 0.1],
    saved: [0.7, 0, 330, 0, 0.15, 0.2, 0, 1, 0, 0, 330, 0.1],
    drain: [0.8, 0, 300, 0.02, 0.25, 0.5, 2, 1, -2],
    nudge: [0.9, 0.1, 70, 0, 0.02, 0.12, 0, 1, 0, 0, 0, 0, 0, 1],
    tilt: [0.7, 0, 90, 0, 0.5, 0.1, 2],
  },
  images: { arrow, ball, earth, flipper, hole, jupiter, mars, playfield },
  background: { color: "#0a0620", image: "playfield" },
  isTeaching: false,
  // Hide most default drawing, since `draw` must paint the ramp over the floor. Pockets and inner walls keep theirs.
  lookOf(world, entity) {
    const { WallRect, Border, Pocket } = world.components;
    const isUsual = hasComponent(world, entity, WallRect)
      ? !hasComponent(world, entity, Border)
      : hasComponent(world, entity, Pocket);
    return isUsual ? undefined : false;
  },
  drawUnder: drawLamps,
  draw(paint, world) {
    for (const isRaised of [false, true]) {
      drawRails(paint, world, isRaised);
      drawBalls(paint, world, isRaised);
    }
  },

  score: {
    of: ({ components, table }) => components.Pinball.score[table],
    counts: ({ components, table }) => !components.Pinball.hasPractised[table],
  },
  status(world) {
    const { balls, hits, isTilted, shaking } = world.components.Pinball;
    const [{ table }, mission] = [world, missionOf(world)];
    const warning = isTilted[table]
      ? "Tilt! The flippers are dead."
      : shaking[table] > 1.2 && "Careful: one more nudge tilts";
    const task = mission && `${mission.task}: ${hits[table]}/${mission.hits}`;
    return [`Balls ${"●".repeat(Math.min(Math.max(balls[table], 0), 9)) || 0}`, warning || task]
      .filter(Boolean)
      .join(" · ");
  },
  help(world, isTouch) {
    const isPractice = world.components.Pinball.practiceFrom[world.table] >= 0;
    const practice = "Lose the ball, and you go back five seconds.";
    if (isTouch)
      return isPractice
        ? practice
        : isWaiting(world)
          ? "Hold the table, and let go to launch."
          : "Press the left or the right side to flip.";
    return `Space: hold to launch\n← →: flippers\n↑: nudge\nB: practice, where a lost ball sends you back five seconds\nEsc: pause`;
  },
  card({ components, table, stats }) {
    const done = components.Pinball.mission[table];
    return stats.outcome === "lost"
      ? { title: "Game over", text: `Missions done: ${done}.`, result: "lost" }
      : undefined;
  },
};
