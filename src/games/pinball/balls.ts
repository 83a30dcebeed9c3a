// A ball's life: served, launched, saved or drained.
import { addComponent, hasComponent, removeEntity } from "bitecs";
import { addBall, addEffect, crossingsOf, hypot, queryInOrder, random } from "../../kit/rules.ts";
import { components } from "./components.ts";
import { ballsOf, type Machine, placeOf } from "./state.ts";

const BALL_RADIUS = 9;

/** The plunger is fully back after this many ticks. */
export const FULL_PULL = 50;

export const SAVER_TICKS = components.Pinball.saver;
const TICKS_BETWEEN_BALLS = 50;
const PRACTICE_TICKS = 300;

/** A ball that lies still for this long is shaken loose, unless it is on the plunger or a flipper button is held. */
const STUCK_TICKS = 150;

const plungerOf = (world: Machine): number | undefined =>
  queryInOrder(world, [world.components.Plunger, world.components.Rail])[0];

function seatOf(world: Machine): { x: number; y: number } | undefined {
  const plunger = plungerOf(world);
  if (plunger === undefined) return undefined;
  const { x, y } = placeOf(world, plunger);
  return { x, y: y - world.components.Rail.radius[plunger] - BALL_RADIUS };
}

export function ballOnPlunger(world: Machine): number | undefined {
  const [{ Position }, seat] = [world.components, seatOf(world)];
  return (
    seat && ballsOf(world).find((ball) => hypot(Position.x[ball] - seat.x, Position.y[ball] - seat.y) < 2 * BALL_RADIUS)
  );
}

export function serveBall(world: Machine): void {
  const { Pinball } = world.components;
  const { table } = world;
  world.stats.outcome ??= "playing";
  if (Pinball.wait[table] > 0) return void Pinball.wait[table]--;
  const isWanted = Pinball.owed[table] > 0 || ballsOf(world).length === 0;
  const seat = isWanted && seatOf(world);
  if (!seat) return;
  const ball = ballOnPlunger(world) ?? addBall(world, { ...seat, r: BALL_RADIUS });
  if (Pinball.owed[table] < 1) return;
  Pinball.owed[table]--;
  Pinball.wait[table] = TICKS_BETWEEN_BALLS;
  launch(world, ball, random(world));
}

function launch(world: Machine, ball: number, power: number): void {
  const { weakest, strongest } = world.components.Plunger;
  const plunger = plungerOf(world) as number;
  // Add a little noise, so that the same pull does not always give the same shot.
  const speed = weakest[plunger] + (strongest[plunger] - weakest[plunger]) * power + 0.1 * random(world);
  world.components.Velocity.y[ball] = -speed;
  addEffect(world, { sound: "launch", pitch: 0.8 + 0.5 * power });
}

export function pullPlunger(world: Machine): void {
  const { Pinball } = world.components;
  const { table } = world;
  const [pull, ball] = [Pinball.pull[table], ballOnPlunger(world)];
  Pinball.pull[table] = world.input.launch ? Math.min(pull + 1, FULL_PULL) : 0;
  if (ball === undefined) Pinball.saver[table] = Math.max(Pinball.saver[table] - 1, 0);
  else if (pull > 0 && !world.input.launch) launch(world, ball, pull / FULL_PULL);
}

export function switchPractice({ components: { Pinball }, table, input, stats }: Machine): void {
  if (!input.practice) return;
  Pinball.practiceFrom[table] = Pinball.practiceFrom[table] < 0 ? stats.ticks + 1 : -1;
  Pinball.hasPractised[table] = 1;
}

export function drainBalls(world: Machine): void {
  const { Drain } = world.components;
  const drained = crossingsOf(world).filter(({ kind, other }) => kind === "sink" || hasComponent(world, other, Drain));
  for (const ball of new Set(drained.map((crossing) => crossing.ball))) {
    removeEntity(world, ball);
    afterDrain(world);
  }
}

function afterDrain(world: Machine): void {
  const { Pinball } = world.components;
  const { table, stats } = world;
  if (Pinball.saver[table] > 0 && !Pinball.isTilted[table]) {
    Pinball.owed[table]++;
    // Outside multiball, the ball saver works only once.
    if (ballsOf(world).length === 0) Pinball.saver[table] = 0;
    addEffect(world, { ...seatOf(world), sound: "saved", sparks: 30 });
    return;
  }
  if (ballsOf(world).length + Pinball.owed[table] > 0) return;
  // In practice mode the page rewinds, which undoes the loss of the ball below. Without a page, the loss stands.
  const rewind =
    Pinball.practiceFrom[table] < 0 ? 0 : Math.min(PRACTICE_TICKS, stats.ticks - Pinball.practiceFrom[table]);
  addEffect(world, { sound: "drain", rewind });
  [Pinball.isTilted[table], Pinball.shaking[table], Pinball.multiplier[table]] = [0, 0, 1];
  [Pinball.saver[table], Pinball.wait[table]] = [SAVER_TICKS, TICKS_BETWEEN_BALLS];
  if (--Pinball.balls[table] < 1) stats.outcome = "lost";
}

export function freeStuckBalls(world: Machine): void {
  const { Trip, Velocity } = world.components;
  const [{ left, right }, waiting] = [world.input, ballOnPlunger(world)];
  for (const ball of ballsOf(world)) {
    addComponent(world, ball, Trip);
    const isStill = hypot(Velocity.x[ball], Velocity.y[ball]) < 0.1 && ball !== waiting && !left && !right;
    Trip.still[ball] = isStill ? Trip.still[ball] + 1 : 0;
    if (Trip.still[ball] > STUCK_TICKS) [Velocity.x[ball], Velocity.y[ball]] = [6 * (random(world) - 0.5), -4];
  }
}
