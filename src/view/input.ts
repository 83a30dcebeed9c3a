// Held keys and the pointer, as the plain data that a tick takes.
import type { Input } from "../sim/world.ts";
import { belongsTo, keyNames } from "./keyName.ts";
import type { View } from "./view.ts";

const bindingsOf = ({ layers }: View): [string, string[]][] => layers.flatMap(({ keys = {} }) => Object.entries(keys));

export function listenToHeldKeys(view: View, target: HTMLElement | Window): void {
  const { keys, life } = view;
  const press = (event: KeyboardEvent): void => {
    const name = keyNames(event).find((each) => bindingsOf(view).some(([, bound]) => bound.includes(each)));
    if (!name || belongsTo(event.target, name)) return;
    event.preventDefault();
    if (!event.repeat) keys.set(event.code, { name, isDown: true, isSeen: false });
    // Whichever was used last steers.
    view.pointer = undefined;
  };
  // By code, since Shift may change the key's name while it is down.
  const release = ({ code }: Pick<KeyboardEvent, "code">): void => {
    const key = keys.get(code);
    if (key && !key.isSeen) key.isDown = false;
    else keys.delete(code);
  };
  target.addEventListener("keydown", press as EventListener, life);
  addEventListener("keyup", release, life);
  // macOS sends no keyup for a key that is let go while Cmd is held.
  const releaseAll = ({ key }: KeyboardEvent): void => {
    if (key === "Meta") for (const code of [...keys.keys()]) release({ code });
  };
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, releaseAll, life);
  // The key may come up where the page does not hear it.
  for (const loser of [target, window]) loser.addEventListener("blur", () => keys.clear(), life);
}

/** The input for the next tick, and whether the player is pressing anything. */
export function sampleInput(view: View): { input: Input; isPressing: boolean } {
  const once = view.pressed.shift();
  const input: Record<string, unknown> = { ...once };
  const held = [...view.keys.values()].map(({ name }) => name);
  for (const [name, bound] of bindingsOf(view)) if (bound.some((key) => held.includes(key))) input[name] = true;
  for (const [code, key] of view.keys) {
    key.isSeen = true;
    if (!key.isDown) view.keys.delete(code);
  }
  const known = view.layers.some((layer) => layer.pointer) ? view.pointer : undefined;
  const pointer = known && { ...known, down: known.down || !!view.wasTapped };
  if (pointer) input.pointer = pointer;
  const isPressing = !!once || held.length > 0 || (!!pointer && (pointer.down || !!view.hasPointerMoved));
  view.wasTapped = view.hasPointerMoved = false;
  return { input, isPressing };
}
