// The buttons, the strip of hints, and the timeline's slider.

import { firstTick } from "../../timeline/moment.ts";
import { rulesName } from "../../tools/common/actions.ts";
import type { Hint } from "../../tools/common/mode.ts";
import { SPEEDS } from "../../view/clock.ts";
import { byId, make, setChildren, setText } from "../../view/dom.ts";
import { isBusy, worldIn } from "../../view/view.ts";
import { type App, act, isLive, pagesOf } from "../app.ts";
import { saveAndRewind } from "../autosave.ts";
import { COMMANDS, keyLabel, runCommand } from "../commands.ts";
import { isPresenting } from "./sections.ts";

const nameOf = (button: HTMLElement): string => button.dataset.command as string;
const commandButtons = (): NodeListOf<HTMLElement> => document.querySelectorAll("[data-command]");

function hintElement(hint: Hint): HTMLElement {
  if ("touch" in hint) return make("p", { className: "touch-only" }, hint.touch);
  if ("key" in hint) return make("span", {}, make("kbd", {}, hint.key), hint.label);
  const command = COMMANDS[hint[0]];
  const key = keyLabel(command);
  const button = make("button", { type: "button" }, ...(key ? [make("kbd", {}, key)] : []), hint[1] ?? command.label);
  button.dataset.command = hint[0];
  return button;
}

export function setUpControls(app: App): void {
  const { view } = app;
  for (const button of commandButtons()) {
    const command = COMMANDS[nameOf(button)];
    if (!button.hasChildNodes()) button.textContent = command.label;
    if (command.keys) button.title = `${command.help ?? command.label} (${keyLabel(command)})`;
  }
  addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-command]");
    if (button) act(app, () => runCommand(app, nameOf(button)));
  });

  const speed = byId<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((value) => new Option(value < 1 ? `1/${1 / value}×` : `${value}×`, String(value))));
  speed.onchange = () => act(app, () => Object.assign(view.clock, { speed: Number(speed.value) }));

  const timeline = byId<HTMLInputElement>("timeline");
  timeline.oninput = () => act(app, () => saveAndRewind(app, timeline.valueAsNumber));
}

export function showControls(app: App): void {
  const { view } = app;
  const { timeline, clock, debug } = view;
  const pages = pagesOf(app);
  const runLabel = isBusy(view) ? "Pause" : "Run";
  const hints = pages
    .flatMap((page) => page.hints?.() ?? [])
    .filter(
      (hint, i, all) =>
        !Array.isArray(hint) || i === all.findIndex((first) => Array.isArray(first) && first[0] === hint[0]),
    );
  const isStepping = debug && !isLive(app);
  if (isStepping && !hints.some((hint) => Array.isArray(hint) && hint[0] === "nextBounce")) hints.push(["nextBounce"]);
  const labelled = hints.map((hint): Hint => (Array.isArray(hint) && hint[0] === "run" ? ["run", runLabel] : hint));
  setChildren("hints", JSON.stringify(labelled), () => labelled.map((hint) => hintElement(hint)));
  setText("run", runLabel);
  setText("rules", rulesName(worldIn(view)));

  const pressed: Record<string, () => boolean> = Object.assign(
    { debug: () => debug, mute: () => view.isMuted, present: isPresenting, panel: () => !byId("panel").hidden },
    ...pages.map((page) => page.pressed),
  );
  for (const button of commandButtons()) {
    const isPressed = pressed[nameOf(button)];
    if (isPressed) button.ariaPressed = String(isPressed());
  }

  Object.assign(byId("timeline"), { min: firstTick(timeline.run), max: timeline.run.end, value: timeline.now.tick });
  const speed = byId<HTMLSelectElement>("speed");
  if (speed.value !== String(clock.speed)) speed.value = String(clock.speed);

  const isLab = worldIn(view).settings.rules === "lab";
  byId("legend").hidden = !debug;
  setText("legend-next", timeline.followers.length > 0 ? "next or swept box" : isLab ? "next box" : "swept box");
  setText("legend-hit", isLab ? "collided this tick" : "contact and normal");
}
