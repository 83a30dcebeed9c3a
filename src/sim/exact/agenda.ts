// A tick under exact rules: predict every contact, fly to the earliest, bounce, and predict again for the balls that
// have changed course. When no contact is left, everything flies to the end of the tick.
import { entityExists } from "bitecs";
import { pop } from "../../math/heap.ts";
import { ballsNearPocket, ballsNearWalls, indexBalls, indexWalls, reindexBall, sweptBox } from "../grid/broadPhase.ts";
import { pairBatches } from "../grid/sortedGrid.ts";
import { ballsOf, moversOf, pocketsOf } from "../queries.ts";
import { type Agenda, BREATHER, type Contact, HELD_X, HELD_Y, paceBy } from "../tick.ts";
import type { World } from "../world.ts";
import { hasSpent, payFor, stalls } from "./budget.ts";
import { lookAheadTime } from "./lookAhead.ts";
import { predictBalls, predictPairs, predictPocket, predictWalls } from "./predict.ts";
import { approachOf } from "./reflection.ts";
import { BALL, createSweep, POCKET, type Prediction, type Sweep } from "./sweep.ts";

export function* exactAgenda(world: World): Agenda {
  const balls = ballsOf(world);
  const pockets = pocketsOf(world);
  const sweep = createSweep(world);
  const { spent, queue } = sweep;
  const lookAhead = lookAheadTime(world, balls);
  const needsBreather = paceBy(world.grids.results, 40);

  // Each stretch holds the contacts after its start, so the first starts before 0.
  for (let from = -1; from < 1; from = world.grids.to) {
    indexBalls(world, balls, from, Math.min(Math.max(from, 0) + lookAhead, 1));
    if (from < 0) indexWalls(world);
    yield* predictAll(sweep, balls, needsBreather);

    for (let next = pop(queue); next; next = pop(queue)) {
      if (needsBreather()) yield BREATHER;
      const { kind, ball, other, time } = next;
      if (next.ballSpent !== spent[ball]) continue;
      if (next.otherSpent !== spent[other]) {
        // Its partner has turned away, and only this earliest contact was kept: look for the ball's next one.
        predictBalls(sweep, ball, sweptBox(world, ball));
        continue;
      }
      const isStall = stalls(sweep, ball, time) && (kind !== BALL || stalls(sweep, other, time));
      yield { kind: "flight", entities: kind === BALL ? [ball, other] : [ball], until: time };

      if (kind === POCKET) {
        yield { kind: "pocket", ball, other, nx: 0, ny: 0 };
        if (!entityExists(world, ball)) retire(sweep, ball);
        continue;
      }
      const contact = (kind === BALL ? meetBall : meetWall)(sweep, next, isStall);
      if (contact) yield contact;
      predictAgain(sweep, ball, pockets);
      if (kind === BALL) predictAgain(sweep, other, pockets);
    }
  }
  yield { kind: "flight", entities: moversOf(world), until: 1 };
}

function* predictAll(sweep: Sweep, balls: readonly number[], needsBreather: () => boolean): Agenda {
  const { world } = sweep;
  for (const pairs of pairBatches(world.grids.balls, world.grids.results)) {
    predictPairs(sweep, pairs);
    if (needsBreather()) yield BREATHER;
  }
  for (const ball of ballsNearWalls(world, balls)) {
    predictWalls(sweep, ball, sweptBox(world, ball));
    if (needsBreather()) yield BREATHER;
  }
  for (const pocket of pocketsOf(world)) {
    for (const ball of ballsNearPocket(world, pocket)) if (!sweep.sunk.has(ball)) predictPocket(sweep, ball, pocket);
    if (needsBreather()) yield BREATHER;
  }
}

function predictAgain(sweep: Sweep, ball: number, pockets: readonly number[]): void {
  const path = reindexBall(sweep.world, ball);
  predictBalls(sweep, ball, path);
  predictWalls(sweep, ball, path);
  for (let i = 0; i < pockets.length; i++) predictPocket(sweep, ball, pockets[i]);
}

/** The contact of two balls that now touch. Nothing if they have to wait. */
function meetBall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, lastFace } = sweep;
  const { x, y } = world.components.Position;
  const { ball, other } = prediction;
  const contact: Contact = { kind: "ball", ball, other, nx: x[ball] - x[other], ny: y[ball] - y[other] };
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = lastFace[other] = 0;
  return contact;
}

/** The contact of a ball with the face or corner that it now touches. Nothing if it slides, or has to wait. */
function meetWall(sweep: Sweep, prediction: Prediction, isStall: boolean): Contact | undefined {
  const { world, lastFace, spent } = sweep;
  const { Position, WallRect } = world.components;
  const { ball, other, sideX, sideY } = prediction;
  const face = sideX && sideY ? 0 : sideX + 2 * sideY;
  if (face && lastFace[ball] === -face && (isStall || hasSpent(sweep, ball))) {
    // Wedged between two faces, it would bounce without end. It slides along them for the rest of the tick.
    world.tick.held[ball] |= sideX ? HELD_X : HELD_Y;
    spent[ball]++;
    return undefined;
  }
  const nx = face ? sideX : Position.x[ball] - (sideX < 0 ? WallRect.left : WallRect.right)[other];
  const ny = face ? sideY : Position.y[ball] - (sideY < 0 ? WallRect.top : WallRect.bottom)[other];
  const contact: Contact = { kind: "wall", ball, other, nx, ny };
  if (!payFor(sweep, prediction, isStall, approachOf(world, contact) > 0)) return undefined;
  lastFace[ball] = face;
  return contact;
}

/** A sunk ball stays in the grid until the tick ends, but meets nothing. */
function retire({ world, sunk, spent }: Sweep, ball: number): void {
  sunk.add(ball);
  spent[ball]++;
  world.tick.held[ball] = HELD_X | HELD_Y;
}
