import { byId } from "../view/dom.ts";
import { belongsTo, keyNames } from "../view/keyName.ts";
import { type App, act } from "./app.ts";
import { COMMANDS, commandFor, runCommand } from "./commands.ts";
import { resultOf } from "./ui/screen.ts";

export function listenToKeys(app: App): void {
  addEventListener("keydown", (event) => {
    const key = keyNames(event).find((name) => commandFor(app, name)) ?? "";
    const { target } = event;
    if (document.querySelector("dialog[open]")) {
      if (key === "?") byId<HTMLDialogElement>("help").close();
      return;
    }
    // The way back to the table from any control.
    if (key === "Escape" && target instanceof HTMLElement && target.tabIndex >= 0) return target.blur();
    const main = key === "Enter" ? resultOf(app)?.actions[0] : undefined;
    const name = main?.[0] ?? commandFor(app, key);
    if (!name || belongsTo(target, key) || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat || COMMANDS[name].repeats) act(app, () => runCommand(app, name, key, event.shiftKey));
  });

  // A control that was clicked gives the keys back to the table. One reached by Tab keeps them.
  const release = ({ target }: Event): void => {
    if (target instanceof Element && !target.closest("dialog")) {
      target.closest<HTMLElement>("button, summary, [type=range], [type=checkbox]")?.blur();
    }
  };
  addEventListener("click", (event) => event.detail > 0 && release(event), { capture: true });
  let lastInputWasPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (lastInputWasPointer = type === "pointerdown"), { capture: true });
  }
  addEventListener(
    "change",
    ({ target }) => lastInputWasPointer && target instanceof HTMLSelectElement && target.blur(),
  );
  // A touch does not end the typing in a field by itself, and what was typed must count before the touch does.
  byId("panes").addEventListener("pointerdown", () => (document.activeElement as HTMLElement).blur(), {
    capture: true,
  });
}
