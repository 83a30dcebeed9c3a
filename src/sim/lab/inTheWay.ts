// Which obstacles the lab's rule is asked about for a ball, and in what order. The grid leaves out those that are far off.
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

// Nothing is known of a student's rule, so it is asked about every pair, as in the lab.
export const ballsInTheWayOf = (world: World, ball: number): Iterable<number> =>
  world.ownRule || world.grids.nearTo[ball] & NEAR_BALL ? inTheWayOf(world, ball, "ball") : NOTHING;

export function wallsInTheWayOf(world: World, ball: number): Iterable<number> {
  const nearTo = world.grids.nearTo[ball];
  // Under gravity, a bounce off a ball may have made it faster since the grid was filled.
  const isNear = nearTo & NEAR_WALL || (nearTo && world.tick.gravity > 0 && mayMeetWall(world, pathOf(world, ball)));
  return world.ownRule || isNear ? inTheWayOf(world, ball, "wall") : NOTHING;
}

/**
 * Earliest first. After each bounce it begins again with the ball's new velocity, and an obstacle turns a ball once a
 * tick at most. It leaves out one that the ball is on its way out of, and one that it meets only in a seam.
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
    // Without gravity or moving walls, a ball that is no faster is only mirrored, and stays in the area that was searched.
    const isMirrored = speedOf(world, ball) <= speed && tick.gravity === 0 && tick.motions.size === 0;
    if (isTurned && !isMirrored) near = nearby(world, ball, kind);
  }
}

/** One may be listed twice. */
function nearby(world: World, ball: number, kind: Kind): readonly number[] {
  if (world.ownRule) return kind === "ball" ? ballsOf(world) : obstaclesOf(world);
  const path = pathOf(world, ball);
  const { ids, count } = kind === "ball" ? neighboursOf(world, ball, path) : wallsNear(world, path);
  const found = new Array<number>(count);
  for (let i = 0; i < count; i++) found[i] = ids[i];
  // In a heap they are sorted again after every bounce, which is quick once they are in table order.
  return count > 8 ? found.sort((a, b) => rankOf(world, a) - rankOf(world, b)) : found;
}

interface Hit {
  other: number;
  /** For an obstacle that the ball would miss, it means nothing. */
  time: number;
}

const NO_HITS: readonly Hit[] = [];

/** Ties go by table order. An obstacle that has turned this ball already carries its mark. */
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
