// A tick under lab rules: every ball against the balls, every ball against the walls, then everything moves.
import { entityExists } from "bitecs";
import { NEVER, type Side } from "../../math/impact.ts";
import { length, type Rect } from "../../math/rect.ts";
import { ballBox } from "../bodies.ts";
import { isResting } from "../gravity.ts";
import {
  ballsNear,
  ballsNearPocket,
  ballsNearWalls,
  indexBalls,
  indexWalls,
  reindexBall,
  wallsNear,
} from "../grid/broadPhase.ts";
import type { Results } from "../grid/results.ts";
import { pairBatches } from "../grid/sortedGrid.ts";
import { restitutionOf } from "../measures.ts";
import { obstaclesOf, rankOf } from "../obstacles.ts";
import { ballsOf, inTableOrder, moversOf, pocketsOf } from "../queries.ts";
import { isCovered } from "../seam.ts";
import { type Agenda, BREATHER, type Contact, contactOf, paceBy } from "../tick.ts";
import type { World } from "../world.ts";
import { collides, faceReached } from "./rule.ts";
import { body, obstacle, readBody, readScene } from "./scene.ts";

export function* labAgenda(world: World): Agenda {
  const balls = ballsOf(world);
  const { grids } = world;
  const needsBreather = paceBy(grids.results, 10);
  // From -1, so that each box holds the next one whichever way its ball is reflected.
  indexBalls(world, balls, -1, 1);
  indexWalls(world);

  const colliding: number[] = [];
  for (const pairs of pairBatches(grids.balls, grids.results)) {
    listColliding(world, pairs, colliding);
    if (needsBreather()) yield BREATHER;
  }
  grids.marks.fill(0);

  // Each ball meets the obstacle that it would reach first, and is then checked again. An obstacle acts on it once.
  for (const kind of ["ball", "wall"] as const) {
    // Nothing is known of a student's rule, so it is asked about every pair, as in the lab.
    const candidates = world.ownRule ? balls : kind === "ball" ? colliding : ballsNearWalls(world, balls);
    for (let i = 0; i < candidates.length; i++) {
      const ball = candidates[i];
      let near = obstaclesNear(world, kind, ball);
      let contact = firstContact(world, kind, ball, near);
      let isFaster = false;
      while (contact) {
        yield contact;
        grids.marks[contact.other] = ball;
        isFaster ||= maySpeedUp(world, contact);
        if (isFaster) near = obstaclesNear(world, kind, ball);
        if (needsBreather()) yield BREATHER;
        contact = firstContact(world, kind, ball, near);
      }
      if (isFaster) reindexBall(world, ball);
      if (needsBreather()) yield BREATHER;
    }
    grids.marks.fill(0);
  }
  yield { kind: "flight", entities: moversOf(world), until: 1 };

  // Only the place where the tick ends counts, so a fast ball can skip a pocket.
  const { Position, Pocket } = world.components;
  for (const pocket of pocketsOf(world)) {
    for (const ball of inTableOrder(world, ballsNearPocket(world, pocket))) {
      const distance = length(Position.x[ball] - Position.x[pocket], Position.y[ball] - Position.y[pocket]);
      if (distance > Pocket.radius[pocket] || !entityExists(world, ball)) continue;
      yield contactOf("pocket", ball, pocket);
      if (needsBreather()) yield BREATHER;
    }
  }
}

const maySpeedUp = ({ components, tick }: World, { other }: Contact): boolean =>
  components.SpeedFactor.value[other] > 1 || tick.gravity > 0 || tick.movesUntil.size > 0;

