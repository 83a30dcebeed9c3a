// The bar that `mount` offers to a game: pause, restart, the timeline and the debug boxes.

import { firstTick } from "../timeline/moment.ts";
import { make } from "./dom.ts";
import { belongsTo, keyNames } from "./keyName.ts";
import { rewindTo, stepOnce } from "./loop.ts";
import { pause, resume, type View } from "./view.ts";

const BUTTON =
  "font: inherit; color: inherit; min-height: 36px; padding: 0 10px; border: 1px solid #35435a; border-radius: 7px; background: #212c3e; cursor: pointer";

/** Adds the bar to the game's frame, and returns the function that brings it up to date. */
export function addControls(
  view: View,
  frame: HTMLElement,
  newGame: () => unknown,
  isAlwaysShown: boolean,
): (isShown: boolean) => void {
  const actions: Record<string, () => unknown> = {
    Space: () => (view.running ? pause(view) : resume(view)),
    Escape: () => actions.Space(),
    N: newGame,
    D: () => Object.assign(view, { debug: !view.debug }),
    ",": () => rewindTo(view, view.timeline.now.tick - 1),
    ".": () => stepOnce(view),
  };
  const button = (text: string, key: string): HTMLElement => {
    const element = make("button", { type: "button", title: `Key: ${key}` }, text);
    element.style.cssText = BUTTON;
    element.onclick = ({ detail }) => {
      view.act(actions[key]);
      // After a click the keys go back to the game.
      if (detail > 0) frame.focus();
    };
    return element;
  };
  const [run, boxes] = [button("Pause", "Space"), button("Boxes", "D")];
  const slider = make("input", { type: "range", ariaLabel: "Timeline, in ticks" });
  slider.oninput = () => rewindTo(view, slider.valueAsNumber);
  slider.onpointerup = () => frame.focus();
  slider.style.cssText = "flex: 1; min-width: 0; accent-color: #5eead4";
  run.style.width = "5em";
  const bar = frame.appendChild(make("div", {}, run, button("Restart", "N"), slider, boxes));
  // A bar that comes and goes lies over the game, so that the table keeps its size.
  const over = "position: absolute; z-index: 3; inset: auto 0 0; padding-top: 8px; background: inherit";
  bar.style.cssText = `gap: 6px; padding: 0 8px 8px; ${isAlwaysShown ? "" : over}`;
  if (!isAlwaysShown) boxes.remove();

  frame.addEventListener("keydown", (event) => {
    const key = keyNames(event).find((name) => Object.hasOwn(actions, name));
    // If the game binds this key, it has already called preventDefault.
    if (!key || event.defaultPrevented || belongsTo(event.target, key)) return;
    event.preventDefault();
    view.act(actions[key]);
  });
  return (isShown) => {
    const { timeline } = view;
    bar.style.display = isShown ? "flex" : "none";
    const text = view.running ? "Pause" : "Run";
    if (run.textContent !== text) run.textContent = text;
    boxes.setAttribute("aria-pressed", String(view.debug));
    Object.assign(slider, { min: firstTick(timeline.run), max: timeline.run.end, value: timeline.now.tick });
  };
}
