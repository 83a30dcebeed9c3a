import type { App } from "../app.ts";
import { byId } from "../ui/dom.ts";
import { COMMANDS, type Command, runCommand } from "./commands.ts";
import { keyName } from "./keyName.ts";

const BY_KEY = new Map(
  Object.values<Command>(COMMANDS).flatMap((command) => (command.keys ?? []).map((key) => [key, command])),
);

export function listenToKeys(app: App): void {
  addEventListener("keydown", (event) => {
    const name = keyName(event) ?? "";
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (document.querySelector("dialog[open]")) {
      if (name === "?") byId<HTMLDialogElement>("help").close();
      return;
    }
    // The way back to the table from any control.
    if (name === "Escape" && target !== document.body) return target.blur();
    const command = BY_KEY.get(name);
    if (!command || belongsTo(target, name)) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) runCommand(app, command, name, event.shiftKey);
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
}

function belongsTo(target: HTMLElement, key: string): boolean {
  // A dialog that has just closed keeps the focus until the next frame.
  if (target.closest("dialog")) return false;
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  if (target.matches("button, summary, a, [type=checkbox]")) return key === "Enter" || key === "Space";
  return target.matches("input, select");
}
