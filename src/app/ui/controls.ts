// The buttons, the strip of hints, the help, and the bar of time.

import { SPEEDS } from "../../game/clock.ts";
import { isAtRest } from "../../game/cue.ts";
import { ballCount, type Game, modeOf } from "../../game/game.ts";
import { kindOf } from "../../game/ghost.ts";
import { firstTick } from "../../game/history.ts";
import { stockLeft } from "../../game/puzzle.ts";
import { seek } from "../../game/time.ts";
import { formatCount } from "../../table/error.ts";
import { layoutOf } from "../../table/simulation.ts";
import { type App, act } from "../app.ts";
import { COMMANDS, type Command, type CommandName, commandNamed, runCommand } from "../input/commands.ts";
import { byId, make, plural, sentence, setChildren, setText } from "./dom.ts";

/** A command with the label to show, or a key that has no button. */
export type Hint = [CommandName, string?] | { key: string; label: string };

const keyLabel = ({ keyLabel, keys }: Command): string | undefined => keyLabel ?? keys?.[0];
const commandOf = (button: HTMLElement): Command => commandNamed(button.dataset.command as CommandName);
const commandButtons = (): NodeListOf<HTMLElement> => document.querySelectorAll("[data-command]");

export function hintElement(hint: Hint): HTMLElement {
  if (!Array.isArray(hint)) return make("span", {}, make("kbd", {}, hint.key), hint.label);
  const command = commandNamed(hint[0]);
  const key = keyLabel(command);
  const button = make("button", { type: "button" }, ...(key ? [make("kbd", {}, key)] : []), hint[1] ?? command.label);
  button.dataset.command = hint[0];
  return button;
}

export function setUpControls(app: App): void {
  for (const button of commandButtons()) {
    const command = commandOf(button);
    if (!button.hasChildNodes()) button.textContent = command.label;
    if (command.keys) button.title = `${command.help ?? command.label} (${keyLabel(command)})`;
  }
  addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-command]");
    if (button) runCommand(app, commandOf(button));
  });

  const help = Object.values<Command>(COMMANDS).flatMap((command) =>
    command.keys ? [[keyLabel(command), command.help ?? command.label]] : [],
  );
  help.splice(1, 0, ["Shift+←↑↓→", "Resize it; change a ball's velocity; aim finely"]);
  byId("help-keys").append(
    ...help.flatMap(([key = "", text = ""]) => [make("dt", {}, make("kbd", {}, key)), make("dd", {}, text)]),
  );

  const speed = byId<HTMLSelectElement>("speed");
  speed.append(...SPEEDS.map((value) => new Option(value < 1 ? `1/${1 / value}×` : `${value}×`, String(value))));
  speed.onchange = () => act(app, () => Object.assign(app.clock, { speed: Number(speed.value) }));

  const timeline = byId<HTMLInputElement>("timeline");
  timeline.oninput = () =>
    act(app, () => {
      app.game.running = false;
      seek(app.game, timeline.valueAsNumber);
    });
}

function hintsFor(game: Game): Hint[] {
  const run: Hint = ["run", game.running ? "Pause" : "Run"];
  const arrows = (label: string): Hint => ({ key: "←↑↓→", label });
  const shifted = (label: string): Hint => ({ key: "Shift", label });
  if (modeOf(game) === "cue") {
    return [
      { key: "← →", label: "Aim" },
      { key: "↑ ↓", label: "Power" },
      shifted("Finely"),
      ["place", "Shoot"],
      ["restart", "New rack"],
    ];
  }
  if (modeOf(game) === "puzzle") {
    const stock = stockLeft(layoutOf(game.world));
    const kinds = [...new Set(stock.map(({ factor }) => kindOf(factor)))].map((kind): Hint => {
      const left = stock.reduce((sum, { factor, count }) => sum + (kindOf(factor) === kind ? count : 0), 0);
      return [kind, `${sentence(kind)}: ${left} left`];
    });
    return [arrows("Move"), ["jump"], ["turn"], ...kinds, ["place"], ["remove", "Pick up"], run, ["restart", "Retry"]];
  }
  const kinds: Hint[] = [["turn"], ["plain"], ["red"], ["blue"]];
  const rest: Hint[] = [["remove"], ["select"], ["deselect"], run];
  if (game.selection?.kind === "wall") return [arrows("Move"), shifted("Resize"), ...kinds, ...rest];
  if (game.selection?.kind === "ball") return [arrows("Move"), shifted("Velocity"), ["nextBounce"], ...rest];
  if (game.selection) return [arrows("Move"), ...rest];
  return [arrows("Move"), shifted("Resize"), ...kinds, ["place"], ["remove"], ["drop"], ["ball"], ["debug"], run];
}

export function showControls(app: App): void {
  const { game, clock, pace, debug } = app;
  const { stats, settings } = game.world;
  document.body.dataset.mode = modeOf(game);
  const hints = hintsFor(game);
  setChildren("hints", JSON.stringify(hints), () => hints.map(hintElement));
  for (const button of commandButtons()) {
    const { isOn } = commandOf(button);
    if (isOn && !button.closest("#result")) button.ariaPressed = String(isOn(app));
  }
  setText("rules", `${sentence(settings.rules)} rules`);
  setText("run", game.running ? "Pause" : modeOf(game) === "cue" && isAtRest(game.world) ? "Shoot" : "Run");

  const counts = `${plural(ballCount(game), "ball")} · ${plural(stats.ballBounces + stats.wallBounces, "bounce")}`;
  const slowed =
    game.running && pace < 0.85 ? ` · slowed to ${Math.max(1, Math.round(pace * 100))}%: cannot keep up` : "";
  const escaped = app.watches[0].escaped ? ` · ${formatCount(app.watches[0].escaped)} off the table` : "";
  setText("status", `Tick ${formatCount(stats.ticks)} · ${counts}${escaped}${slowed}`);
  Object.assign(byId("timeline"), { min: firstTick(game.history), max: game.history.timeline.end, value: stats.ticks });
  if (byId<HTMLSelectElement>("speed").value !== String(clock.speed))
    byId<HTMLSelectElement>("speed").value = String(clock.speed);

  byId("legend").hidden = !debug;
  setText("legend-next", game.twin ? "next or swept box" : settings.rules === "lab" ? "next box" : "swept box");
  setText("legend-hit", settings.rules === "lab" ? "collided this tick" : "contact and normal");
}
