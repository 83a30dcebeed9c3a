import { hasComponent } from "bitecs";
import type { Plugin } from "../../kit/looks.ts";
import sunset from "./art/sunset.svg";
import type { components } from "./components.ts";
import { hovered, keys, translate } from "./controls.ts";
import { drawCursor, drawField, drawGrowing, drawProgress } from "./draw.ts";
import { cellAt, centre, FIELD, rectOf } from "./field.ts";
import { BORDER } from "./levels.ts";
import { rules } from "./rules.ts";
import { type Controls, fenceOf, GOAL } from "./state.ts";

export const plugin: Plugin<typeof components, Controls, typeof keys> = {
  ...rules,
  keys,
  pointer: true,
  translate,
  buttons: (world) => [
    { label: "Turn", input: "turn" },
    { label: "Red: double", input: "red", isOn: fenceOf(world).kind === 1 },
    { label: `Blue: ${fenceOf(world).blues} left`, input: "blue", isOn: fenceOf(world).kind === 2 },
  ],
  sounds: {
    bounce: [0.25, 0.1, 300, 0, 0, 0.05],
    build: [0.4, 0, 220, 0.02, 0.1, 0.2, 1, 1, 6],
    claim: [0.7, 0, 520, 0, 0.08, 0.25, 1, 1, 0, 0, 260, 0.06],
    clear: [0.8, 0, 390, 0.02, 0.4, 0.4, 1, 1, 0, 0, 130, 0.09, 0.1],
    loss: [0.9, 0, 160, 0, 0.1, 0.4, 2, 1, -4, 0, 0, 0, 0, 0.6],
  },
  images: { sunset },
  background: { color: "#150f38", floor: "#4b3a9e" },
  isTeaching: false,
  camera: () => ({
    left: -BORDER,
    top: -BORDER,
    right: FIELD.right + BORDER,
    bottom: FIELD.bottom + BORDER,
    turns: true,
  }),
  // Claimed ground shows the picture under it. Only a red or a blue fence keeps its colour.
  lookOf(world, entity) {
    const { Claimed, SpeedFactor, Border } = world.components;
    return hasComponent(world, entity, Border) ||
      (hasComponent(world, entity, Claimed) && SpeedFactor.value[entity] === 1)
      ? false
      : undefined;
  },

  score: { of: (world) => fenceOf(world).score, unit: "points", counts: (world) => !fenceOf(world).practice },
  status(world) {
    const { level, claimed, time, lives } = fenceOf(world);
    const clock = `${Math.floor(time / 3600)}:${String(Math.floor(time / 60) % 60).padStart(2, "0")}`;
    const hearts = "♥".repeat(Math.min(Math.max(lives, 0), 9)) || "♡";
    return `Level ${level} · ${Math.floor(100 * claimed)}% of ${100 * GOAL}% · ${hearts} · ${clock}`;
  },
  help: (_, isTouch) =>
    isTouch
      ? "Swipe to build a fence. Keep it from the balls while it grows."
      : "Fence off ground that has no ball. A ball breaks a fence that is still growing.\nClick or Enter: build\nR or right click: turn\n←↑↓→: move\n2: red doubles points\n3: blue calms balls",
  card(world) {
    const { time, level } = fenceOf(world);
    if (world.stats.outcome !== "lost") return undefined;
    return { title: "Game over", text: `Out${time > 0 ? "" : " of time"} on level ${level}.`, result: "lost" };
  },

  drawUnder: drawField,
  draw(paint, world) {
    const game = fenceOf(world);
    if (paint.pointer) hovered.set(world, paint.pointer);
    const mouse = hovered.get(world);
    drawGrowing(paint, world);
    if (world.stats.outcome !== "lost" && game.interval === 0) {
      drawCursor(paint, world, mouse ? centre(rectOf(cellAt(mouse))) : { x: game.x, y: game.y });
    }
    drawProgress(paint, world);
  },
};
