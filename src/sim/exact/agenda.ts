// A tick under exact rules: predict every contact, fly to the earliest, bounce, and predict again for the balls that
// have changed course. When no contact is left, everything flies to the end of the tick.
import { entityExists } from "bitecs";
import {
  ballPairs,
  ballsNearPocket,
  ballsNearWalls,
  indexBalls,
  indexBallsUntil,
  indexWalls,
  mayMeetWall,
  pathOf,
  reindexBall,
} from "../grid/broadPhase.ts";
import { ballsOf, moversOf, pocketsOf } from "../queries.ts";
import { type Agenda, BREATHER, createFlight, type Flight, HELD_X, HELD_Y, paceBy } from "../tick.ts";
import type { World } from "../world.ts";
import { stalls } from "./budget.ts";
import { halt, mustHalt, predictHalts } from "./halt.ts";
import { lookAheadTime } from "./lookAhead.ts";
import { meet } from "./meet.ts";
import { predictBalls, predictPairs, predictPocket, predictWalls } from "./predict.ts";
import { MANY_BALLS, preload } from "./preload.ts";
import { pop } from "./queue.ts";
import { BALL, POCKET, type Prediction, type Sweep, sweepFor } from "./sweep.ts";

export function* exactAgenda(world: World): Agenda {
  const balls = ballsOf(world);
  const pockets = pocketsOf(world);
  const sweep = sweepFor(world);
  const lookAhead = lookAheadTime(world, balls);
  const needsBreather = paceBy(world.grids.results, 40);
  indexBalls(world, 0, lookAhead);
  indexWalls(world);

  for (;;) {
    yield* predictAll(sweep, balls, needsBreather);
    let preloadedUntil = balls.length < MANY_BALLS ? Infinity : 0;
    for (let next = pop(sweep.queue); next !== undefined; next = pop(sweep.queue)) {
      if (needsBreather()) yield BREATHER;
      if (sweep.queue.current >= preloadedUntil) preloadedUntil = preload(sweep);
      if (isStale(sweep, next)) continue;
      if (world.tick.movesUntil.size > 0 && mustHalt(sweep, next)) {
        halt(sweep, next);
        continue;
      }
      const isStall = stalls(sweep, next);
      yield flightTo(sweep, next);
      const contact = meet(sweep, next, isStall);
      if (contact !== undefined) yield contact;
      predictAfter(sweep, next, pockets);
    }
    if (sweep.paths.to === 1) break;
    indexBallsUntil(world, balls, Math.min(sweep.paths.to + lookAhead, 1));
  }
  yield createFlight(moversOf(world));
}

function* predictAll(sweep: Sweep, balls: readonly number[], needsBreather: () => boolean): Agenda {
  const { world } = sweep;
  for (const pairs of ballPairs(world)) {
    predictPairs(sweep, pairs);
    if (needsBreather()) yield BREATHER;
  }
  for (const ball of ballsNearWalls(world, balls)) {
    predictWalls(sweep, ball);
    if (needsBreather()) yield BREATHER;
  }
  predictHalts(sweep);
  for (const pocket of pocketsOf(world)) {
    for (const ball of ballsNearPocket(world, pocket)) if (!sweep.sunk.has(ball)) predictPocket(sweep, ball, pocket);
    if (needsBreather()) yield BREATHER;
  }
}

function isStale(sweep: Sweep, { kind, ball, other, ballSpent, otherSpent }: Prediction): boolean {
  if (ballSpent !== sweep.spent[ball]) return true;
  if (otherSpent === sweep.spent[other]) return false;
  // Its partner has turned away, and only this earliest contact was kept: look for the ball's next one.
  if (kind === BALL) predictBalls(sweep, ball, pathOf(sweep.world, ball));
  return true;
}

/** A ball that is named twice has no way left to go the second time. */
function flightTo({ flight }: Sweep, { kind, ball, other, time }: Prediction): Flight {
  const entities = flight.entities as number[];
  entities[0] = ball;
  entities[1] = kind === BALL ? other : ball;
  flight.until = time;
  return flight;
}

function predictAfter(sweep: Sweep, { kind, ball, other }: Prediction, pockets: readonly number[]): void {
  if (kind !== POCKET) predictAgain(sweep, ball, pockets);
  if (kind === BALL) predictAgain(sweep, other, pockets);
  if (kind !== POCKET || entityExists(sweep.world, ball)) return;
  // A sunk ball stays in the grid until the tick ends, but meets nothing.
  sweep.sunk.add(ball);
  sweep.spent[ball]++;
  sweep.paths.held[ball] = HELD_X | HELD_Y;
}

function predictAgain(sweep: Sweep, ball: number, pockets: readonly number[]): void {
  const path = pathOf(sweep.world, ball);
  reindexBall(sweep.world, ball, path);
  predictBalls(sweep, ball, path);
  if (mayMeetWall(sweep.world, path)) predictWalls(sweep, ball, path);
  for (let i = 0; i < pockets.length; i++) predictPocket(sweep, ball, pockets[i]);
}
