// Eight-ball: sink your own seven, solids or stripes, and then the 8.
import { removeComponent } from "bitecs";
import { addEffect, bouncesOf, crossingsOf } from "../../kit/rules.ts";
import { boundsOf, isFree, respot, stepsOfKeys } from "./cue.ts";
import { COLORS, has, numberOf, numbersLeft, type Pool, placeOf } from "./state.ts";

export const FOULS = [
  "",
  "the cue ball was sunk",
  "no ball was hit",
  "the wrong ball was hit first",
  "no ball reached a cushion",
];

const SOLIDS = 0b1111_1110;
export const EIGHT = 1 << 8;
const STRIPES = SOLIDS << 8;

export function isPersonsTurn(world: Pool): boolean {
  const { people, turn, winner } = world.components.EightBall;
  return !has(world, "EightBall") || (turn[world.table] < people[world.table] && winner[world.table] < 0);
}

export function choosePlayers(world: Pool): void {
  const { people } = world.input;
  if (has(world, "EightBall") && (people === 1 || people === 2))
    world.components.EightBall.people[world.table] ||= people;
}

/** A bit mask of the player's group: solids or stripes, or both until the groups are assigned. */
export function groupOf({ components: { EightBall }, table }: Pool, player: number): number {
  return EightBall.stripes[table] < 0 ? SOLIDS | STRIPES : EightBall.stripes[table] === player ? STRIPES : SOLIDS;
}

/** A bit mask of the balls that the player may hit first: the rest of their group, or the 8 once that is gone. */
export const targetsOf = (world: Pool, player: number, left = numbersLeft(world)): number =>
  groupOf(world, player) & left || EIGHT;

export function holdBall(world: Pool, ball: number): void {
  const { Position, EightBall, Radius } = world.components;
  const { place = placeOf(world, ball), turn = 0, harder = 0, shoot } = world.input;
  const step = (stepsOfKeys(world) * Radius.value[ball]) / 2;
  const to = { x: place.x + turn * step, y: place.y - harder * step };
  if (isFree(world, to)) [Position.x[ball], Position.y[ball]] = [to.x, to.y];
  if (shoot) EightBall.isInHand[world.table] = 0;
}

export function watchStroke(world: Pool): void {
  if (!has(world, "Stroke")) return;
  const { first, left, sunk, hasMetCushion } = world.components.Stroke;
  const { table } = world;
  for (const { kind, ball, other } of bouncesOf(world)) {
    if (kind !== "ball") hasMetCushion[table] ||= +(first[table] >= 0);
    // One of the two is the cue ball, whose number is 0.
    else if (first[table] < 0) first[table] = Math.max(numberOf(world, ball), numberOf(world, other));
  }
  // A sunk ball is already removed and its colour cannot be read, so look for the numbers that are missing.
  if (crossingsOf(world).length > 0) sunk[table] = left[table] & ~numbersLeft(world);
}

/** The index in FOULS of the foul that the shot would be if it ended now, or 0 for none. */
export function foulOf(world: Pool): number {
  const { Stroke, EightBall } = world.components;
  const { table } = world;
  const [first, sunk] = [Stroke.first[table], Stroke.sunk[table]];
  const isLegalHit = targetsOf(world, EightBall.turn[table], Stroke.left[table]) & (1 << first);
  return sunk & 1 ? 1 : first < 0 ? 2 : !isLegalHit ? 3 : !sunk && !Stroke.hasMetCushion[table] ? 4 : 0;
}

export function judgeStroke(world: Pool): void {
  const { Stroke, EightBall, Cue } = world.components;
  const { table } = world;
  const [player, sunk, foul, isBreak] = [
    EightBall.turn[table],
    Stroke.sunk[table],
    foulOf(world),
    Cue.shots[table] === 1,
  ];
  const wasOnEight = targetsOf(world, player, Stroke.left[table]) === EIGHT;
  removeComponent(world, table, Stroke);
  [EightBall.foul[table], EightBall.isInHand[table]] = [foul, +(foul > 0)];
  if (sunk & EIGHT && !isBreak) {
    EightBall.winner[table] = wasOnEight && !foul ? player : 1 - player;
    return;
  }
  if (sunk & EIGHT) {
    const { left, right } = boundsOf(world);
    respot(world, { x: left + right - Cue.x[table], y: Cue.y[table] }, COLORS[8]);
  }
  // The groups are not assigned by the break, or by a shot that sinks both a solid and a stripe.
  if (EightBall.stripes[table] < 0 && !foul && !isBreak && !(sunk & SOLIDS) !== !(sunk & STRIPES)) {
    EightBall.stripes[table] = sunk & STRIPES ? player : 1 - player;
  }
  if (foul || !(sunk & groupOf(world, player))) EightBall.turn[table] = 1 - player;
  if (foul) addEffect(world, { sound: "foul" });
}
