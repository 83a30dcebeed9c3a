// For games to read: which bodies touched in the last tick, and which balls crossed a zone's edge or were sunk.
import { length, square } from "../math/rect.ts";
import type { Crossing } from "./eventBuffer.ts";
import { eventsOf } from "./events.ts";
import { RESTING_TICKS } from "./gravity.ts";
import { ballsNear, betweenTicks } from "./grid/broadPhase.ts";
import { wallsNear } from "./grid/walls.ts";
import { shareLayer } from "./mayCollide.ts";
import { gravityOf } from "./measures.ts";
import { isObstacle, isRail, rankOf, wayOut } from "./obstacles.ts";
import { ballsOf } from "./queries.ts";
import { SKIN } from "./rest/find.ts";
import { LOAD_SIZE } from "./rest/loads.ts";
import { OVERLAPPING } from "./surfaces.ts";
import type { World } from "./world.ts";

export interface Touching {
  kind: "ball" | "wall" | "rail";
  ball: number;
  other: number;
}

/** The last tick's crossings in order of time. In a tie, zones come before pockets, and then table order decides. */
export function crossingsOf(world: World): Crossing[] {
  const sinkings = eventsOf(world).flatMap(({ kind, ball, other, time }): Crossing | [] =>
    kind === "pocket" ? { kind: "sink", ball, other, time } : [],
  );
  const serials = world.serial.value;
  const crossings = world.events.crossings.map((each) => ({ ...each }));
  crossings.sort((a, b) => serials[a.ball] - serials[b.ball] || serials[a.other] - serials[b.other]);
  return [...crossings, ...sinkings].sort((a, b) => a.time - b.time);
}

/** The pairs that touched in the last tick, once each, in table order. Of two balls, `ball` was added first. */
export function touchesOf(world: World): Touching[] {
  const { loads, events, serial } = world;
  const found = new Map<number, Touching>();
  const add = (a: number, b: number, isBall: boolean): void => {
    const [ball, other] = isBall && serial.value[b] < serial.value[a] ? [b, a] : [a, b];
    found.set(ball * world.registry.capacity + other, {
      kind: isBall ? "ball" : isRail(world, other) ? "rail" : "wall",
      ball,
      other,
    });
  };
  const addIfThere = (ball: number, other: number): void => {
    const isBall = ballsOf.has(world, other);
    if (ballsOf.has(world, ball) && (isBall || isObstacle(world, other))) add(ball, other, isBall);
  };
  for (const { kind, ball, other } of eventsOf(world)) {
    if (kind === "ball" || kind === "wall") add(ball, other, kind === "ball");
    else if (kind === "rest") addIfThere(ball, other);
  }
  for (let i = 0; i < loads.length; i += LOAD_SIZE) addIfThere(loads[i], loads[i + 1]);
  for (let i = 0; i < events.pressed.length; i += 2) addIfThere(events.pressed[i], events.pressed[i + 1]);
  betweenTicks(world, () => findLyingTogether(world, add), 1 + 2 * SKIN);
  return [...found.values()].sort(
    (a, b) => serial.value[a.ball] - serial.value[b.ball] || rankOf(world, a.other) - rankOf(world, b.other),
  );
}

/** Finds bodies that touch with no force between them. Slow ones count within SKIN, the gap kept at rest. */
function findLyingTogether(world: World, add: (ball: number, other: number, isBall: boolean) => void): void {
  const { Position, Velocity, Radius } = world.components;
  const pull = gravityOf(world);
  const slow = RESTING_TICKS * length(pull.x, pull.y);
  for (const ball of ballsOf(world)) {
    const [x, y, r] = [Position.x[ball], Position.y[ball], Radius.value[ball]];
    const check = (other: number, gap: number, least: number, isBall: boolean): void => {
      const speed = length(Velocity.x[ball] - Velocity.x[other], Velocity.y[ball] - Velocity.y[other]);
      const skin = speed < slow ? 1.05 * SKIN : OVERLAPPING;
      if (!(gap > skin * least) && shareLayer(world, ball, other)) add(ball, other, isBall);
    };
    const box = square(x, y, r * (1 + 2 * SKIN));
    const walls = wallsNear(world, box);
    for (let i = 0; i < walls.count; i++) check(walls.ids[i], wayOut(world, walls.ids[i], x, y).distance - r, r, false);
    const { ids, count } = ballsNear(world, box);
    for (let i = 0; i < count; i++) {
      const other = ids[i];
      const gap = length(x - Position.x[other], y - Position.y[other]) - r - Radius.value[other];
      if (other > ball) check(other, gap, Math.min(r, Radius.value[other]), true);
    }
  }
}
