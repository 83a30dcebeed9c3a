// Keys, buttons, gamepads and pointers, as the plain data that a tick takes.

import type { Point } from "../math/rect.ts";
import type { InputOf, Keys } from "../sim/input.ts";
import type { Input } from "../sim/world.ts";
import { belongsTo, keyNames, PAD_BUTTONS } from "./keyName.ts";
import { hasGame } from "./layer.ts";
import { isBusy, onTable, resume, type View, viewportIn, worldIn } from "./view.ts";

/** What the player is holding. A released key or finger stays here until a tick has seen it, so no tap is lost. */
export interface Held {
  /** By a key's `code`, or by "button <input>" for a screen button. `inputs` are the names that it makes true. */
  keys: Map<string, { inputs: string[]; isDown: boolean; isSeen: boolean }>;
  /** By pointer id, in the window's pixels. The first is the input's `pointer`. */
  fingers: Map<number, { at: Point; start: Point; isDown: boolean; isSeen: boolean }>;
  /** `hover` is where the pointer was last seen. `endedFrom` is where the press that has just ended began. */
  hover?: Point;
  endedFrom?: Point;
  hasMoved: boolean;
  /** The input names that were true in the last tick. */
  before: string[];
}

const inputsBoundTo = ({ layers }: View, names: string[]): string[] =>
  layers.flatMap(({ keys = {} }) =>
    Object.keys(keys).filter((input) => keys[input].some((key) => names.includes(key))),
  );

export function hold({ held }: View, code: string, inputs: string[]): void {
  held.keys.set(code, { inputs, isDown: true, isSeen: false });
}

export function release({ held }: View, code: string): void {
  const key = held.keys.get(code);
  if (key && !key.isSeen) key.isDown = false;
  else held.keys.delete(code);
}

export function listenToHeldKeys(view: View, target: HTMLElement | Window): void {
  const { life } = view;
  const press = (event: KeyboardEvent): void => {
    const names = keyNames(event);
    const inputs = inputsBoundTo(view, names);
    if (inputs.length === 0 || belongsTo(event.target, names[0]) || view.leavesKey?.(names[0]) || view.isSuspended?.())
      return;
    event.preventDefault();
    if (view.isWaitingForPlayer) resume(view);
    // Keys are held by `code`, because Shift may change a key's name while it is down.
    if (!event.repeat) hold(view, event.code, inputs);
    // A key press forgets the pointer's place, so that whichever of the two was used last does the steering.
    view.held.hover = undefined;
    view.dirty = true;
  };
  target.addEventListener("keydown", press as EventListener, life);
  addEventListener("keyup", ({ code }) => release(view, code), life);
  // macOS sends no keyup for a key that is let go while Cmd is held.
  const releaseAll = ({ key }: KeyboardEvent): void => {
    if (key === "Meta") for (const code of [...view.held.keys.keys()]) release(view, code);
  };
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, releaseAll, life);
  // Once the focus is lost, the page may never hear a key come up.
  const forgetKeys = (): void => {
    for (const code of view.held.keys.keys()) if (!code.startsWith("button ")) view.held.keys.delete(code);
  };
  for (const loser of [target, window]) loser.addEventListener("blur", forgetKeys, life);
}

export const takesPointer = ({ layers }: View): boolean => layers.some(({ pointer, touches }) => pointer || touches);

