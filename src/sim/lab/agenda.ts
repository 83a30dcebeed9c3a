// A tick under lab rules: every ball against the balls, every ball against the walls, then everything moves.
import { entityExists } from "bitecs";
import { NEVER, type Side } from "../../math/impact.ts";
import { length, type Rect } from "../../math/rect.ts";
import { ballBox } from "../bodies.ts";
import { isResting } from "../gravity.ts";
import {
  ballPairs,
  ballsNearPocket,
  ballsNearWalls,
  indexBalls,
  indexWalls,
  neighboursOf,
  pathOf,
  reindexBall,
  wallsNear,
} from "../grid/broadPhase.ts";
import type { Found } from "../grid/results.ts";
import { restitutionOf } from "../measures.ts";
import { obstaclesOf, rankOf } from "../obstacles.ts";
import { ballsOf, inTableOrder, moversOf, pocketsOf } from "../queries.ts";
import { isCovered } from "../seam.ts";
import { type Agenda, BREATHER, type Contact, createContact, createFlight, paceBy, setContact } from "../tick.ts";
import type { World } from "../world.ts";
import { collides, faceReached } from "./rule.ts";
import { body, obstacle, readBody, readScene } from "./scene.ts";
import { listColliding } from "./sieve.ts";

// Reused, so that the inner loops allocate nothing.
const found = createContact();

export function* labAgenda(world: World): Agenda {
  const balls = ballsOf(world);
  const { grids } = world;
  const needsBreather = paceBy(grids.results, 10);
  // From -1, so that each box holds the next one whichever way its ball is reflected.
  indexBalls(world, -1, 1);
  indexWalls(world);

  const colliding: number[] = [];
  for (const pairs of ballPairs(world)) {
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
        if (isFaster) {
          reindexBall(world, ball, pathOf(world, ball));
          near = obstaclesNear(world, kind, ball);
        }
        if (needsBreather()) yield BREATHER;
        contact = firstContact(world, kind, ball, near);
      }
      if (needsBreather()) yield BREATHER;
    }
    grids.marks.fill(0);
  }
  yield createFlight(moversOf(world));

  // Only the place where the tick ends counts, so a fast ball can skip a pocket.
  const { Position, Pocket } = world.components;
  for (const pocket of pocketsOf(world)) {
    for (const ball of inTableOrder(world, ballsNearPocket(world, pocket))) {
      const distance = length(Position.x[ball] - Position.x[pocket], Position.y[ball] - Position.y[pocket]);
      if (distance > Pocket.radius[pocket] || !entityExists(world, ball)) continue;
      yield setContact(found, "pocket", ball, pocket);
      if (needsBreather()) yield BREATHER;
    }
  }
}

const maySpeedUp = ({ components, tick }: World, { kind, other }: Contact): boolean =>
  (kind === "wall" && components.SpeedFactor.value[other] > 1) || tick.gravity > 0 || tick.movesUntil.size > 0;

/** Of the obstacles `near` that the ball collides with and has not marked, the first reached. Ties go by table order. */
function firstContact(world: World, kind: "ball" | "wall", ball: number, near: Found): Contact | undefined {
  const { marks, results } = world.grids;
  results.checks += near.count;
  let first: Contact | undefined;
  let firstTime = NEVER;
  readBody(world, ball);
  obstacle.factor = 1;
  for (let i = 0; i < near.count; i++) {
    const other = near.ids[i];
    if (other === ball || marks[other] === ball) continue;
    if (kind === "ball") ballBox(world, other, obstacle);
    else readScene(world, kind, ball, other);
    if (!(world.ownRule?.collides ?? collides)(body, obstacle)) continue;
    // One that only a student's rule sees has no face, and comes last.
    const isImagined = world.ownRule && !collides(body, obstacle);
    const face = faceReached(body, obstacle);
    if (isImagined) Object.assign(face, { sideX: 0, sideY: 0, time: 2 });
    const { time } = face;
    if (
      time === NEVER ||
      time > firstTime ||
      (first && time === firstTime && rankOf(world, other) > rankOf(world, first.other))
    ) {
      continue;
    }
    if (kind === "wall" && !isImagined && !keepOpenFaces(world, ball, obstacle, face, near)) continue;
    first = setContact(found, kind, ball, other, face.sideX, face.sideY);
    firstTime = time;
  }
  if (!first) return undefined;
  first.restitution = kind === "ball" ? restitutionOf(world) : restitutionOf(world, first.other);
  first.isResting = world.tick.gravity > 0 && isResting(world, first);
  return first;
}

/** Where a box meets just the corner of a wall, drops any face that lies in a seam. Returns whether one is left. */
function keepOpenFaces(world: World, ball: number, wall: Rect, face: Side, near: Found): boolean {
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
function obstaclesNear(world: World, kind: "ball" | "wall", ball: number): Found {
  if (world.ownRule) {
    const all = kind === "ball" ? ballsOf(world) : obstaclesOf(world);
    return { ids: Int32Array.from(all), count: all.length };
  }
  const path = pathOf(world, ball);
  return kind === "ball" ? neighboursOf(world, ball, path) : wallsNear(world, path);
}
