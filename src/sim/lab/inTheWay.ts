// Chooses which obstacles a ball is tested against under the lab's rule, and in what order. The broad phase has already
// ruled out the distant ones.
import { NEVER } from "../../math/impact.ts";
import { neighboursOf, pathOf } from "../grid/broadPhase.ts";
import { mayMeetWall, wallsNear } from "../grid/walls.ts";
import { mayCollide } from "../mayCollide.ts";
import { speedOf } from "../measures.ts";
import { obstaclesOf, rankOf } from "../obstacles.ts";
import { ballsOf } from "../queries.ts";
import { noteWork } from "../tick.ts";
import type { World } from "../world.ts";
import { bodyOf, boxOf, seamAt, wallBoxOf } from "./boxes.ts";
import { faceReached } from "./rule.ts";
import { isClose, NEAR_BALL, NEAR_WALL } from "./sieve.ts";

type Kind = "ball" | "wall";

/** An empty generator, not an empty list: a loop that sees only one kind of iterable is faster. */
const NOTHING = (function* (): Generator<number> {})();

// A student's rule may report a collision at any distance, so it skips the broad phase and is given every pair.
export const ballsInTheWayOf = (world: World, ball: number): Iterable<number> =>
  world.ownRule || world.grids.nearTo[ball] & NEAR_BALL ? inTheWayOf(world, ball, "ball") : NOTHING;

export function wallsInTheWayOf(world: World, ball: number): Iterable<number> {
  const nearTo = world.grids.nearTo[ball];
  // Under gravity, a bounce off another ball may have sped this one up since the grid was filled.
  const isNear = nearTo & NEAR_WALL || (nearTo && world.tick.gravity > 0 && mayMeetWall(world, pathOf(world, ball)));
  return world.ownRule || isNear ? inTheWayOf(world, ball, "wall") : NOTHING;
}

/**
 * Yields the obstacles that the ball may hit, earliest first, and starts over with the new velocity after each bounce.
 * It skips an obstacle that has already bounced the ball in this tick, that the ball is leaving, or that is in a seam.
 */
function* inTheWayOf(world: World, ball: number, kind: Kind): Generator<number> {
  const { tick, grids } = world;
  let near = nearby(world, ball, kind);
  for (let isTurned = true; isTurned; ) {
    const { bounces } = tick;
    const speed = speedOf(world, ball);
    const hits = byTimeOfImpact(world, ball, kind, near);
    isTurned = false;
    for (let i = 0; i < hits.length && !isTurned; i++) {
      yield hits[i].other;
      isTurned = tick.bounces !== bounces;
      if (isTurned) grids.marks[hits[i].other] = ball;
    }
    noteWork(world);
    // Without gravity, moving walls or a gain in speed, a bounce keeps the ball within the area already searched.
    const isMirrored = speedOf(world, ball) <= speed && tick.gravity === 0 && tick.motions.size === 0;
    if (isTurned && !isMirrored) near = nearby(world, ball, kind);
  }
}

/** The balls or the obstacles near this ball's path. The list may have duplicates. */
function nearby(world: World, ball: number, kind: Kind): readonly number[] {
  if (world.ownRule) return kind === "ball" ? ballsOf(world) : obstaclesOf(world);
  const path = pathOf(world, ball);
  const { ids, count } = kind === "ball" ? neighboursOf(world, ball, path) : wallsNear(world, path);
  const found = new Array<number>(count);
  for (let i = 0; i < count; i++) found[i] = ids[i];
  // In a crowd the hits are sorted again after every bounce, which is quicker if they start in table order.
  return count > 8 ? found.sort((a, b) => rankOf(world, a) - rankOf(world, b)) : found;
}

interface Hit {
  other: number;
  /** The time of impact. It is meaningless for an obstacle that the ball would miss. */
  time: number;
}

const NO_HITS: readonly Hit[] = [];

/** Ties go by table order. `marks[other] === ball` means that `other` has already bounced this ball in this tick. */
function byTimeOfImpact(world: World, ball: number, kind: Kind, near: readonly number[]): readonly Hit[] {
  const { marks, results } = world.grids;
  let hits: Hit[] | undefined;
  results.checks += near.length;
  for (let i = 0; i < near.length; i++) {
    const other = near[i];
    if (marks[other] === ball || (kind === "ball" && !world.ownRule && !isClose(ball, other))) continue;
    if (!mayCollide(world, ball, other)) continue;
    const body = bodyOf(world, ball, kind === "wall" ? other : undefined);
    const rect = kind === "wall" ? wallBoxOf(world, other) : boxOf(world, other);
    const { time } = faceReached(body, rect);
    if (time === NEVER || (kind === "wall" && seamAt(world, ball, body, rect) === "all")) continue;
    if (hits) hits.push({ other, time });
    else hits = [{ other, time }];
  }
  if (hits && hits.length > 1) hits.sort((a, b) => a.time - b.time || rankOf(world, a.other) - rankOf(world, b.other));
  return hits ?? NO_HITS;
}
