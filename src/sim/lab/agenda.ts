// A tick under lab rules: every ball against the balls, every ball against the walls, then everything moves.
import { entityExists } from "bitecs";
import { createBody, NEVER, type Side } from "../../math/impact.ts";
import { length, type Point, type Rect } from "../../math/rect.ts";
import { ballBox, wallRect } from "../bodies.ts";
import { allowedFactor } from "../bounce.ts";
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
import { ballsOf, inTableOrder, moversOf, pocketsOf } from "../queries.ts";
import { isCovered } from "../seam.ts";
import { type Agenda, BREATHER, type Contact, paceBy } from "../tick.ts";
import type { World } from "../world.ts";
import { collides, faceReached, reflect } from "./rule.ts";

/** A class, for the same reason as the one behind `emptyRect`. */
class Obstacle {
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  factor = 0.5;
}

// Reused, so that the inner loops allocate nothing.
const body = createBody();
const obstacle = new Obstacle();

export function* labAgenda(world: World): Agenda {
  const balls = ballsOf(world);
  const { grids } = world;
  const needsBreather = paceBy(grids.results, 10);
  indexBalls(world, balls, 0, 1);
  indexWalls(world);

  const colliding: number[] = [];
  for (const pairs of pairBatches(grids.balls, grids.results)) {
    listColliding(world, pairs, colliding);
    if (needsBreather()) yield BREATHER;
  }
  grids.marks.fill(0);
  yield* reflections(world, "ball", colliding, needsBreather);
  yield* reflections(world, "wall", ballsNearWalls(world, balls), needsBreather);
  yield { kind: "flight", entities: moversOf(world), until: 1 };

  // Only the place where the tick ends counts, so a fast ball can skip a pocket.
  const { Position, Pocket } = world.components;
  for (const pocket of pocketsOf(world)) {
    for (const ball of inTableOrder(world, ballsNearPocket(world, pocket))) {
      const distance = length(Position.x[ball] - Position.x[pocket], Position.y[ball] - Position.y[pocket]);
      if (distance > Pocket.radius[pocket] || !entityExists(world, ball)) continue;
      yield { kind: "pocket", ball, other: pocket, nx: 0, ny: 0 };
      if (needsBreather()) yield BREATHER;
    }
  }
}

/** Adds to the list each ball of these pairs that collides with its partner, once. */
function listColliding(world: World, { ids, count }: Results, list: number[]): void {
  const { marks, results } = world.grids;
  for (let i = 0; i < count; i++) {
    const ball = ids[i];
    const other = ids[i ^ 1];
    if (ball === other || marks[ball]) continue;
    results.checks++;
    if (!collides(readBody(world, ball), ballBox(world, other, obstacle))) continue;
    marks[ball] = 1;
    list.push(ball);
  }
}

/** Each ball meets the obstacle that it would reach first, and is then checked again. An obstacle acts on it once. */
function* reflections(
  world: World,
  kind: "ball" | "wall",
  balls: readonly number[],
  needsBreather: () => boolean,
): Agenda {
  const search = kind === "ball" ? ballsNear : wallsNear;
  const { marks } = world.grids;
  const met: number[] = [];
  for (const ball of balls) {
    let near = search(world, reach(world, ball));
    for (
      let contact = firstContact(world, kind, ball, near);
      contact;
      contact = firstContact(world, kind, ball, near)
    ) {
      yield contact;
      marks[contact.other] = 1;
      met.push(contact.other);
      if (world.components.SpeedFactor.value[contact.other] > 1) near = search(world, reach(world, ball));
      if (needsBreather()) yield BREATHER;
    }
    if (met.length > 0) reindexBall(world, ball);
    while (met.length > 0) marks[met.pop() as number] = 0;
    if (needsBreather()) yield BREATHER;
  }
}

/** Of the unmarked obstacles `near` that the ball collides with, the one reached first. Ties go by table order. */
function firstContact(world: World, kind: "ball" | "wall", ball: number, near: Results): Contact | undefined {
  const { marks } = world.grids;
  const serial = world.serial.value;
  let first: Contact | undefined;
  let firstTime = NEVER;
  readBody(world, ball);
  for (let i = 0; i < near.count; i++) {
    const other = near.ids[i];
    if (other === ball || marks[other]) continue;
    near.checks++;
    if (!collides(body, kind === "ball" ? ballBox(world, other, obstacle) : wallRect(world, other, obstacle))) continue;
    const face = faceReached(body, obstacle);
    const { time } = face;
    if (time === NEVER || time > firstTime || (first && time === firstTime && serial[other] > serial[first.other])) {
      continue;
    }
    if (kind === "wall" && !keepOpenFaces(world, ball, obstacle, face, near)) continue;
    first = { kind, ball, other, nx: face.sideX, ny: face.sideY };
    firstTime = time;
  }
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

/** Asks the lab's rule. Another ball is passed as a wall, and flush walls as one. */
export function labReflection(world: World, { kind, ball, other, nx, ny }: Contact): Point {
  readBody(world, ball);
  if (kind === "ball") {
    ballBox(world, other, obstacle);
    obstacle.factor = 1;
  } else {
    wallRect(world, other, obstacle);
    obstacle.factor = allowedFactor(world, other, body.vx, body.vy);
    // A face that the contact leaves out lies in a seam, so the wall carries on there.
    const { sideX, sideY } = faceReached(body, obstacle);
    const beyond = 4 * body.r + Math.abs(body.x) + Math.abs(body.y) + Math.abs(body.vx) + Math.abs(body.vy);
    if (sideX && !nx) Object.assign(obstacle, { left: obstacle.left - beyond, right: obstacle.right + beyond });
    if (sideY && !ny) Object.assign(obstacle, { top: obstacle.top - beyond, bottom: obstacle.bottom + beyond });
  }
  const { vx, vy } = reflect(body, obstacle);
  return { x: vx, y: vy };
}

function readBody({ components: { Position, Velocity, Radius } }: World, ball: number): typeof body {
  body.x = Position.x[ball];
  body.y = Position.y[ball];
  body.vx = Velocity.x[ball];
  body.vy = Velocity.y[ball];
  body.r = Radius.value[ball];
  return body;
}

/** Holds the ball's next box whichever way it is reflected. */
function reach(world: World, ball: number): Rect {
  const { x, y, vx, vy, r } = readBody(world, ball);
  obstacle.left = x - Math.abs(vx) - r;
  obstacle.top = y - Math.abs(vy) - r;
  obstacle.right = x + Math.abs(vx) + r;
  obstacle.bottom = y + Math.abs(vy) + r;
  return obstacle;
}
