// Two scripted players, for tuning Fence. Both take a person's time to move, and neither sees more than a person does.

import { CELLS, cellAt, rectOf, spanThrough } from "../../src/games/fence/field.ts";
import { GROWTH, growingOf } from "../../src/games/fence/rules.ts";
import { fenceOf, solidGround } from "../../src/games/fence/state.ts";
import { snapshot, step } from "../../src/index.ts";
import { seededRandom } from "../../src/math/random.ts";

const THINKING_TICKS = 40;

/** Builds anywhere, as soon as it may. */
export function careless(world, random) {
  const ground = solidGround(world);
  const free = [...ground.keys()].filter((cell) => !ground[cell]);
  return { at: free[Math.floor(random() * free.length)], upright: random() < 0.5, isSafe: () => true };
}

/** Picks a short fence near the middle of the balls' ground, and waits until no ball is about to cross it. */
export function careful(world, random) {
  const [ground, { balls }] = [solidGround(world), snapshot(world)];
  const options = Array.from({ length: 30 }, () => ({ at: Math.floor(random() * CELLS), upright: random() < 0.5 }))
    .filter(({ at }) => !ground[at])
    .map(({ at, upright }) => {
      const [span, across] = [spanThrough(ground, at, upright), spanThrough(ground, at, !upright)];
      const middle = { x: (span.left + span.right) / 2, y: (span.top + span.bottom) / 2 };
      const length = Math.max(span.right - span.left, span.bottom - span.top);
      const [low, high, axis] = upright ? ["left", "right", "x"] : ["top", "bottom", "y"];
      const room = { ...span, [low]: across[low], [high]: across[high] };
      const inside = balls.filter(({ x, y }) => x > room.left && x < room.right && y > room.top && y < room.bottom);
      const sides = [-1, 1].map((way) => {
        const depth = Math.abs(across[way < 0 ? low : high] - middle[axis]);
        return { depth, balls: inside.filter((ball) => (ball[axis] - middle[axis]) * way > 0).length };
      });
      const worth =
        Math.max(...sides.map((side) => (side.balls ? 0 : side.depth))) +
        0.6 * Math.min(...sides.map(({ depth }) => depth));
      return { at: cellAt(middle), upright, span, length, worth: worth * Math.sqrt(length) };
    });
  const [best] = options.sort((a, b) => b.worth - a.worth);
  return best && { ...best, isSafe: () => isClear(world, best, random) };
}

/** It follows each ball in a straight line, misjudging its speed by up to a tenth, and allows for one bounce by a margin. */
function isClear(world, { at, upright, span }, random) {
  const { left, top } = rectOf(at);
  return snapshot(world).balls.every(({ x, y, vx, vy, r }) => {
    const pace = 0.9 + 0.2 * random();
    const [across, along, vAcross, vAlong] = upright
      ? [x - left - 6, y - top, vx, vy]
      : [y - top - 6, x - left, vy, vx];
    const reach = Math.max(...(upright ? [top - span.top, span.bottom - top] : [left - span.left, span.right - left]));
    for (let tick = 0; tick <= reach / GROWTH + 4; tick += 2) {
      const isOnLine = Math.abs(across + vAcross * pace * tick) < r + 12;
      if (isOnLine && Math.abs(along + vAlong * tick) < Math.min(GROWTH * tick, reach) + r + 40) return false;
    }
    return Math.abs(across) > r + 10 + Math.abs(vAcross) * 6 || Math.abs(along) > reach + r;
  });
}

/** Plays until it is out, or has cleared `lastLevel`. `give` runs a tick with some input. */
export function playFence(world, player, lastLevel, give = (input) => step(world, input)) {
  const [game, random] = [fenceOf(world), seededRandom(fenceOf(world).seed)];
  const isOn = () => world.stats.outcome === "playing" && game.level <= lastLevel;
  while (isOn()) {
    for (let tick = 0; isOn() && (tick < THINKING_TICKS || game.interval > 0 || growingOf(world).length > 0); tick++)
      give({});
    const plan = isOn() && player(world, random);
    for (let patience = 0; plan && isOn() && patience < 30; patience++) {
      if (plan.isSafe()) {
        give({ at: plan.at, upright: plan.upright, start: true });
        break;
      }
      for (let tick = 0; tick < 4; tick++) give({});
    }
  }
  return game.level;
}