/** Adds to the list each ball of these pairs whose next box may meet its partner's, once. The loop has no branch. */
function listColliding({ components, grids }: World, { ids, count }: Results, list: number[]): void {
  const { x, y } = components.Position;
  const { x: vx, y: vy } = components.Velocity;
  const r = components.Radius.value;
  let kept = 0;
  grids.results.checks += count;
  for (let i = 0; i < count; i += 2) {
    const a = ids[i];
    const b = ids[i + 1];
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    // The margins cover rounding.
    const reach = (r[a] + r[b]) * 1.000001 + (Math.abs(x[a]) + Math.abs(y[a]) + Math.abs(dx) + Math.abs(dy)) * 1e-12;
    ids[kept] = a;
    kept += +(Math.abs(dx + vx[a]) <= reach) & +(Math.abs(dy + vy[a]) <= reach) & +(a !== b);
    ids[kept] = b;
    kept += +(Math.abs(dx - vx[b]) <= reach) & +(Math.abs(dy - vy[b]) <= reach) & +(a !== b);
  }
  for (let i = 0; i < kept; i++) {
    if (!grids.marks[ids[i]]) list.push(ids[i]);
    grids.marks[ids[i]] = 1;
  }
}

/** Of the obstacles `near` that the ball collides with and has not marked, the first reached. Ties go by table order. */
function firstContact(world: World, kind: "ball" | "wall", ball: number, near: Results): Contact | undefined {
  const { marks } = world.grids;
  let first: Contact | undefined;
  let firstTime = NEVER;
  for (let i = 0; i < near.count; i++) {
    const other = near.ids[i];
    if (other === ball || marks[other] === ball) continue;
    near.checks++;
    readScene(world, kind, ball, other);
    if (!(world.ownRule?.collides ?? collides)(body, obstacle)) continue;
    // One that only a student's rule sees has no face, and comes last.
    const isImagined = world.ownRule && !collides(body, obstacle);
    const face = isImagined ? { sideX: 0, sideY: 0, time: 2 } : faceReached(body, obstacle);
    const { time } = face;
    if (
      time === NEVER ||
      time > firstTime ||
      (first && time === firstTime && rankOf(world, other) > rankOf(world, first.other))
    ) {
      continue;
    }
    if (kind === "wall" && !isImagined && !keepOpenFaces(world, ball, obstacle, face, near)) continue;
    first = contactOf(kind, ball, other, face.sideX, face.sideY);
    firstTime = time;
  }
  if (!first) return undefined;
  first.restitution = restitutionOf(world, first.other);
  first.isResting = isResting(world, first);
  return first;
}

/** Where a box meets just the corner of a wall, drops any face that lies in a seam. Returns whether one is left. */
function keepOpenFaces(world: World, ball: number, wall: Rect, face: Side, near: Results): boolean {
  const box = ballBox(world, ball);
  const cornerX = face.sideX || +(box.left === wall.right) - +(box.right === wall.left);
  const cornerY = face.sideY || +(box.top === wall.bottom) - +(box.bottom === wall.top);
  if (!cornerX || !cornerY) return true;
  const corner = { x: cornerX < 0 ? wall.left : wall.right, y: cornerY < 0 ? wall.top : wall.bottom };
  if (isCovered(world, corner, { sideX: face.sideX, sideY: 0 }, near)) face.sideX = 0;
  if (isCovered(world, corner, { sideX: 0, sideY: face.sideY }, near)) face.sideY = 0;
  return face.sideX !== 0 || face.sideY !== 0;
}

/** Those that the ball's next box may meet, whichever way it is reflected. */
function obstaclesNear(world: World, kind: "ball" | "wall", ball: number): Results {
  if (world.ownRule) {
    const all = kind === "ball" ? ballsOf(world) : obstaclesOf(world);
    return Object.assign(world.grids.results, { ids: Int32Array.from(all), count: all.length });
  }
  const { x, y, vx, vy, r } = readBody(world, ball);
  obstacle.left = x - Math.abs(vx) - r;
  obstacle.top = y - Math.abs(vy) - r;
  obstacle.right = x + Math.abs(vx) + r;
  obstacle.bottom = y + Math.abs(vy) + r;
  return kind === "ball" ? ballsNear(world, obstacle) : wallsNear(world, obstacle);
}
