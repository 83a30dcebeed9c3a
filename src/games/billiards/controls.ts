// Turns keys and the pointer into the input that billiards logs.
import { clamp, hypot, type InputOf, type Point } from "../../kit/rules.ts";
import { boundsOf, LEAST_POWER } from "./cue.ts";
import { isPersonsTurn } from "./eightBall.ts";
import { aimOf, type Controls, cueBallOf, has, isAtRest, type Pool, placeOf } from "./state.ts";

export const keys = {
  left: ["ArrowLeft", "PadLeft"],
  right: ["ArrowRight", "PadRight"],
  up: ["ArrowUp", "PadUp"],
  down: ["ArrowDown", "PadDown"],
  finely: ["Shift", "PadL"],
  shoot: ["Enter", "Space", "PadA"],
  follow: ["W", "PadY"],
  draw: ["S", "PadX"],
  leftSide: ["Q"],
  rightSide: ["E"],
  alone: ["1"],
  together: ["2", "PadB"],
};

/** The spin dial: a large cue ball beside the table, on which the player chooses where the cue strikes. */
export function dialOf(world: Pool): Point & { r: number } {
  const { left, top, bottom } = boundsOf(world);
  const r = (bottom - top) / 11;
  return { x: left - 1.3 * r, y: (top + bottom) / 2, r };
}

const distance = (a: Point, b: Point): number => hypot(a.x - b.x, a.y - b.y);

/** Rounded numbers keep a replay short. */
const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The position of the last tap. A first tap aims, and a second tap in the same place shoots. */
const tapped = new WeakMap<Pool, Point>();

export function translate(input: InputOf<typeof keys>, world: Pool, isTurned: boolean): Controls {
  const { left, right, up, down, finely, pressed = {} } = input;
  const { EightBall } = world.components;
  if (has(world, "EightBall") && !EightBall.people[world.table]) {
    return { people: pressed.together ? 2 : pressed.alone || pressed.shoot ? 1 : undefined };
  }
  const ball = cueBallOf(world);
  if (ball === undefined || !isAtRest(world) || !isPersonsTurn(world)) return {};
  const isInHand = EightBall.isInHand[world.table] > 0;
  const [across, upward] = [+!!right - +!!left, +!!up - +!!down];
  const [turn, harder] = isInHand && isTurned ? [upward, -across] : [across, upward];
  const [higher, sideways] = [+!!pressed.follow - +!!pressed.draw, +!!pressed.rightSide - +!!pressed.leftSide];
  const { follow, side } = aimOf(world);
  return {
    ...((turn || harder) && { turn, harder, finely }),
    ...((higher || sideways) && { aim: { follow: follow + higher / 3, side: side + sideways / 3 } }),
    shoot: pressed.shoot,
    ...(isInHand ? carry(input) : point(input, world, ball, isTurned)),
  };
}

function carry({ pointer, released }: InputOf<typeof keys>): Controls {
  return pointer?.start
    ? { place: { x: rounded(pointer.x, 1), y: rounded(pointer.y, 1) }, shoot: released?.pointer }
    : {};
}

/** Aims at the pointer, harder the further it is from the cue ball. Releasing a drag shoots, except over that ball. */
function point({ pointer, released }: InputOf<typeof keys>, world: Pool, ball: number, isTurned: boolean): Controls {
  if (!pointer?.start) return {};
  const [dial, from, { left, right }, r] = [
    dialOf(world),
    placeOf(world, ball),
    boundsOf(world),
    world.components.Radius.value[ball],
  ];
  if (has(world, "Cloth") && distance(pointer.start, dial) < 1.2 * dial.r) {
    const [dx, dy] = [pointer.x - dial.x, pointer.y - dial.y].map((part) => rounded(part / (0.7 * dial.r), 1));
    return { aim: isTurned ? { follow: dx, side: dy } : { follow: -dy, side: dx } };
  }
  const isTap = distance(pointer, pointer.start) < r;
  const last = tapped.get(world);
  const isAgain = isTap && !!last && distance(last, pointer) < 2 * r;
  const isOnBall = distance(pointer, from) < 2.5 * r;
  const shoot = released?.pointer && (isAgain || (!isTap && !isOnBall));
  if (shoot) tapped.delete(world);
  else if (released?.pointer && !isOnBall) tapped.set(world, pointer);
  if (isAgain || isOnBall) return { shoot };
  const power = clamp(((2.2 * distance(pointer, from)) / (right - left)) ** 2, LEAST_POWER, 1);
  return {
    aim: { angle: rounded(Math.atan2(pointer.y - from.y, pointer.x - from.x), 4), power: rounded(power, 2) },
    shoot,
  };
}
