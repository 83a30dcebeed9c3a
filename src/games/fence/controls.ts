// Turns keys, the mouse and swipes into the input that Fence logs.
import { hypot, type InputOf, type Point } from "../../kit/rules.ts";
import { CELL, cellAt } from "./field.ts";
import { type Controls, FENCE_KINDS, type Fenced, fenceOf } from "./state.ts";

export const keys = {
  left: ["ArrowLeft", "PadLeft"],
  right: ["ArrowRight", "PadRight"],
  up: ["ArrowUp", "PadUp"],
  down: ["ArrowDown", "PadDown"],
  start: ["Enter", "PadA"],
  turn: ["R", "RightClick", "PadB"],
  plain: ["1"],
  red: ["2", "PadX"],
  blue: ["3", "PadY"],
};

/** The mouse's position. To keep replays short, it moves only the drawn cursor, and is logged when a fence starts. */
export const hovered = new WeakMap<Fenced, Point>();

/** A swipe starts a fence as soon as its direction is clear. The rest of that gesture is then ignored. */
const hasSwiped = new WeakSet<Fenced>();

export function translate(input: InputOf<typeof keys>, world: Fenced, isTurned: boolean): Controls {
  const { left, right, up, down, pressed = {} } = input;
  if (left || right || up || down) hovered.delete(world);
  const chosen = FENCE_KINDS.findIndex(({ name }) => pressed[name]);
  const mouse = hovered.get(world);
  return {
    ...(isTurned ? { right: up, left: down, up: left, down: right } : { left, right, up, down }),
    turn: pressed.turn,
    // Choosing a kind again goes back to the plain one.
    kind: chosen < 0 ? undefined : chosen === fenceOf(world).kind ? 0 : chosen,
    ...(pressed.start && { start: true, at: mouse && cellAt(mouse) }),
    ...buildByPointer(input, world),
  };
}

/** A tap builds a fence in the cursor's direction, and a swipe builds one in the direction of the swipe. */
function buildByPointer({ pointer, pressed, released }: InputOf<typeof keys>, world: Fenced): Controls {
  if (pressed?.pointer) hasSwiped.delete(world);
  if (!pointer?.start || hasSwiped.has(world)) return {};
  const [dx, dy] = [pointer.x - pointer.start.x, pointer.y - pointer.start.y];
  const isSwipe = hypot(dx, dy) > 1.5 * CELL;
  if (!isSwipe && !released?.pointer) return {};
  hasSwiped.add(world);
  return { start: true, at: cellAt(pointer.start), upright: isSwipe ? Math.abs(dy) > Math.abs(dx) : undefined };
}
