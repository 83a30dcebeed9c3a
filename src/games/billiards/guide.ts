// The aiming line, found by playing the shot in a fork of the world.
import { bouncesOf, fork, type Point, step } from "../../kit/rules.ts";
import { strikeAsAimed } from "./cue.ts";
import { type AimFields, ballsOf, cueBallOf, isAtRest, type Pool, placeOf } from "./state.ts";

export interface Guide {
  /** The cue ball's path up to its first contact, and from there towards its second. */
  before: Point[];
  after: Point[];
  /** The ball hit at that first contact, if any, and the direction in which it is pushed. */
  hit?: { ball: number; dx: number; dy: number };
}

const MOST_TICKS = 240;
const TICKS_AFTER = 40;

export function guideFor(now: Pool, aim: AimFields): Guide {
  const world = fork(now);
  const ball = cueBallOf(world) as number;
  const guide: Guide = { before: [placeOf(world, ball)], after: [] };
  strikeAsAimed(world, ball, aim);
  for (let tick = 0; tick < MOST_TICKS && guide.after.length < TICKS_AFTER && !isAtRest(world); tick++) {
    step(world);
    for (const { kind, ball: one, other, x, y, nx, ny } of bouncesOf(world)) {
      if (one !== ball && other !== ball) continue;
      // A bounce between balls has the position of the one added first, which may not be the cue ball.
      const apart = one === ball ? 0 : now.components.Radius.value[one] + now.components.Radius.value[other];
      const [at, way] = [{ x: x - apart * nx, y: y - apart * ny }, one === ball ? -1 : 1];
      if (guide.after.push(at) > 1) return guide;
      guide.before.push(at);
      if (kind === "ball") guide.hit = { ball: one === ball ? other : one, dx: way * nx, dy: way * ny };
    }
    if (world.stats.sunk > now.stats.sunk && !ballsOf(world).includes(ball)) break;
    (guide.after.length > 0 ? guide.after : guide.before).push(placeOf(world, ball));
  }
  return guide;
}
