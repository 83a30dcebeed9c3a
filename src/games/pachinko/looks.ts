import { hasComponent } from "bitecs";
import type { Plugin } from "../../kit/looks.ts";
import { queryInOrder } from "../../kit/rules.ts";
import board from "./art/board.svg";
import bumper from "./art/bumper.svg";
import cup from "./art/cup.svg";
import peg from "./art/peg.svg";
import type { components } from "./components.ts";
import { type Controls, isOver, keys, rules } from "./rules.ts";

export const plugin: Plugin<typeof components, Controls> = {
  ...rules,
  keys,
  pointer: true,
  translate(input, world) {
    // Round x and fix y, so that mouse movements that barely change the aim do not fill the replay.
    const { left, right, drop, pointer } = input;
    return {
      left,
      right,
      drop,
      pointer: pointer && { x: Math.round(pointer.x), y: world.components.Pachinko.y[world.table], down: pointer.down },
    };
  },
  sounds: {
    drop: [0.5, 0, 420, 0, 0.02, 0.08, 0, 1, -20],
    peg: [0.5, 0.08, 1900, 0, 0, 0.06, 0, 2],
    bumper: [0.8, 0, 520, 0, 0.03, 0.16, 1, 1, 0, 0, 260, 0.04],
    prize: [0.8, 0, 880, 0, 0.08, 0.3, 1, 1.5, 0, 0, 440, 0.06, 0.09],
  },
  images: { board, bumper, cup, peg },
  background: { color: "#2a0a24", image: "board" },
  isTeaching: false,
  lookOf(world, entity) {
    const { Rail, Position, Pocket, Prize } = world.components;
    if (hasComponent(world, entity, Pocket)) return "cup";
    const isPeg =
      hasComponent(world, entity, Rail) &&
      Rail.x2[entity] === Position.x[entity] &&
      Rail.y2[entity] === Position.y[entity];
    return isPeg ? (hasComponent(world, entity, Prize) ? "bumper" : "peg") : undefined;
  },

  score: { of: ({ components, table }) => components.Pachinko.score[table], unit: "points" },
  status: ({ components, table }) => `Balls left: ${Math.floor(components.Pachinko.balls[table])}`,
  help: (_, isTouch) =>
    isTouch ? "Slide to aim, and let go to drop." : "Mouse or ← →: aim\nClick or ↓: drop a ball\nRed bumpers pay 5.",
  card: (world) =>
    isOver(world) ? { title: `${world.components.Pachinko.score[world.table]} points`, result: "won" } : undefined,

  draw(paint, world) {
    const { Pachinko: game, Prize, Pocket, Position } = world.components;
    const { table } = world;
    const [x, y, r] = [game.x[table], game.y[table], game.radius[table]];
    paint.capsule({ x: game.left[table], y: y - 2.4 * r, x2: game.right[table], y2: y - 2.4 * r, r: r / 4 }, "#c8912e");
    paint.glow(x, y, 5 * r, "#ffe27a", 0.6);
    for (const side of [-1, 1])
      paint.capsule({ x: x + 2.2 * side * r, y: y - 2.4 * r, x2: x + 1.4 * side * r, y2: y + r, r: r / 3 }, "#ffe27a");
    if (game.balls[table] >= 1) paint.sphere(x, y, r, "#ffffff");
    for (const pocket of queryInOrder(world, [Pocket, Prize])) {
      const size = Math.min(0.68 * Pocket.radius[pocket], 3 * r);
      paint.text({ x: Position.x[pocket], y: Position.y[pocket] }, String(Prize.points[pocket]), {
        size,
        color: "#ffe27a",
      });
    }
  },
};
