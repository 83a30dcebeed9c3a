// The computer opponent. It tries only one shot per tick, in a fork of the world, so its search never stalls the page.
import { addComponent, removeComponent } from "bitecs";
import { atan2, clamp, cos, fork, hypot, type Point, queryInOrder, random, sin, step } from "../../kit/rules.ts";
import { distanceToSegment, isFree, strikeAsAimed } from "./cue.ts";
import { EIGHT, foulOf, targetsOf } from "./eightBall.ts";
import { ballsOf, cueBallOf, has, isAtRest, numberOf, numbersLeft, type Pool, placeOf } from "./state.ts";

const TRIES = 36;

/** After its search, the computer turns the cue for this many ticks, so that the player can see the shot coming. */
const AIMING_TICKS = 45;

/** A trial shot ends after this long. If it sinks a ball, it runs longer, to see whether the cue ball drops too. */
const TRIAL_TICKS = 100;

/** The largest random error in the computer's aim, in radians, so that it can be beaten. */
const WOBBLE = 0.007;

/** In order of preference. Topspin is last, because a small aiming error then sinks the cue ball too. */
const STROKES = [
  { power: 0.42, follow: -0.3 },
  { power: 0.5, follow: -0.7 },
  { power: 0.3, follow: 0.4 },
];

interface Candidate extends Point {
  angle: number;
  power: number;
  follow: number;
}

export function playComputer(world: Pool): void {
  const { EightBall, Plan, Aim, Position } = world.components;
  const { table } = world;
  const isItsTurn = EightBall.people[table] === 1 && EightBall.turn[table] === 1 && EightBall.winner[table] < 0;
  const ball = isItsTurn && !has(world, "Stroke") && isAtRest(world) ? cueBallOf(world) : undefined;
  if (ball === undefined) return;
  for (const component of [Plan, Aim]) addComponent(world, table, component);
  const tried = Plan.tried[table]++;
  if (tried < TRIES) {
    const candidate = candidateFor(world, ball, tried);
    const worth = worthOf(world, ball, candidate);
    if (worth <= Plan.worth[table]) return;
    for (const [field, value] of Object.entries({ ...candidate, worth })) Plan[field as keyof Candidate][table] = value;
    return;
  }
  [Position.x[ball], Position.y[ball], EightBall.isInHand[table]] = [Plan.x[table], Plan.y[table], 0];
  const [angle, power, follow] = [Plan.angle[table], Plan.power[table], Plan.follow[table]];
  Aim.angle[table] += 0.15 * atan2(sin(angle - Aim.angle[table]), cos(angle - Aim.angle[table]));
  [Aim.power[table], Aim.follow[table]] = [power, follow];
  if (tried < TRIES + AIMING_TICKS) return;
  removeComponent(world, table, Plan);
  strikeAsAimed(world, ball, { angle: angle + WOBBLE * (2 * random(world) - 1), power, follow, side: 0 });
}

/** The next shot to try: first the easiest pots, each with all STROKES, then random shots, most at a legal ball. */
function candidateFor(world: Pool, cueBall: number, tried: number): Candidate {
  const allowed = targetsOf(world, 1);
  const targets = ballsOf(world).filter((ball) => allowed & (1 << numberOf(world, ball)));
  const pot = tried < TRIES / 2 ? potsOf(world, cueBall, targets)[Math.floor(tried / 3)] : undefined;
  if (pot) return { ...pot, ...STROKES[tried % 3] };
  const [from, to] = [placeOf(world, cueBall), placeOf(world, targets[tried % targets.length] ?? cueBall)];
  const spread = tried % 4 === 3 ? 2 * Math.PI : 0.12;
  const angle = atan2(to.y - from.y, to.x - from.x) + spread * (random(world) - 0.5);
  return { ...from, angle, power: 0.25 + 0.5 * random(world), follow: 0 };
}

/** The unblocked pots, short and straight ones first. Each aims at the side of a target opposite to a pocket. */
function potsOf(world: Pool, cueBall: number, targets: number[]): (Point & { angle: number })[] {
  const { Pocket, Radius, EightBall } = world.components;
  const r = Radius.value[cueBall];
  const pots = targets.flatMap((target) =>
    queryInOrder(world, [Pocket]).flatMap((pocket) => {
      const [ball, hole] = [placeOf(world, target), placeOf(world, pocket)];
      const [way, toPocket] = [atan2(hole.y - ball.y, hole.x - ball.x), hypot(hole.x - ball.x, hole.y - ball.y)];
      const behind = (radii: number): Point => ({ x: ball.x - radii * r * cos(way), y: ball.y - radii * r * sin(way) });
      const isPlaced = EightBall.isInHand[world.table] && isFree(world, behind(7));
      const [from, contact] = [isPlaced ? behind(7) : placeOf(world, cueBall), behind(2)];
      const angle = atan2(contact.y - from.y, contact.x - from.x);
      const isInTheWay = (other: number): boolean =>
        other !== cueBall &&
        other !== target &&
        Math.min(
          distanceToSegment(placeOf(world, other), from, contact),
          distanceToSegment(placeOf(world, other), ball, hole),
        ) <
          2 * r;
      const fullness = cos(angle - way);
      if (fullness < 0.25 || ballsOf(world).some(isInTheWay)) return [];
      return {
        pot: { ...from, angle },
        difficulty: (toPocket * hypot(contact.x - from.x, contact.y - from.y)) / fullness,
      };
    }),
  );
  return pots.sort((a, b) => a.difficulty - b.difficulty).map(({ pot }) => pot);
}

/** Plays the shot in a copy of the world. A pot is worth 1, and a foul or a lost game less than a miss. */
export function worthOf(now: Pool, ball: number, { x, y, ...aim }: Candidate): number {
  const world = fork(now);
  const { Position, Stroke, EightBall } = world.components;
  const [{ table }, targets] = [world, targetsOf(now, 1)];
  [Position.x[ball], Position.y[ball]] = [x, y];
  strikeAsAimed(world, ball, { ...aim, side: 0 });
  for (let tick = 0; has(world, "Stroke") && tick < (Stroke.sunk[table] ? 3 : 1) * TRIAL_TICKS; tick++) step(world);
  const sunk = numbersLeft(now) & ~numbersLeft(world);
  // If the shot is over, it has been judged and its Stroke is gone.
  const foul = has(world, "Stroke") ? foulOf(world) : EightBall.foul[table];
  const hasLost = sunk & EIGHT && (foul || targets !== EIGHT);
  return hasLost ? -100 : foul ? -10 : clamp(sunk & targets, 0, 1);
}