export function listenToFingers(view: View): void {
  const on = (type: string, listen: (event: PointerEvent, at: Point) => void): void => {
    const listener = (event: PointerEvent): void => {
      if (view.isPassive || !takesPointer(view)) return;
      listen(event, { x: event.clientX, y: event.clientY });
      view.dirty = true;
    };
    view.element.addEventListener(type, listener as EventListener, view.life);
  };
  on("pointerdown", ({ button, ctrlKey, pointerId }, at) => {
    // The tap that resumes a paused game is no move.
    if (button !== 0 || ctrlKey || (hasGame(view.layers) && !isBusy(view))) return;
    view.held.fingers.set(pointerId, { at, start: at, isDown: true, isSeen: false });
    view.held.hover = at;
  });
  on("pointermove", ({ pointerId, movementX, movementY }, at) => {
    const { held } = view;
    Object.assign(held.fingers.get(pointerId) ?? {}, { at });
    if (held.fingers.size === 0 || held.fingers.keys().next().value === pointerId) held.hover = at;
    held.hasMoved ||= view.running && !!view.movingTakesOver && (movementX !== 0 || movementY !== 0);
  });
  on("pointerup", ({ pointerId }) => Object.assign(view.held.fingers.get(pointerId) ?? {}, { isDown: false }));
  on("pointercancel", ({ pointerId }) => {
    view.held.fingers.delete(pointerId);
    view.held.before = view.held.before.filter((name) => name !== "pointer");
  });
  on("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") view.held.hover = undefined;
  });
  on("contextmenu", (event) => {
    const inputs = inputsBoundTo(view, ["RightClick"]);
    // A long touch would open the browser's menu.
    if (inputs.length > 0 || event.pointerType === "touch") event.preventDefault();
    if (inputs.length === 0 || event.pointerType === "touch") return;
    hold(view, "RightClick", inputs);
    release(view, "RightClick");
  });
}

/** A stick that is pushed further than this counts as the D-pad's button in that direction. */
const STICK = 0.5;

/** The names of the gamepads' buttons that are down. */
export function padNames(): string[] {
  // A page that is not served securely has no gamepads.
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null).slice(0, 2);
  return pads.flatMap(({ buttons, axes: [x, y] }, i) => {
    const stick: Record<string, boolean> = { Left: x < -STICK, Right: x > STICK, Up: y < -STICK, Down: y > STICK };
    const down = Object.entries(PAD_BUTTONS).filter(
      ([name, all]) => stick[name] || all.some((each) => buttons[each]?.pressed),
    );
    return down.map(([name]) => `${i === 0 ? "Pad" : "Pad2"}${name}`);
  });
}

const flags = (names: string[]): Record<string, true> => Object.fromEntries(names.map((name) => [name, true]));

/** The input for the next tick, and whether the player is pressing anything. */
export function sampleInput(view: View): { input: Input; isPressing: boolean } {
  const { held, layers } = view;
  const keys = [...held.keys.values()];
  const byPad = layers.some((layer) => layer.keys) ? inputsBoundTo(view, padNames()) : [];
  const names = [...new Set([...keys.flatMap(({ inputs }) => inputs), ...byPad])];
  for (const [id, { isDown, isSeen, start }] of held.fingers) {
    if (isDown || !isSeen) continue;
    held.fingers.delete(id);
    held.endedFrom = start;
  }
  const [finger] = held.fingers.values();
  const down = finger && layers.some((layer) => layer.pointer) ? [...names, "pointer"] : names;
  const pressed = down.filter(
    (name) => !held.before.includes(name) || keys.some((key) => !key.isSeen && key.inputs.includes(name)),
  );
  const released = held.before.filter((name) => !down.includes(name));

  const raw: Record<string, unknown> = {
    ...(pressed.length > 0 && { pressed: flags(pressed) }),
    ...(released.length > 0 && { released: flags(released) }),
    ...flags(names),
  };
  const [at, start] = [
    finger?.at ?? held.hover,
    finger?.start ?? (released.includes("pointer") ? held.endedFrom : undefined),
  ];
  if (at && layers.some((layer) => layer.pointer)) {
    raw.pointer = { ...onTable(view, at), down: !!finger, ...(start && { start: onTable(view, start) }) };
  }
  if (finger && layers.some((layer) => layer.touches)) {
    raw.touches = [...held.fingers].map(([id, each]) => ({ ...onTable(view, each.at), id }));
  }
  const isPressing = names.length > 0 || !!finger || held.hasMoved;

  for (const each of [...keys, ...held.fingers.values()]) each.isSeen = true;
  for (const [code, { isDown }] of held.keys) if (!isDown) held.keys.delete(code);
  Object.assign(held, { before: down, hasMoved: false });
  const translate = (input: Input, layer: (typeof layers)[number]): Input =>
    layer.translate?.(input as InputOf<Keys>, worldIn(view), !!viewportIn(view).isTurned) ?? input;
  // The input goes through JSON, so that a live tick gets exactly what a stored replay will.
  return { input: JSON.parse(JSON.stringify(layers.reduce(translate, raw))), isPressing };
}
